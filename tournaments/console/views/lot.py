"""The organiser's controls for a lot on the projector."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from accounts.views.shortcuts import person_of
from core.errors import Refused
from tournaments.console.views._shared import whole_number
from tournaments.models import Tournament
from tournaments.selectors.lots import lot_in_progress, picks_of
from tournaments.services import lots
from tournaments.services.changes import stale
from tournaments.shortcuts import for_organisers
from tournaments.ui.next_step import round_fingerprint


@for_organisers
def lot(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    round = lot_in_progress(tournament)
    if round is None:
        return redirect("console:rounds", tournament.slug)
    if request.method == "POST":
        try:
            if request.POST.get("seen") != round_fingerprint(round):
                raise stale()
            lots.reveal(round, whole_number(request.POST.get("count")), by=person_of(request))
        except Refused as refusal:
            messages.error(request, str(refusal))
            return redirect(request.path)
        query = {"running": 1} if "running" in request.POST else {}
        return redirect(reverse("console:lot", args=[tournament.slug], query=query))
    picks = picks_of(round)
    context = {
        "tournament": tournament,
        "shown": round,
        "page": "rounds",
        "picks": picks[: round.revealed][::-1],
        "total": len(picks),
        "is_running": "running" in request.GET,
    }
    return render(request, "console/lot.html", context)
