from rest_framework import serializers

from tournaments.api.serializers.common import PlainSerializer, Points, StrictSerializer, choice, positive
from tournaments.api.serializers.entries import EntryNameSerializer
from tournaments.formats.awards import Among

_WHOLE = "Always null: every row is in this reply."


class BandInput(StrictSerializer):
    name = serializers.CharField(max_length=50)
    places = positive(required=False, help_text="Goes to the next so many places.")
    percent = positive(max_value=100, required=False, help_text="Or to the next share of the field.")
    among = choice(Among, required=False, help_text="Who competes for it: `all` if it is left out.")
    only = serializers.CharField(max_length=50, required=False, help_text="One division or category.")
    stage = positive(required=False, help_text="Goes by this stage's order, and not the final one.")


class PrizeSerializer(PlainSerializer):
    name = serializers.CharField()
    among = choice(Among)
    contest = serializers.CharField(help_text="Its group, division or category. Empty for the whole field.")
    place = serializers.IntegerField(help_text="Among those who compete for it.")
    entry = EntryNameSerializer(allow_null=True, help_text="Null for a club's prize.")
    club = serializers.CharField()
    is_shared = serializers.BooleanField(help_text="Another has the same place.")
    is_over_the_edge = serializers.BooleanField(help_text="More share the place than the prize has room for.")


class CautionSerializer(PlainSerializer):
    code = serializers.CharField(
        help_text="`not_finished`, `finished_early`, `cancelled`, `undecided`, `tie_over_the_edge`, `leaver` "
        "or `no_contenders`."
    )
    message = serializers.CharField()


class PrizeListSerializer(PlainSerializer):
    results = PrizeSerializer(many=True)
    warnings = CautionSerializer(many=True)
    next = serializers.URLField(allow_null=True, help_text=_WHOLE)


class CountedEntrySerializer(PlainSerializer):
    id = serializers.IntegerField(source="entry")
    place = serializers.IntegerField()


class ClubTotalSerializer(PlainSerializer):
    rank = serializers.IntegerField(allow_null=True, help_text="Null if it has too few entries to be ranked.")
    club = serializers.CharField()
    total = Points()
    then = Points(allow_null=True, help_text="The figure that parts equal totals, unless places do.")
    entries = CountedEntrySerializer(source="members", many=True, help_text="Those that count, best first.")
    missing = serializers.IntegerField(help_text="How many entries it is short of.")


class ClubStandingsSerializer(PlainSerializer):
    method = serializers.CharField(help_text="The tournament's `club_totals`, in words.")
    results = ClubTotalSerializer(many=True)
    next = serializers.URLField(allow_null=True, help_text=_WHOLE)
