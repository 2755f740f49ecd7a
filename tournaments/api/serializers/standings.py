from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from tournaments.api.serializers.common import PlainSerializer, Points, choice, positive
from tournaments.api.serializers.entries import EntryNameSerializer
from tournaments.formats.scheme import json_number
from tournaments.formats.tie_breaks import TieBreak, Value
from tournaments.models import Tournament
from tournaments.selectors.standing_tables import TableRow
from tournaments.selectors.standings import Standing


@extend_schema_field({"oneOf": [{"type": "number"}, {"type": "array", "items": {"type": "number"}}]})
class _TieBreakValue(serializers.Field[Value, Any, Any, Any]):
    def to_representation(self, value: Value) -> Any:
        return list(map(json_number, value)) if isinstance(value, tuple) else json_number(value)


class StandingSerializer(PlainSerializer):
    rank = serializers.IntegerField(allow_null=True, help_text="Null for an entry that never took part.")
    stage = serializers.IntegerField(help_text="The stage of its figures: the last that ranked it by points.")
    entry = EntryNameSerializer()
    match_points = Points(help_text="场分 in that stage, less penalties. For duplicate pairs, matchpoints.")
    level_points = Points(help_text="级差分 in that stage, less penalties. In duplicate, board points.")
    wins = serializers.IntegerField()
    draws = serializers.IntegerField()
    losses = serializers.IntegerField()
    byes = serializers.IntegerField()
    forfeits = serializers.IntegerField()
    match_penalty = Points()
    level_penalty = Points()
    tiebreaks = serializers.DictField(
        source="tie_breaks",
        child=_TieBreakValue(allow_null=True),
        help_text="By tie-break: null where it does not apply, and a list for `best_scores`.",
    )
    decided_by = choice(
        TieBreak,
        allow_null=True,
        help_text="The last tie-break needed to part the entry from its neighbours.",
    )
    group = serializers.IntegerField(allow_null=True)
    group_rank = serializers.IntegerField(allow_null=True)
    in_knockout = serializers.BooleanField(help_text="The bracket gives its rank.")
    still_in = serializers.BooleanField(help_text="It has not been knocked out, so its rank may yet rise.")
    division = serializers.CharField(source="entry.division", allow_blank=True)
    division_rank = serializers.SerializerMethodField(
        help_text="Its place over all stages, where divisions never meet. Otherwise, and with `stage`, null."
    )

    def get_division_rank(self, row: Standing) -> int | None:
        ranks: dict[int, int | None] = self.context["division_ranks"]
        return ranks.get(row.entry.pk)


class StandingsColumnSerializer(PlainSerializer):
    key = serializers.CharField(
        help_text="A tie-break, `record`, `stage`, or `carried_` and a kind of points."
    )
    heading = serializers.CharField()
    is_main = serializers.BooleanField(help_text="It is shown even on a small screen.")


class StandingsLineSerializer(PlainSerializer):
    entry = serializers.IntegerField(help_text="The id of an entry in `results`.")
    rank = serializers.IntegerField(allow_null=True, help_text="In this table.")
    cells = serializers.ListField(child=serializers.CharField(), help_text="One for each column, as shown.")
    status = serializers.CharField(allow_blank=True, help_text="In words, such as 未淘汰.")

    def to_representation(self, row: TableRow) -> dict[str, Any]:
        # Not field by field: a large event has thousands, and they are sent after every result.
        return {"entry": row.entry.pk, "rank": row.rank, "cells": row.cells, "status": row.status}


class StandingsTableSerializer(PlainSerializer):
    title = serializers.CharField(allow_blank=True, help_text="Empty for a tournament's only table.")
    note = serializers.CharField(help_text="What it is ranked by.")
    stage = serializers.IntegerField(
        source="stage_number", allow_null=True, help_text="Null for the order over all stages."
    )
    group = serializers.IntegerField(allow_null=True)
    columns = StandingsColumnSerializer(many=True)
    rows = StandingsLineSerializer(many=True)


class ClubTableSerializer(PlainSerializer):
    title = serializers.CharField()
    headings = serializers.ListField(child=serializers.CharField())
    rows = serializers.ListField(child=serializers.ListField(child=serializers.CharField()))


class StandingsSerializer(PlainSerializer):
    tournament = serializers.CharField(source="tournament.slug")
    name = serializers.CharField(source="tournament.name")
    status = choice(Tournament.Status, source="tournament.status")
    after_round = serializers.IntegerField(help_text="The last round with a result that counts, or 0.")
    tiebreak_order = serializers.ListField(child=choice(TieBreak))
    results = StandingSerializer(many=True)
    tables = StandingsTableSerializer(
        many=True, help_text="The tables of the public page, in the language of `Accept-Language`."
    )
    club_table = ClubTableSerializer(allow_null=True, help_text="The club totals as text, if they are live.")
    next = serializers.URLField(allow_null=True, help_text="Always null: every entry is in this reply.")


class StandingsQuery(PlainSerializer):
    after_round = positive(min_value=0, required=False, help_text="Counts no later round than this.")
    stage = positive(
        required=False, help_text="The ranks and figures of this stage alone. 404 until it begins."
    )
