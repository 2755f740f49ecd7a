from typing import Any

from rest_framework import serializers

from tournaments.api.serializers.common import PlainSerializer, Points, StrictSerializer, choice, positive
from tournaments.api.serializers.members import KnownPersonSerializer, MemberImportInput
from tournaments.formats.series import as_points, hundredths
from tournaments.series.models import MAX_LEGS, MAX_PLACES, Series
from tournaments.series.selectors import LegInfo, legs_of


def _amount(**options: Any) -> serializers.DecimalField:
    return serializers.DecimalField(8, 2, coerce_to_string=False, **options)


def _count(most: int, text: str) -> serializers.IntegerField:
    return positive(max_value=most, required=False, allow_null=True, help_text=text)


class _SeriesSettings(PlainSerializer):
    slug = serializers.SlugField(max_length=50, required=False)
    name = serializers.CharField(max_length=100)
    ranks = choice(Series.Ranks, required=False, help_text="`clubs` adds up the entries of each workplace.")
    points_from = choice(Series.PointsFrom, required=False)
    total = choice(Series.Total, required=False)
    best = _count(MAX_LEGS, "Only so many of a row's events count.")
    least_attendance = _count(MAX_LEGS, "A row with fewer events has no rank, and does not qualify.")
    qualify_top = _count(MAX_PLACES, "So many qualify by the table.")
    qualify_each = _count(MAX_PLACES, "So many qualify in each event.")
    pass_down = serializers.BooleanField(
        required=False, help_text="The place of a row that has already qualified goes to the next."
    )
    is_public = serializers.BooleanField(required=False)
    is_closed = serializers.BooleanField(required=False, help_text="Copies of its events no longer join it.")


class SeriesInput(_SeriesSettings, StrictSerializer):
    tournaments = serializers.ListField(child=serializers.SlugField(), max_length=MAX_LEGS, required=False)
    place_points = serializers.ListField(child=_amount(), max_length=MAX_PLACES, required=False)
    other_points = _amount(required=False, help_text="For any place beyond `place_points`.")


class SeriesEventSerializer(PlainSerializer):
    id = serializers.IntegerField(source="pk")
    tournament = serializers.CharField(
        source="slug", allow_null=True, help_text="Null for a past event that was imported as final places."
    )
    name = serializers.CharField()
    date = serializers.DateField()


class SeriesSerializer(_SeriesSettings):
    place_points = serializers.ListField(child=Points())
    other_points = Points()
    tournaments = serializers.ListField(child=serializers.SlugField())
    events = SeriesEventSerializer(many=True, help_text="Oldest first.")
    final = serializers.CharField(allow_null=True, help_text="The tournament's slug.")

    def to_representation(self, instance: Series) -> Any:
        token = self.context["request"].auth
        is_own = token is not None and token.membership.club_id == instance.club_id
        legs: list[LegInfo] = legs_of(instance, public=not is_own)
        final = instance.final
        is_shown = final and not final.is_cancelled and (is_own or final.visibility == "public")
        shown = vars(instance) | {
            "place_points": [as_points(hundredths(each)) for each in instance.place_points],
            "tournaments": [leg.slug for leg in legs if leg.slug],
            "events": legs,
            "final": final.slug if final and is_shown else None,
        }
        return super().to_representation(shown)


class SeriesScoreSerializer(PlainSerializer):
    event = serializers.IntegerField(source="leg.pk")
    place = serializers.IntegerField()
    points = Points()
    is_counted = serializers.BooleanField()


class AdjustmentSerializer(PlainSerializer):
    id = serializers.IntegerField()
    points = Points()
    reason = serializers.CharField()


class AdjustmentInput(StrictSerializer):
    row = serializers.CharField(max_length=40, help_text="The `id` of a row of the standings.")
    points = _amount()
    reason = serializers.CharField(max_length=200, help_text="Shown to whoever sees the table.")


class SeriesRowSerializer(PlainSerializer):
    id = serializers.CharField()
    rank = serializers.IntegerField(allow_null=True, help_text="Null below the least attendance.")
    name = serializers.CharField()
    points = Points()
    played = serializers.IntegerField()
    people = serializers.ListField(
        source="public_ids",
        child=serializers.UUIDField(),
        help_text="The ids of the player, the pair, or the latest line-up.",
    )
    has_qualified = serializers.BooleanField()
    qualified_in = serializers.IntegerField(
        source="qualified_in.pk", allow_null=True, help_text="The event's id, or null if by the table."
    )
    scores = SeriesScoreSerializer(many=True)
    adjustments = AdjustmentSerializer(many=True)


class FinalInput(StrictSerializer):
    tournament = serializers.SlugField(required=False, help_text="By default, a copy of the latest event.")
    rows = serializers.ListField(
        child=serializers.CharField(), required=False, help_text="By default, those who have qualified."
    )
    carry = serializers.DecimalField(
        5,
        4,
        coerce_to_string=False,
        min_value=0,
        max_value=1,
        required=False,
        help_text="The share of its points that a row brings. Required once the final has starting points.",
    )
    partners = choice(["balanced", "in_order"], required=False, help_text="For players ranked alone.")


class PastEventsInput(MemberImportInput):
    name = serializers.CharField(
        max_length=100, default="", help_text="For a sheet with no column of events."
    )
    date = serializers.DateField(required=False)


class WhichPlayerSerializer(PlainSerializer):
    key = serializers.CharField(source="mention.key", help_text="Its key in `answers`.")
    options = KnownPersonSerializer(many=True)


class PastEventsSerializer(PlainSerializer):
    events = serializers.ListField(child=serializers.CharField())
    new_members = serializers.ListField(child=serializers.CharField())
    questions = WhichPlayerSerializer(many=True)
    problems = serializers.ListField(child=serializers.CharField())
    warnings = serializers.ListField(child=serializers.CharField())
