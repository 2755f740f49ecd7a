from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from games import clock
from tournaments.api.serializers.common import PlainSerializer, StrictSerializer, choice, pair_of, positive
from tournaments.api.serializers.draws import paper_text
from tournaments.api.serializers.entries import EntryNameSerializer
from tournaments.api.serializers.matches import MatchSerializer
from tournaments.formats.brackets import Section, Seeded, Source, WinnerOf
from tournaments.formats.knockout import Status
from tournaments.formats.results import LEVEL_STEPS, NUMBERED_LEVELS
from tournaments.models import Round
from tournaments.selectors.brackets import BracketMatch
from tournaments.selectors.pairings import pairings_of
from tournaments.selectors.slow_tables import slow_tables


class _SiteTimeField(serializers.DateTimeField):
    """Gives a time that is stored by the site's clock as the system's clock will show it."""

    def to_representation(self, value: datetime) -> Any:
        return super().to_representation(value - timedelta(milliseconds=clock.lead()))


class RoundSerializer(PlainSerializer):
    number = serializers.IntegerField()
    title = serializers.CharField(source="__str__", help_text="Such as “Round 2” or “The semi-finals”.")
    stage = serializers.SerializerMethodField(help_text="The first of `stages`.")
    stages = serializers.ListField(
        source="stage_numbers",
        child=serializers.IntegerField(),
        help_text="Those that play in it, side by side.",
    )
    date = serializers.DateField(allow_null=True, help_text="Its day, where the plan gives one.")
    status = choice(Round.Status)
    starts_at = serializers.DateTimeField(allow_null=True, help_text="When it will start by itself.")
    started_at = serializers.DateTimeField(allow_null=True)
    ends_at = _SiteTimeField(allow_null=True, help_text="When its clock runs out.")
    paused_at = _SiteTimeField(allow_null=True)
    completed_at = serializers.DateTimeField(allow_null=True, help_text="When its last result came in.")

    def get_stage(self, round: Round) -> int:
        return int(round.stage_numbers[0])


class SlowTableSerializer(PlainSerializer):
    match = serializers.IntegerField(source="pairing.pk")
    table = serializers.IntegerField(source="pairing.table")
    levels = pair_of(serializers.CharField(), source="score.levels", allow_null=True)
    hand_points = pair_of(serializers.IntegerField(), source="score.hand_points", allow_null=True)
    changed_standing = serializers.BooleanField(
        allow_null=True, help_text="Whether its result changed a place or a score. Null until that has come."
    )


class DrawSerializer(RoundSerializer):
    revision = serializers.IntegerField(help_text="Changes whenever the pairings do.")
    is_outdated = serializers.BooleanField(help_text="A result or an entry has changed since the draw.")
    drawn_from = serializers.SerializerMethodField(
        help_text="The tables that were still playing at the draw, with the scores that it counted."
    )
    matches = serializers.SerializerMethodField()

    @extend_schema_field(SlowTableSerializer(many=True))
    def get_drawn_from(self, round: Round) -> Any:
        return SlowTableSerializer(slow_tables(round), many=True).data

    @extend_schema_field(MatchSerializer(many=True))
    def get_matches(self, round: Round) -> Any:
        return MatchSerializer(pairings_of(round), many=True, context=self.context).data


class RepeatsInput(StrictSerializer):
    allow_repeats = serializers.BooleanField(default=False, help_text="Lets entries meet or partner again.")


class DrawInput(RepeatsInput):
    tables = serializers.ListField(
        child=serializers.ListField(child=positive(), min_length=1, max_length=4, allow_null=True),
        max_length=4096,
        default=list,
        help_text="A draw made on paper: the entries' ids at tables 1, 2… East-West come first. One id is a "
        "bye, which takes no table, and null leaves a table to the draw.",
    )
    paper = paper_text("1: 3 12")

    def validate(self, data: dict[str, Any]) -> dict[str, Any]:
        if data["tables"] and "paper" in data:
            raise serializers.ValidationError(_("Give either %(field)s or paper.") % {"field": "tables"})
        return data


