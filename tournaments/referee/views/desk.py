"""The queue, and the list of tables."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.views.shortcuts import refusal_as_message
from core.errors import Refused
from games.replay.access import access_to
from tournaments.models import Tournament
from tournaments.permissions import may_organise
from tournaments.referee import selectors
from tournaments.referee.models import Case
from tournaments.referee.services import queue
from tournaments.referee.views._shared import number_in, signed_in
from tournaments.scorekeeping.clocks import clocks_of
from tournaments.scorekeeping.selectors import sheets_of
from tournaments.selectors.entries import entry_of
from tournaments.selectors.pairings import with_people
from tournaments.shortcuts import for_referees_not_at_boards
from tournaments.ui.table_search import table_list

_RECENT = 30


@require_safe
@never_cache
@for_referees_not_at_boards
def desk(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    rounds = list(tournament.rounds.exclude(started_at=None))
    asked = number_in(request.GET, "round")
    shown = next((round for round in rounds if round.number == asked), rounds[-1] if rounds else None)
    own = entry_of(request.user, tournament)
    closed = selectors.cases().filter(tournament=tournament).exclude(status__in=Case.OPEN)
    tables = with_people(selectors.tables().filter(round=shown, is_void=False))
    sheets, clocks = (sheets_of(shown), clocks_of(shown)) if shown else ({}, {})
    rows = [(pairing, sheets.get(pairing.pk), clocks.get(pairing.pk)) for pairing in tables]
    cases = selectors.queue_of(tournament)
    prefetch_related_objects(cases, "appeal_of__rulings")
    context = {
        "tournament": tournament,
        "queue": [
            {
                "case": case,
                "is_own_match": own is not None and any(own.pk in side for side in case.pairing.side_ids),
                "is_overdue": queue.is_overdue(case),
            }
            for case in cases
        ],
        "hears_any_appeal": may_organise(request.user, tournament),
        "rounds": rounds,
        "round": shown,
        "asked_round": asked,
        **table_list(rows, request.GET, lambda row: row[0]),
        "closed": Paginator(selectors.with_rulings(closed.order_by("-closed_at")), _RECENT).get_page(
            request.GET.get("closed")
        ),
    }
    return render(request, "referee/desk.html", context)


@require_POST
@for_referees_not_at_boards
def take(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    """Redirects to the replay if the referee may see its cards."""
    case = get_object_or_404(selectors.cases(), tournament=tournament, number=number)
    try:
        case = queue.take(case, by=signed_in(request), take_over="take_over" in request.POST)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("referee:desk", tournament.slug)
    match, address = case.pairing.match, selectors.replay_address(case)
    if match and address and access_to(match, request.user).visibility(case.deal or 0):
        return redirect(address)
    return redirect("referee:table", tournament.slug, case.pairing_id)


@require_POST
@for_referees_not_at_boards
def put_down(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    """Closes the case, or hands it back to the queue."""
    case = get_object_or_404(selectors.cases(), tournament=tournament, number=number)
    with refusal_as_message(request):
        (queue.close if "close" in request.POST else queue.hand_back)(case, by=signed_in(request))
    return redirect("referee:desk", tournament.slug)
