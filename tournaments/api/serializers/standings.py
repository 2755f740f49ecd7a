from rest_framework import serializers

from tournaments.api.serializers.common import PlainSerializer, Points, choice, positive
from tournaments.api.serializers.entries import EntryNameSerializer
from tournaments.formats.scheme import TieBreak
from tournaments.models import Tournament


class StandingSerializer(PlainSerializer):
    rank = serializers.IntegerField()
    entry = EntryNameSerializer()
    match_points = Points(
        help_text="场分 in the first stage, less penalties. For duplicate pairs, matchpoints."
    )
    level_points = Points(help_text="级差分 in the first stage, less penalties. In duplicate, board points.")
    wins = serializers.IntegerField()
    draws = serializers.IntegerField()
    losses = serializers.IntegerField()
    byes = serializers.IntegerField()
    forfeits = serializers.IntegerField()
    match_penalty = Points()
    level_penalty = Points()
    tiebreaks = serializers.DictField(
        source="tie_breaks",
        child=Points(allow_null=True),
        help_text="A value for each of `tiebreak_order`: null where it does not apply.",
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
