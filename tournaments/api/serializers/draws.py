"""Stages' groups and cuts, lots on the projector, and fixtures."""

from typing import Any

from rest_framework import serializers

from tournaments.api.serializers.common import PlainSerializer, StrictSerializer, positive
from tournaments.api.serializers.entries import EntryNameSerializer
from tournaments.models import Round
from tournaments.selectors.lots import picks_of
from tournaments.services.paper import LONGEST_TEXT


def _lists_of_entries(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=EntryNameSerializer(many=True), **options)


def paper_text(example: str) -> serializers.CharField:
    text = f"The same as typed from paper, by entries' numbers or names, in lines such as “{example}”."
    return serializers.CharField(
        max_length=LONGEST_TEXT, trim_whitespace=False, required=False, help_text=text
    )


class DealingSerializer(PlainSerializer):
    stage = serializers.IntegerField(source="stage.number")
    groups = _lists_of_entries(help_text="As they have been dealt by hand.")
    undealt = EntryNameSerializer(many=True)


class GroupsInput(StrictSerializer):
    groups = serializers.ListField(
        child=serializers.ListField(child=positive(), max_length=4096),
        max_length=2048,
        required=False,
        help_text="The entries' ids in groups A, B… An empty list takes the groups back.",
    )
    paper = paper_text("A: 1 5 9")


class CutSerializer(PlainSerializer):
    stage = serializers.IntegerField(source="stage.number")
    group = serializers.IntegerField(allow_null=True)
    rank = serializers.IntegerField(help_text="The best of the places that it decides, in its group.")
    entries = EntryNameSerializer(many=True, help_text="Best first, once it is made.")
    is_made = serializers.BooleanField()


class CutInput(StrictSerializer):
    entries = serializers.ListField(
        child=positive(), min_length=2, max_length=4096, help_text="The ids of all who are level, best first."
    )


class MisplacedSerializer(PlainSerializer):
    stage = serializers.IntegerField(source="stage.number")
    missing = EntryNameSerializer(many=True, help_text="They would qualify now, and do not play in it.")
    extra = EntryNameSerializer(many=True, help_text="They play in it, and would not qualify now.")


class PickSerializer(PlainSerializer):
    place = serializers.CharField(help_text="The group, the table or a bye, in words.")
    sides = _lists_of_entries()


class LotSerializer(PlainSerializer):
    round = serializers.IntegerField()
    total = serializers.IntegerField(help_text="How many picks it has.")
    picks = PickSerializer(many=True, help_text="Those that have been revealed.")

    def to_representation(self, round: Round) -> dict[str, Any]:
        picks = picks_of(round)
        shown = {"round": round.number, "total": len(picks), "picks": picks[: round.revealed]}
        return super().to_representation(shown)


class RevealInput(StrictSerializer):
    count = positive(help_text="How many picks the hall is to have seen, from the first.")


class ComingMatchSerializer(PlainSerializer):
    group = serializers.IntegerField(allow_null=True)
    sides = _lists_of_entries(help_text="The second is empty for a bye.")


class FixtureRoundSerializer(PlainSerializer):
    stage = serializers.IntegerField(source="stage.number")
    stage_round = serializers.IntegerField(source="nth", help_text="Counts the stage's own rounds, from 1.")
    title = serializers.CharField()
    date = serializers.DateField(source="day", allow_null=True)
    matches = ComingMatchSerializer(many=True)
    has_more = serializers.BooleanField(help_text="The stage has later rounds, too many to list yet.")
