from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from tournaments.api.serializers.common import (
    Line,
    PageQuery,
    PlainSerializer,
    StrictSerializer,
    choice,
    positive,
)
from tournaments.api.serializers.entries import EntrySerializer, PersonField
from tournaments.clubs.services import MOST_PEOPLE
from tournaments.formats.partners import Method


class RegularQuery(PageQuery):
    search = serializers.CharField(required=False, max_length=60, help_text="Part of a name, or its pinyin.")


class RegularSerializer(PlainSerializer):
    id = serializers.UUIDField(source="known.user.public_id")
    name = serializers.CharField(source="known.user.public_name")
    times = serializers.IntegerField(help_text="How many of the club's latest eight events they entered.")


class PartnersInput(StrictSerializer):
    players = serializers.ListField(child=PersonField(), min_length=1, max_length=MOST_PEOPLE)
    pairing = choice(Method, default=Method.LAST_TIME.value)
    groups = serializers.ListField(
        child=serializers.ListField(child=positive(min_value=0), max_length=40),
        required=False,
        max_length=MOST_PEOPLE,
        help_text="With `hand`: each entry's places in `players`, from 0. The others wait for a partner.",
    )
    check_in = serializers.BooleanField(default=True)
    dry_run = serializers.BooleanField(
        default=False, help_text="Only works out `groups`, and stores nothing."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("groups" in attrs) != (attrs["pairing"] == Method.HAND):
            raise serializers.ValidationError(
                {"groups": _("Give groups when the pairing is by hand, and only then.")}
            )
        if any(place >= len(attrs["players"]) for group in attrs.get("groups", ()) for place in group):
            raise serializers.ValidationError({"groups": _("The entry has no player in that place.")})
        return attrs


class RepeatInput(PartnersInput):
    slug = serializers.SlugField(max_length=50, required=False)
    name = Line(max_length=100, required=False)
    date = serializers.DateField(required=False)


class SingleSerializer(PlainSerializer):
    id = serializers.IntegerField()
    player = serializers.UUIDField(source="person.public_id")
    name = serializers.CharField(source="person.public_name")
    club = serializers.CharField()
    division = serializers.CharField()
    has_paid = serializers.BooleanField()


class SingleInput(StrictSerializer):
    player = PersonField()
    club = Line(max_length=100, default="", allow_blank=True)
    division = Line(max_length=50, default="", allow_blank=True)


class PartneredSerializer(PlainSerializer):
    tournament = serializers.CharField(allow_null=True, help_text="Its slug. Null in a dry run.")
    groups = serializers.ListField(child=serializers.ListField(child=serializers.IntegerField()))
    left_over = serializers.ListField(
        child=serializers.IntegerField(), help_text="The places in `players` of those who wait in `singles/`."
    )
    entries = EntrySerializer(many=True)


class SignUpQuery(PageQuery):
    private = serializers.BooleanField(default=False, help_text="Adds `sex`, `contact` and `given`.")


class SignedUpSerializer(PlainSerializer):
    id = serializers.UUIDField(source="person.public_id")
    name = serializers.CharField(source="person.public_name")
    entry = serializers.IntegerField(allow_null=True, help_text="Null while they wait for a partner.")
    has_paid = serializers.BooleanField()
    sex = serializers.CharField(required=False)
    contact = serializers.CharField(required=False)
    given = serializers.CharField(required=False, help_text="What a sign-up said that differs from those.")
