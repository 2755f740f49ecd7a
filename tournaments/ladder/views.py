"""The ladder and a player's page, for anyone."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from uuid import UUID

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from accounts.models import Club
from accounts.names import is_found_by
from accounts.roles import is_organiser
from core.errors import Refused
from tournaments.ladder._chart import rating_chart
from tournaments.ladder._ratings import SETTLED_AFTER, STARTING_RATING
from tournaments.ladder.selectors import ladder_of, record_of
from tournaments.ladder.types import Ladder

_PLAYERS_ON_A_PAGE = 100
_MATCHES_ON_A_PAGE = 30
_PARTNERS_IN_VIEW = 5


@require_safe
@cache_control(private=True)
def ladder(request: HttpRequest, slug: str) -> HttpResponse:
    club = get_object_or_404(Club, slug=slug)
    with chosen_season(request) as season:
        found = ladder_of(club, request.user, season)
    search = request.GET.get("q", "").strip()
    # Search the public name only, or the results would reveal masked names.
    rows = [row for row in found.rows if is_found_by(row.person.public_name, search)]
    context = {
        "page": Paginator(rows, _PLAYERS_ON_A_PAGE).get_page(request.GET.get("page")),
        "search": search,
        "mine": next((row for row in found.rows if row.person == request.user), None),
        "is_organiser": is_organiser(request.user, club.pk),
    }
    return render(request, "ladder/club.html", _common_context(club, found) | context)


@require_safe
@cache_control(private=True)
def player(request: HttpRequest, slug: str, public_id: UUID) -> HttpResponse:
    club = get_object_or_404(Club, slug=slug)
    with chosen_season(request) as season:
        record = record_of(club, public_id, request.user, season)
    if record is None:
        raise Http404
    context = {
        "record": record,
        "chart": rating_chart([match.rating for match in record.matches]) if record.matches else None,
        "page": Paginator(record.matches[::-1], _MATCHES_ON_A_PAGE).get_page(request.GET.get("page")),
        "partners": record.partners[:_PARTNERS_IN_VIEW],
        "other_partners": record.partners[_PARTNERS_IN_VIEW:],
    }
    return render(request, "ladder/player.html", _common_context(club, record.ladder) | context)


@contextmanager
def chosen_season(request: HttpRequest) -> Iterator[str | None]:
    """The season in the address. One that the club does not have is a 404."""
    try:
        yield request.GET.get("season") or None
    except Refused as refusal:
        raise Http404 from refusal


def _common_context(club: Club, ladder: Ladder) -> dict[str, Any]:
    return {
        "club": club,
        "ladder": ladder,
        "in_season": f"?season={ladder.season.key}" if ladder.season else "",
        "starting_rating": STARTING_RATING,
        "settled_after": SETTLED_AFTER,
    }
