from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from tournaments.api.serializers.common import PlainSerializer, Points, choice, json_number, positive
from tournaments.api.serializers.entries import EntryNameSerializer
from tournaments.formats.tie_breaks import TieBreak, Value
from tournaments.models import Tournament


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


class StandingsSerializer(PlainSerializer):
    tournament = serializers.CharField(source="tournament.slug")
    name = serializers.CharField(source="tournament.name")
    status = choice(Tournament.Status, source="tournament.status")
    after_round = serializers.IntegerField(
        source="standings.after_round", help_text="The last round with a result that counts, or 0."
    )
    tiebreak_order = serializers.ListField(source="standings.tie_breaks", child=choice(TieBreak))
    results = StandingSerializer(source="standings.rows", many=True)
    next = serializers.URLField(allow_null=True, help_text="Always null: every entry is in this reply.")


class StandingsQuery(PlainSerializer):
    after_round = positive(min_value=0, required=False, help_text="Counts no later round than this.")
