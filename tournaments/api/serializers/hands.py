from typing import Any

from rest_framework import serializers

from games.replay.outline import HandOutline
from tournaments.api.serializers.common import PlainSerializer, choice


class HandSerializer(PlainSerializer):
    deal = serializers.IntegerField(help_text="Counts the match's deals from 1, redeals included.")
    level = serializers.CharField()
    outcome = choice(["played", "awarded", "voided"])
    order = serializers.ListField(child=serializers.IntegerField(), help_text="The seats as they finished.")
    is_overruled = serializers.BooleanField(help_text="A referee changed the outcome afterwards.")

    def to_representation(self, hand: HandOutline) -> dict[str, Any]:
        ending = hand.overruled or hand.closed
        assert ending is not None
        ended = {"outcome": ending.outcome, "order": ending.order, "is_overruled": hand.overruled is not None}
        return super().to_representation({"deal": hand.deal, "level": hand.level, **ended})


class TranscribedHandSerializer(PlainSerializer):
    hand = HandSerializer()
    transcript = serializers.DictField(help_text="The cards and moves, as `check_hands` reads them.")
