from typing import Any

from rest_framework import serializers

from tournaments.api.serializers.common import (
    PlainSerializer,
    ReasonInput,
    choice,
    pair_of,
    points_off,
    positive,
    side,
)
from tournaments.api.serializers.matches import ResultInput
from tournaments.referee import registry, wording
from tournaments.referee.models import Ruling

_KINDS = [kind.code for kind in registry.all_kinds()]


class RulingSerializer(PlainSerializer):
    id = serializers.IntegerField()
    case = serializers.IntegerField(source="case.number")
    appeal = serializers.SerializerMethodField(help_text="The number of the case that appeals against it.")
    kind = serializers.CharField(help_text=f"One of {', '.join(_KINDS)}.")
    text = serializers.SerializerMethodField()
    at = serializers.DateTimeField()
    revokes = serializers.IntegerField(source="revokes_id", allow_null=True)
    is_revoked = serializers.BooleanField()

    def get_appeal(self, ruling: Ruling) -> int | None:
        return ruling.case.appeal.number if hasattr(ruling.case, "appeal") else None

    def get_text(self, ruling: Ruling) -> str:
        return wording.sentence(ruling)


class RevocationInput(ReasonInput):
    confirm_voids = serializers.BooleanField(
        default=False, help_text="Agrees to lose later matches or the next draw, after `voids_matches`."
    )
    confirm_final = serializers.BooleanField(
        default=False, help_text="Agrees to change a match that an appeal has settled, after `final`."
    )


class RulingInput(RevocationInput):
    kind = serializers.CharField(help_text=f"One of {', '.join(_KINDS)}.")
    case = positive(required=False, help_text="The number of the open case that it decides, if any.")
    deal = positive(
        required=False, help_text="For `void` and `award`. With real cards, none is the one in play."
    )
    event = positive(required=False, help_text="For `rewind`: the first move to take back.")
    sides = serializers.ListField(
        child=side(), max_length=2, required=False, help_text="Who wins the hand, forfeits, or came late."
    )
    seat = positive(min_value=0, max_value=3, required=False, help_text="Who leaves.")
    incoming = serializers.CharField(max_length=60, required=False, help_text="A substitute's name.")
    entry = positive(required=False, help_text="Who is warned, penalised, disqualified or reinstated.")
    match_points = points_off()
    level_points = points_off()
    penalty = positive(required=False, help_text="For `lift`.")
    minutes = positive(required=False, help_text="For `add_time`.")
    level = serializers.CharField(max_length=1, required=False, help_text="For `head_start`.")
    result = ResultInput(required=False, help_text="For `correct`; for `forfeit`, how the match stood.")
    revokes = positive(required=False, help_text="For `revoke`: a ruling's id.")

    def validate_kind(self, kind: str) -> Any:
        return choice(_KINDS).run_validation(kind)


class RulingPreviewSerializer(PlainSerializer):
    text = serializers.CharField(source="sentence")
    score = pair_of(serializers.CharField(), help_text="At the table, before and after, in words.")
    result = pair_of(serializers.CharField(), help_text="Before and after, in words. Empty for none.")
    ends_match = serializers.BooleanField()
    voids = serializers.SerializerMethodField(help_text="The ids of a knockout's later matches that fall.")
    discards_draw = serializers.BooleanField()

    def get_voids(self, preview: Any) -> list[int]:
        return [pairing.pk for pairing in preview.voided]
