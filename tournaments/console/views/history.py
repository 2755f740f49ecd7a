from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tournaments.models import Tournament
from tournaments.selectors.history import HistoryLine, decisions_of, describe
from tournaments.selectors.steps import last_unrecorded_line, latest_step
from tournaments.shortcuts import for_referees_not_at_boards
from tournaments.wording.history import UNDOINGS

_LINES_A_PAGE = 100
# On a busy day these would bury the corrections and rulings.
_ROUTINE = ("result", "checked_in", "entry_added", "entry_waiting")


@for_referees_not_at_boards
def history(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    decisions = decisions_of(tournament)
    if is_brief := "brief" in request.GET:
        decisions = decisions.exclude(kind__in=_ROUTINE)
    page = Paginator(decisions, _LINES_A_PAGE).get_page(request.GET.get("page"))
    lines, latest = describe(tournament, page), latest_step(tournament)
    context = {
        "tournament": tournament,
        "page": page,
        "lines": lines,
        "latest": latest,
        "ways_back": _ways_back(tournament, lines, latest.pk) if latest else (),
        "has_unrecorded": any(line.step is None and line.kind != "created" for line in lines),
        "voided": tournament.voided_matches.exclude(match__summary__deal=0).select_related("match"),
        "is_brief": is_brief,
    }
    return render(request, "console/history.html", context)


def _ways_back(tournament: Tournament, lines: list[HistoryLine], latest_step_id: int) -> set[int]:
    """The last line of each step that stands, and has a later one to take back."""
    ways = {
        line.step: line.id
        for line in reversed(lines)
        if line.step and line.step < latest_step_id and not line.is_undone and line.kind not in UNDOINGS
    }
    oldest = last_unrecorded_line(tournament)
    return {*ways.values(), *([oldest.pk] if oldest else ())}
