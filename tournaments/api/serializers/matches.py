from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from tournaments.api.serializers.common import (
    PageQuery,
    PlainSerializer,
    Points,
    ReasonInput,
    StrictSerializer,
    choice,
    pair_of,
    points_off,
    positive,
    side,
)
from tournaments.api.serializers.entries import PlayerSerializer, RemarkInput
from tournaments.formats.results import LEVEL_STEPS, NUMBERED_LEVELS, Outcome
from tournaments.models import Pairing, ResultRecord

# A match's own `outcome` has three values, which scripts rely on. Its result has the exact one.
BROAD_OUTCOMES = {
    Outcome.PLAYED: "played",
    Outcome.BYE: "bye",
    Outcome.SAT_OUT: "bye",
    Outcome.FORFEIT: "forfeit",
    Outcome.BOTH_ABSENT: "forfeit",
    Outcome.ABSENT: "forfeit",
}
_BROAD = ("played", "bye", "forfeit")


def _orders(**options: Any) -> serializers.ListField:
    order = serializers.ListField(child=positive(min_value=0, max_value=3), min_length=2, max_length=4)
    return serializers.ListField(child=order, help_text="Each hand's seats as they finished.", **options)


def _boards(**options: Any) -> serializers.ListField:
    value = serializers.IntegerField(min_value=-3, max_value=3, allow_null=True)
    text = "In duplicate, what each board was worth to the first side: null if it does not count."
    return serializers.ListField(child=value, help_text=text, **options)


class ResultSerializer(PlainSerializer):
    id = serializers.IntegerField(help_text="A correction names it as `replaces`.")
    outcome = choice(Outcome)
    winner = side(allow_null=True)
    match_points = pair_of(Points(), allow_null=True, help_text="Null while a duplicate round is in play.")
    level_points = pair_of(Points(), allow_null=True)
    hand_points = pair_of(serializers.IntegerField(), allow_null=True)
    last_hand_winner = side(allow_null=True)
    hands = _orders()
    boards = _boards()
    is_sealed = serializers.BooleanField(
        help_text="Its score is hidden: other tables are playing its boards."
    )
    recorded_by = choice(ResultRecord.Source)
    is_correction = serializers.BooleanField()
    at = serializers.DateTimeField()

    def get_attribute(self, pairing: Pairing) -> Pairing | None:
        return pairing if pairing.result else None

    def to_representation(self, pairing: Pairing) -> dict[str, Any]:
        record = pairing.result
        assert record is not None
        result, scores = record.value, self.context["scores"].at(pairing) or ()
        shown = {
            "id": record.pk,
            "outcome": result.outcome,
            "winner": next((index for index, score in enumerate(scores) if score.wins), result.winner),
            "match_points": [score.match_points for score in scores] or None,
            "level_points": [score.level_points for score in scores] or None,
            "hand_points": result.hand_points,
            "last_hand_winner": result.won_last_hand,
            "hands": result.hands,
            "boards": result.boards,
            "is_sealed": result.is_sealed,
            "recorded_by": record.source,
            "is_correction": record.replaces_id is not None,
            "at": record.at,
        }
        return super().to_representation(shown)


# The generated schema would lose that a seat can be empty.
@extend_schema_field(
    {"type": "array", "items": {"allOf": [{"$ref": "#/components/schemas/Player"}], "nullable": True}}
)
class _Seats(serializers.ListField):
    pass


