from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.admin_tools import ReadOnlyAdmin
from tournaments.referee.models import Case, Ruling
from tournaments.selectors.boards import sealed_rounds


# Neither shows free text: a caller may have written about cards that are still in play.
@admin.register(Case)
class CaseAdmin(ReadOnlyAdmin):
    list_display = ("__str__", "tournament", "pairing", "kind", "status", "referee", "opened_at")
    list_filter = ("status", "kind")
    list_select_related = ("tournament", "pairing__round", "referee")
    exclude = ("note",)


@admin.register(Ruling)
class RulingAdmin(ReadOnlyAdmin):
    list_display = ("__str__", "case", "author", "at")
    list_filter = ("kind",)
    list_select_related = ("case", "author")
    exclude = ("note",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Ruling]:
        """A ruling reveals the score, which in duplicate is secret until the round is over."""
        return super().get_queryset(request).exclude(case__pairing__round__in=sealed_rounds())
