"""Swapping entries and moving tables in a round that has started."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.views.shortcuts import person_of
from core.errors import Refused
from tournaments.console.views._shared import whole_number
from tournaments.models import Round, Tournament
from tournaments.selectors.pairings import pairings_of
from tournaments.selectors.tournaments import current_round
from tournaments.services.changes import stale
from tournaments.services.reseating import HIGHEST_TABLE, move_table, swap_in_play
from tournaments.shortcuts import for_referees
from tournaments.ui.next_step import round_fingerprint

_QUESTIONS = ("repeat", "voids_matches", "table_taken")


@for_referees
def reseat(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    round = current_round(tournament)
    if round is None or round.status != Round.Status.STARTED:
        messages.error(request, _("No round is in play."))
        return redirect("console:dashboard", tournament.slug)
    if request.method == "POST":
        try:
            if request.POST.get("seen") != round_fingerprint(round):
                raise stale()
            messages.success(request, (_move if "to" in request.POST else _swap)(request, round))
            return redirect(request.path)
        except Refused as refusal:
            if refusal.code in _QUESTIONS:
                return _ask(request, tournament, refusal)
            messages.error(request, str(refusal))
    context = {
        "tournament": tournament,
        "shown": round,
        "pairings": [each for each in pairings_of(round) if each.result is None or each.is_bye],
        "swappable": [stage.number for stage in round.stages if not stage.has_fixed_schedule],
        "highest": HIGHEST_TABLE,
    }
    return render(request, "console/reseat.html", context)


def _swap(request: HttpRequest, round: Round) -> str:
    ticked = list(round.tournament.entries.filter(pk__in=map(whole_number, request.POST.getlist("entry"))))
    if len(ticked) != 2:
        raise Refused("not_two", _("Tick exactly two entries to swap them."))
    agreed = request.POST.getlist("agreed")
    swap_in_play(
        round,
        *ticked,
        by=person_of(request),
        revision=round.revision,
        allow_repeats="repeat" in agreed,
        confirm_voids="voids_matches" in agreed,
    )
    return _("%(one)s and %(other)s have changed places.") % {"one": ticked[0], "other": ticked[1]}


def _move(request: HttpRequest, round: Round) -> str:
    old, new = whole_number(request.POST.get("table")), whole_number(request.POST["to"])
    pairing = round.pairings.filter(table=old, is_void=False).first()
    if pairing is None:
        raise Refused("no_table", _("Nobody plays at table %(table)s.") % {"table": old})
    moved = move_table(
        pairing, new, by=person_of(request), exchange="table_taken" in request.POST.getlist("agreed")
    )
    return _("The match of table %(old)s is now at table %(new)s.") % {"old": old, "new": moved.table}


def _ask(request: HttpRequest, tournament: Tournament, refusal: Refused) -> HttpResponse:
    """Each question is agreed to by itself, so that a yes to a rematch drops nobody's score."""
    sent = [(name, value) for name, values in request.POST.lists() for value in values]
    context = {
        "tournament": tournament,
        "refusal": refusal,
        "sent": [*sent, ("agreed", refusal.code)],
        "back": request.path,
    }
    return render(request, "console/question.html", context)
