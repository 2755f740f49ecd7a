"""The site's owner can change only how a tournament is described and who sees it.

They may be playing, so they are shown no sealed score, and no reason, which may name cards in play.
"""

from django.contrib import admin
from django.db.models import QuerySet
from django.forms import ModelForm
from django.http import HttpRequest

from accounts.admin_tools import ReadOnlyAdmin
from accounts.models import User
from tournaments.models import Decision, Entry, Pairing, Penalty, ResultRecord, Round, Stage, Tournament
from tournaments.selectors.boards import sealed_rounds
from tournaments.services.changes import locked_tournament
from tournaments.services.tournaments import SETTINGS, apply_settings

_EDITABLE = ("name", "description", "venue", "date", "visibility", "signup_open")


@admin.register(Tournament)
class TournamentAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["name", "slug", "club", "format", "status", "visibility", "date"]
    list_filter = ["status", "format", "visibility", "is_online"]
    search_fields = ["name", "slug"]
    readonly_fields = ["club", "status", *(name for name in SETTINGS if name not in _EDITABLE)]
    fields = [*_EDITABLE, *readonly_fields]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Tournament | None = None) -> bool:
        return not (obj and obj.is_cancelled) and super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: Tournament | None = None) -> bool:
        return False

    def save_model(
        self, request: HttpRequest, obj: Tournament, form: "ModelForm[Tournament]", change: bool
    ) -> None:
        assert isinstance(request.user, User)
        with locked_tournament(obj.pk) as tournament:
            apply_settings(
                tournament, {name: form.cleaned_data[name] for name in form.changed_data}, request.user
            )


@admin.register(Stage)
class StageAdmin(ReadOnlyAdmin):
    list_display = ["tournament", "number", "round_count"]


@admin.register(Round)
class RoundAdmin(ReadOnlyAdmin):
    list_display = ["tournament", "number", "stage_numbers", "status", "started_at"]
    list_filter = ["status"]
    search_fields = ["=tournament__slug"]


@admin.register(Entry)
class EntryAdmin(ReadOnlyAdmin):
    list_display = ["tournament", "number", "name", "club", "status"]
    list_filter = ["status"]
    search_fields = ["=tournament__slug", "name", "players__user__name"]


@admin.register(Pairing)
class PairingAdmin(ReadOnlyAdmin):
    list_display = ["id", "round__tournament", "table", "result"]
    list_select_related = ["round__tournament", "result"]
    search_fields = ["=round__tournament__slug"]
    # The token lets whoever has it keep the table's score.
    exclude = ["token"]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return False


@admin.register(ResultRecord)
class ResultAdmin(ReadOnlyAdmin):
    list_display = ["at", "pairing", "__str__", "source", "author"]
    list_select_related = ["pairing__round", "author"]
    search_fields = ["=pairing__round__tournament__slug"]
    exclude = ["note"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[ResultRecord]:
        return super().get_queryset(request).exclude(pairing__round__in=sealed_rounds())


@admin.register(Penalty)
class PenaltyAdmin(ReadOnlyAdmin):
    list_display = ["at", "entry__tournament", "entry__number", "match_points", "level_points", "author"]
    list_select_related = ["entry__tournament", "author"]
    exclude = ["note"]


@admin.register(Decision)
class DecisionAdmin(ReadOnlyAdmin):
    list_display = ["at", "tournament", "kind", "author"]
    list_select_related = ["tournament", "author"]
    search_fields = ["=tournament__slug"]
    exclude = ["note"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Decision]:
        return Decision.with_undone.all()
