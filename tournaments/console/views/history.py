from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tournaments.models import Tournament
from tournaments.selectors.history import decisions_of, describe
from tournaments.shortcuts import for_referees_not_at_boards

_LINES_A_PAGE = 100
# On a busy day these would bury the corrections and rulings.
_ROUTINE = ("result", "checked_in", "entry_added", "entry_waiting")


@for_referees_not_at_boards
def history(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    decisions = decisions_of(tournament)
    if is_brief := "brief" in request.GET:
        decisions = decisions.exclude(kind__in=_ROUTINE)
    page = Paginator(decisions, _LINES_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "tournament": tournament,
        "page": page,
        "lines": describe(tournament, page),
        "is_brief": is_brief,
    }
    return render(request, "console/history.html", context)