class MatchSerializer(PlainSerializer):
    id = serializers.IntegerField()
    round = serializers.IntegerField(source="round.number")
    stage = serializers.IntegerField(source="stage_number")
    table = serializers.IntegerField(allow_null=True, help_text="Null for a bye.")
    sides = pair_of(
        serializers.ListField(child=serializers.IntegerField()),
        source="side_ids",
        help_text="Each side's entry ids. The second is empty for a bye.",
    )
    outcome = serializers.SerializerMethodField()
    levels = serializers.SerializerMethodField()
    result = ResultSerializer(allow_null=True)
    seats = _Seats(
        source="seating",
        child=PlayerSerializer(),
        help_text="Who sits in seats 0 to 3. The first side has 0 and 2.",
    )
    meeting = serializers.IntegerField(help_text="Two teams' tables in a round share it.")
    group = serializers.IntegerField(allow_null=True)
    node = serializers.CharField(help_text="Its id in the bracket, or empty.")
    is_rest = serializers.BooleanField(help_text="Not a bye: the entry asked to miss the round.")
    decider = side(allow_null=True, help_text="The side that won the extra hand between two level teams.")

    @extend_schema_field({"type": "string", "enum": [*_BROAD, None], "nullable": True})
    def get_outcome(self, pairing: Pairing) -> str | None:
        return BROAD_OUTCOMES[Outcome(pairing.result.outcome)] if pairing.result else None

    @extend_schema_field(pair_of(choice(LEVEL_STEPS), allow_null=True))
    def get_levels(self, pairing: Pairing) -> tuple[str, str] | None:
        return pairing.result.value.levels if pairing.result else None


class MatchQuery(PageQuery):
    round = positive(required=False)
    stage = positive(required=False)
    table = positive(required=False)
    group = positive(required=False)
    entry = positive(required=False, help_text="An entry's id.")
    player = serializers.UUIDField(required=False)
    outcome = choice([*_BROAD, "none"], required=False)


class ResultInput(RemarkInput):
    outcome = choice([Outcome.PLAYED, Outcome.FORFEIT, Outcome.BOTH_ABSENT], default="played")
    levels = pair_of(
        choice(LEVEL_STEPS | NUMBERED_LEVELS),
        required=False,
        allow_null=True,
        help_text="`A+` has passed A. Numbers from 10 are for scoring with a `highest_level`, where A is 14.",
    )
    hand_points = pair_of(positive(min_value=0, max_value=30_000), required=False, allow_null=True)
    hands = _orders(required=False, max_length=200)
    boards = _boards(required=False, max_length=200)
    last_hand_winner = side(required=False, allow_null=True)
    winner = side(required=False, allow_null=True, help_text="The side that stayed, or that won a tie.")


class _MayVoid(StrictSerializer):
    confirm_voids = serializers.BooleanField(
        default=False, help_text="Agrees to void a knockout's later matches, after `voids_matches`."
    )


class CorrectionInput(ReasonInput, ResultInput, _MayVoid):
    replaces = positive(help_text="The id of the result to be corrected, which must still be the newest.")
    confirm_final = serializers.BooleanField(
        default=False, help_text="Agrees to change a result that an appeal has settled, after `final`."
    )


class ClearingInput(ReasonInput):
    replaces = positive(help_text="The id of the result to be cleared, which must still be the newest.")
    confirm_voids = serializers.BooleanField(
        default=False,
        help_text="Agrees to discard the next round's draw or void an online match, after `voids_matches`.",
    )
    confirm_final = serializers.BooleanField(
        default=False, help_text="Agrees to clear a result that an appeal has settled, after `final`."
    )


class MoveInput(StrictSerializer):
    table = positive(help_text="Its new number. Two teams' tables move together, and this is their first.")
    exchange = serializers.BooleanField(
        default=False, help_text="Agrees to change places with the match that is there, after `table_taken`."
    )


class DeciderInput(_MayVoid):
    winner = side()


class PenaltySerializer(PlainSerializer):
    id = serializers.IntegerField()
    entry = serializers.IntegerField(source="entry_id")
    round = serializers.IntegerField(source="round_number")
    match = serializers.IntegerField(source="pairing_id", allow_null=True)
    match_points = Points()
    level_points = Points()
    at = serializers.DateTimeField()


class PenaltyInput(ReasonInput):
    entry = positive()
    match = positive(required=False, allow_null=True)
    match_points = points_off()
    level_points = points_off()
