from typing import Any

from rest_framework import serializers

from accounts.details import PRIVATE_FIELDS
from accounts.models import Role, Sex
from tournaments.api.serializers.common import (
    Line,
    ListFile,
    PageQuery,
    PlainSerializer,
    StrictSerializer,
    choice,
    positive,
)
from tournaments.api.serializers.entries import EntryNameSerializer, PlayerSerializer
from tournaments.api.serializers.ladder import PersonSerializer
from tournaments.api.serializers.tournaments import MemberSerializer


class PrivateMemberSerializer(MemberSerializer):
    workplace = serializers.CharField(source="workplace.name", default="")
    number = serializers.CharField(required=False)
    sex = choice(Sex, required=False, allow_blank=True)
    contact = serializers.CharField(required=False)


class ListedMemberSerializer(PrivateMemberSerializer):
    """A list has the private details only on request, because programs pass lists on to websites."""

    def to_representation(self, instance: Any) -> dict[str, Any]:
        shown = super().to_representation(instance)
        return {name: value for name, value in shown.items() if name not in PRIVATE_FIELDS}


class MemberQuery(PageQuery):
    search = serializers.CharField(
        required=False, max_length=60, help_text="A number, or part of a workplace or a name, also in pinyin."
    )
    private = serializers.BooleanField(required=False, help_text="Also give `number`, `sex` and `contact`.")


class _DetailsInput(StrictSerializer):
    name = Line(max_length=60)
    workplace = Line(max_length=100, required=False, allow_blank=True)
    number = Line(max_length=30, required=False, allow_blank=True)
    sex = choice(Sex, required=False, allow_blank=True)
    contact = Line(max_length=100, required=False, allow_blank=True)


class NewMemberInput(_DetailsInput):
    is_namesake = serializers.BooleanField(default=False, help_text="Needed if a member has this name.")


class MemberChangeInput(_DetailsInput):
    role = choice(Role, required=False)


class MergeInput(StrictSerializer):
    into = serializers.UUIDField(help_text="The member who stays.")


class KeepApartInput(StrictSerializer):
    other = serializers.UUIDField()


class KnownPersonSerializer(PlainSerializer):
    id = serializers.UUIDField(source="user.public_id")
    key = serializers.CharField(help_text="Names this person in `answers`.")
    name = serializers.CharField(source="user.public_name")
    workplace = serializers.CharField(source="details.workplace", default="")
    last_tournament = serializers.CharField(
        source="last.entry.tournament.slug", default=None, allow_null=True
    )
    last_partners = PlayerSerializer(source="last.partners", many=True, default=list)


class LikelyDuplicateSerializer(PlainSerializer):
    duplicate = KnownPersonSerializer()
    into = KnownPersonSerializer(source="kept")
    reason = serializers.CharField()


class MergeSerializer(PlainSerializer):
    duplicate = PersonSerializer()
    into = PersonSerializer(source="kept")
    at = serializers.DateTimeField()


class PlayedEventSerializer(PlainSerializer):
    tournament = serializers.CharField(source="appearance.entry.tournament.slug")
    date = serializers.DateField(source="appearance.entry.tournament.date")
    entry = EntryNameSerializer(source="appearance.entry")
    partners = PlayerSerializer(source="appearance.partners", many=True)
    wins = serializers.IntegerField()
    draws = serializers.IntegerField()
    losses = serializers.IntegerField()


class PastPlaceSerializer(PlainSerializer):
    event = serializers.CharField()
    date = serializers.DateField()
    place = serializers.IntegerField()
    partners = serializers.ListField(child=serializers.CharField(), help_text="Their names.")
    workplace = serializers.CharField()


class MemberImportInput(StrictSerializer):
    file = ListFile()
    answers = serializers.DictField(
        child=serializers.CharField(), default=dict, help_text="By row: an option's `key`, or `new`."
    )
    dry_run = serializers.BooleanField(default=False, help_text="Store nothing, and list what is unsettled.")


class WhichMemberSerializer(PlainSerializer):
    row = serializers.IntegerField(source="listed.row")
    options = KnownPersonSerializer(source="identity.options", many=True)


class MemberImportSerializer(PlainSerializer):
    new = serializers.SerializerMethodField()
    changed = serializers.SerializerMethodField()
    warnings = serializers.ListField(child=serializers.CharField())
    problems = serializers.ListField(child=serializers.CharField())
    questions = WhichMemberSerializer(many=True)

    def get_new(self, plan: Any) -> int:
        return len(plan.new)

    def get_changed(self, plan: Any) -> int:
        return len(plan.changed)


class WorkplaceSerializer(PlainSerializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    spellings = serializers.ListField(child=serializers.CharField(), source="spellings.all")


class WorkplaceInput(StrictSerializer):
    name = Line(max_length=100)
    spellings = serializers.ListField(
        child=Line(max_length=100), required=False, max_length=200, help_text="All its other spellings."
    )


class JoinInput(StrictSerializer):
    into = positive(help_text="The workplace that stays.")