class PresentScoreInput(StrictSerializer):
    match = positive()
    levels = pair_of(choice(LEVEL_STEPS | NUMBERED_LEVELS), required=False)
    hand_points = pair_of(positive(min_value=0, max_value=30_000), required=False)


class EarlyDrawInput(RepeatsInput):
    scores = serializers.ListField(
        child=PresentScoreInput(),
        max_length=4096,
        default=list,
        help_text="How tables stand. One that is left out has its score online or on its phone.",
    )


class LateTableInput(RepeatsInput):
    sides = pair_of(positive(), help_text="Two entries that have no opponent, East-West first.")


class RevisionInput(StrictSerializer):
    revision = positive(
        max_value=2**53, required=False, help_text="Refuses the request if the draw is past this revision."
    )


class RedrawInput(DrawInput, RevisionInput):
    new_lots = serializers.BooleanField(default=False, help_text="Changes whatever is left to chance.")


class SwapInput(RepeatsInput, RevisionInput):
    entries = pair_of(positive())
    in_play = serializers.BooleanField(default=False, help_text="Needed once the round has started.")
    confirm_voids = serializers.BooleanField(
        default=False,
        help_text="Agrees to drop a score kept on a phone or the next round's draft, after `voids_matches`.",
    )


class _TimeWithOffset(serializers.DateTimeField):
    def enforce_timezone(self, value: datetime) -> datetime:
        if timezone.is_naive(value):
            raise serializers.ValidationError(
                _("Give a time with its offset, such as 2030-05-01T09:00+08:00.")
            )
        return value


class ScheduleInput(RevisionInput):
    at = _TimeWithOffset(allow_null=True, help_text="Null takes the time back.")


class AddedTimeInput(StrictSerializer):
    minutes = positive(max_value=600)


class AnnouncementSerializer(PlainSerializer):
    id = serializers.IntegerField()
    text = serializers.CharField()
    at = serializers.DateTimeField()


class AnnouncementInput(StrictSerializer):
    text = serializers.CharField(max_length=2000)


class FeederSerializer(PlainSerializer):
    seed = serializers.IntegerField(required=False)
    winner_of = serializers.CharField(required=False)
    loser_of = serializers.CharField(required=False)

    def to_representation(self, source: Source) -> dict[str, Any]:
        if isinstance(source, Seeded):
            return {"seed": source.seed}
        return {"winner_of" if isinstance(source, WinnerOf) else "loser_of": source.node}


class NodeSerializer(PlainSerializer):
    id = serializers.CharField(source="node.id")
    section = choice(Section, source="node.section")
    column = serializers.IntegerField(source="node.column", help_text="In a drawing of its section, from 1.")
    row = serializers.IntegerField(source="node.row")
    sources = pair_of(FeederSerializer(), source="node.sources", help_text="Where each side comes from.")
    status = choice(Status)
    entries = serializers.SerializerMethodField(help_text="Entry ids, each null until it is known.")
    winner = serializers.IntegerField(source="winner.pk", allow_null=True, help_text="An entry's id.")
    matches = serializers.SerializerMethodField(help_text="The ids of its matches: several between teams.")

    def get_entries(self, match: BracketMatch) -> list[int | None]:
        return [entry.pk if entry else None for entry in match.entries]

    def get_matches(self, match: BracketMatch) -> list[int]:
        return [pairing.pk for pairing in match.pairings]


class BracketSerializer(PlainSerializer):
    stage = serializers.IntegerField(source="stage.number")
    group = serializers.IntegerField(allow_null=True, help_text="From 1, where the stage has groups.")
    seeded = EntryNameSerializer(many=True, help_text="From seed 1 down.")
    nodes = NodeSerializer(source="matches", many=True)
