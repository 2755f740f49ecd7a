from typing import Any

from django.contrib import admin
from django.contrib.auth.models import AnonymousUser
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.admin_tools import ReadOnlyAdmin
from games.flow.records import parse
from games.flow.views import event_view
from games.models import Event, Match
from games.replay.policies import policy_of


@admin.register(Match)
class MatchAdmin(ReadOnlyAdmin):
    list_display = ["key", "host", "status", "seq", "created_at"]
    list_filter = ["status", "host"]
    search_fields = ["=key"]
    fields = ["key", "host", "club", "created_at", "status", "seq", "summary"]


@admin.register(Event)
class EventAdmin(ReadOnlyAdmin):
    """Shows what a spectator saw, and nothing more: the site's owner may be playing."""

    list_display = ["match", "number", "stream", "type"]
    search_fields = ["=match__key"]
    fields = ["match", "number", "stream", "seq", "type", "public_part"]
    show_full_result_count = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).select_related("match")

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # A filter such as ?body__contains= would leak the hidden text, one guess at a time.
        return False

    @admin.display(description=_("public part"))
    def public_part(self, event: Event) -> str:
        if policy_of(event.match).permissions(event.match, AnonymousUser()).withheld:
            return gettext("Hidden until every table has finished these boards.")
        return str(event_view(parse(event.body, event.hash), None))
