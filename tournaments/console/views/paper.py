"""Typing a draw, or a stage's groups, that were made on paper. A refused text comes back as it was typed."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.views.shortcuts import person_of
from core.errors import Refused
from tournaments.formats.systems import SYSTEMS
from tournaments.models import Tournament
from tournaments.selectors.entries import entries_of
from tournaments.selectors.progress import round_to_draw
from tournaments.selectors.stages import dealing_of
from tournaments.selectors.tournaments import current_round
from tournaments.services import paper
from tournaments.services.changes import stale
from tournaments.services.draws import REPEATS
from tournaments.shortcuts import for_organisers
from tournaments.ui.next_step import round_fingerprint
from tournaments.wording.plans import stage_name


@for_organisers
def draw(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    latest = current_round(tournament, drafts=True)
    waiting = latest if latest and not latest.has_started else None
    context: dict[str, Any] = {"text": paper.written_draw(waiting) if waiting else ""}
    if request.method == "POST":
        text = request.POST.get("text", "")
        try:
            if request.POST.get("seen") != round_fingerprint(latest):
                raise stale()
            paper.draw_as_written(
                tournament,
                text,
                by=person_of(request),
                replacing=waiting,
                revision=waiting.revision if waiting else None,
                allow_repeats="confirmed" in request.POST,
            )
            return redirect("console:rounds", tournament.slug)
        except Refused as refusal:
            context = _refused(text, refusal) | {"may_confirm": refusal.code in REPEATS}
    context |= {
        "tournament": tournament,
        "shown": latest,
        "waiting": waiting,
        "coming": round_to_draw(tournament),
        "is_individual": SYSTEMS[tournament.stage_plans[0].system].entries_a_table > 2,
        "entries": [entry for entry in entries_of(tournament).values() if entry.is_active],
    }
    return render(request, "console/paper_draw.html", context)


@for_organisers
def groups(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    context: dict[str, Any] = {"tournament": tournament}
    if request.method == "POST":
        text = request.POST.get("text", "")
        try:
            paper.deal_as_written(tournament, number, text, by=person_of(request))
            messages.success(request, _("The groups are saved."))
            if not dealing_of(tournament, number).undealt:
                return redirect("console:rounds", tournament.slug)
            return redirect(request.path)
        except Refused as refusal:
            context |= _refused(text, refusal)
    try:
        dealing = dealing_of(tournament, number)
    except Refused as refusal:
        return render(request, "console/paper_groups.html", context | {"refusal": refusal})
    shown = {"text": paper.written_groups(dealing), "dealing": dealing, "name": stage_name(dealing.stage)}
    return render(request, "console/paper_groups.html", shown | {"entries": dealing.undealt} | context)


def _refused(text: str, refusal: Refused) -> dict[str, Any]:
    if isinstance(refusal, paper.Misread):
        return {"text": text, "mistakes": refusal.mistakes}
    return {"text": text, "refusal": refusal}
