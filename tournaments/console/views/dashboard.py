from dataclasses import replace

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts.views.shortcuts import person_of
from core.errors import Refused
from tournaments.console.table_status import add_table_links, table_statuses
from tournaments.models import Entry, Round, Tournament
from tournaments.selectors.standing_tables import StandingsTable, StandingsTables
from tournaments.selectors.tournaments import announcements_of, current_round, has_results
from tournaments.services import announcements
from tournaments.shortcuts import for_referees
from tournaments.ui.next_step import step_context
from tournaments.ui.table_search import table_list

_LEADERS = 8
_EXTRA_MINUTES = (1, 5, 10)


@for_referees
def dashboard(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return _page(request, tournament)


@for_referees
def announce(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    # A refused POST renders the dashboard at this URL, so its live refreshes arrive here as GETs.
    if request.method != "POST":
        return redirect("console:dashboard", tournament.slug)
    text = request.POST.get("text", "")
    try:
        announcements.announce(tournament, text, by=person_of(request))
    except Refused as refusal:
        messages.error(request, str(refusal))
        return _page(request, tournament, unsent=text)
    return redirect("console:dashboard", tournament.slug)


@require_POST
@for_referees
def take_down(request: HttpRequest, tournament: Tournament, pk: int) -> HttpResponse:
    announcement = get_object_or_404(tournament.announcements, pk=pk)
    announcements.withdraw_announcement(announcement, by=person_of(request))
    return redirect("console:dashboard", tournament.slug)


def _leaders(tournament: Tournament) -> list[StandingsTable]:
    """The head of each table that is in play, or at the end of the final order."""
    tables = StandingsTables(tournament)
    current = tables.current if tables.standings.after_round else []
    shown = ([each for each in current if each.stage is None] or current)[:_LEADERS]
    return [
        replace(each, rows=[row for row in each.rows[: max(2, _LEADERS // len(shown))] if row.rank])
        for each in shown
    ]


def _page(request: HttpRequest, tournament: Tournament, unsent: str = "") -> HttpResponse:
    round = current_round(tournament)
    tables = table_statuses(round) if round else []
    if round:
        add_table_links(request.user, round, tables)
    context = step_context(request, tournament, "dashboard") | {
        "round": round,
        "tables": tables,
        "may_seat": round
        and round.status == Round.Status.STARTED
        and any(each.seats_late for each in round.stages),
        **table_list(tables, request.GET, lambda table: table.pairing),
        "finished_count": sum(table.pairing.result is not None for table in tables),
        "entry_count": tournament.entries.filter(status=Entry.Status.ACTIVE).count(),
        "leaders": _leaders(tournament) if has_results(round) else [],
        "announcements": announcements_of(tournament),
        "unsent": unsent,
        "extra_minutes": _EXTRA_MINUTES,
    }
    return render(request, "console/dashboard.html", context)
