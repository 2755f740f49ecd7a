from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from accounts.models import Role
from tournaments.api.serializers.common import (
    Line,
    PageQuery,
    PlainSerializer,
    StrictSerializer,
    choice,
    positive,
)
from tournaments.api.serializers.prizes import BandInput
from tournaments.formats.plan import System
from tournaments.models import Format, Tournament
from tournaments.selectors.progress import planned_rounds
from tournaments.selectors.tournaments import current_round
from tournaments.services.tournaments import SETTINGS
from tournaments.wording.plans import stage_name


class ClubSerializer(PlainSerializer):
    slug = serializers.CharField()
    name = serializers.CharField()


class ClubQuery(PageQuery):
    search = serializers.CharField(required=False, help_text="Part of the name.")


class MemberSerializer(PlainSerializer):
    id = serializers.UUIDField(source="user.public_id")
    name = serializers.CharField(source="user.public_name")
    role = choice(Role)


class TokenSerializer(PlainSerializer):
    name = serializers.CharField()
    club = ClubSerializer(source="membership.club")
    organiser = MemberSerializer(source="membership")
    created_at = serializers.DateTimeField()


class StageSerializer(PlainSerializer):
    number = serializers.IntegerField()
    name = serializers.CharField()
    kind = choice([*System, "groups"], help_text="Its system, or `groups` for a round robin in groups.")
    planned_rounds = serializers.IntegerField(
        allow_null=True, help_text="Null for a knockout, or while not known."
    )


class TournamentSummarySerializer(serializers.ModelSerializer[Tournament]):
    club = ClubSerializer()
    url = serializers.SerializerMethodField()

    class Meta:
        model = Tournament
        fields = [
            "slug",
            "name",
            "format",
            "status",
            "is_cancelled",
            "club",
            "date",
            "venue",
            "is_online",
            "is_duplicate",
            "visibility",
            "url",
        ]
        read_only_fields = fields

    def get_url(self, tournament: Tournament) -> str:
        path = reverse("api:tournament-detail", args=[tournament.slug])
        return str(self.context["request"].build_absolute_uri(path))


class TournamentSerializer(TournamentSummarySerializer):
    scoring = serializers.SerializerMethodField(help_text="Every number in force, and the tie-breaks.")
    stages = serializers.SerializerMethodField()
    logo_url = serializers.SerializerMethodField()
    awards = serializers.ListField(
        child=serializers.DictField(), help_text="The `prizes` of the whole field."
    )
    current_round = serializers.SerializerMethodField(help_text="The latest that has been published.")

    class Meta:
        model = Tournament
        # The seed stays secret: with it anyone could work out a draw before it is published.
        fields = [
            *(name for name in SETTINGS if name != "seed"),
            *("status", "is_cancelled", "club", "url", "stages", "current_round"),
            *("awards", "logo_url", "revision", "created_at", "finished_at"),
        ]
        read_only_fields = fields

    def get_scoring(self, tournament: Tournament) -> dict[str, Any]:
        scheme = tournament.scheme
        return scheme.to_numbers() | {"last_hand_breaks_tie": scheme.last_hand_breaks_tie}

    @extend_schema_field(StageSerializer(many=True))
    def get_stages(self, tournament: Tournament) -> list[dict[str, Any]]:
        lengths, in_groups = planned_rounds(tournament), tournament.system == Format.GROUPS_KNOCKOUT
        return [
            {
                "number": stage.number,
                "name": stage_name(stage),
                "kind": "groups"
                if stage.is_round_robin and (stage.has_groups or in_groups)
                else stage.system.value,
                "planned_rounds": lengths[stage.number],
            }
            for stage in tournament.stage_plans
        ]

    def get_logo_url(self, tournament: Tournament) -> str | None:
        return self.context["request"].build_absolute_uri(tournament.logo_url) if tournament.logo else None

    def get_current_round(self, tournament: Tournament) -> int | None:
        round = current_round(tournament)
        return round.number if round else None


class TournamentQuery(PageQuery):
    club = serializers.SlugField(required=False)
    status = choice(Tournament.Status, required=False)
    format = choice(Format, required=False)
    date_from = serializers.DateField(required=False)
    date_to = serializers.DateField(required=False)
    search = serializers.CharField(required=False, help_text="Part of the name.")
    ordering = choice(["date", "-date", "name", "-name"], default="-date")


class TournamentInput(StrictSerializer, serializers.ModelSerializer[Tournament]):
    slug = serializers.SlugField(max_length=50, required=False, help_text="Made up if it is left out.")
    scoring = serializers.DictField(required=False, help_text="Any part of a tournament's `scoring`.")
    plan = serializers.ListField(
        child=serializers.DictField(), required=False, help_text="The stages. It takes the place of `format`."
    )
    rules_options = serializers.DictField(required=False)
    awards = serializers.ListField(
        child=serializers.DictField(),
        required=False,
        help_text="Only the `prizes` of the whole field. Each has a `name`, and `places` or `percent`.",
    )
    prizes = serializers.ListField(child=BandInput(), required=False, max_length=200)
    club_totals = serializers.DictField(
        required=False, help_text="`by`, and any of `points`, `best`, `then`, `too_few` and `is_live`."
    )

    class Meta:
        model = Tournament
        fields = [*SETTINGS, "awards"]


class NewTournamentInput(TournamentInput):
    name = Line(max_length=100, required=False, help_text="A copy can keep its source's.")
    copy_of = serializers.SlugField(
        required=False, help_text="One of the club's tournaments. It supplies the settings that are left out."
    )
    template = serializers.CharField(required=False, help_text="The same, by a template's `key`.")

    class Meta:
        model = Tournament
        fields = [*SETTINGS, "awards", "copy_of", "template"]

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        sources = attrs.keys() & {"copy_of", "template"}
        if len(sources) > 1:
            raise serializers.ValidationError({"template": _("Give either copy_of or template.")})
        if not sources and "name" not in attrs:
            raise serializers.ValidationError({"name": self.fields["name"].error_messages["required"]})
        return attrs


class TournamentChangeInput(TournamentInput):
    revision = positive(
        required=False, help_text="Refuses the change if the settings are past this revision."
    )

    class Meta:
        model = Tournament
        fields = [*SETTINGS, "awards", "revision"]
