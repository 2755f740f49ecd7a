"""A table's page for referees, and the steps of a ruling: its form, its preview, and confirming it."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from core.errors import Refused
from games.replay.access import access_to
from tournaments.models import Pairing, Tournament
from tournaments.permissions import may_referee
from tournaments.referee import registry, selectors, wording
from tournaments.referee.forms import RulingForm
from tournaments.referee.models import Case
from tournaments.referee.panels import ruling_panel
from tournaments.referee.services import rulings
from tournaments.referee.views._shared import number_in, signed_in
from tournaments.scorekeeping.clocks import round_at_table
from tournaments.scorekeeping.selectors import sheets_of
from tournaments.selectors.pairings import with_people
from tournaments.shortcuts import for_referees
from tournaments.wording.labels import SIDES

_NOT_ANSWERS = ("csrfmiddlewaretoken", "step", "basis")


@require_safe
@never_cache
@for_referees
def table(request: HttpRequest, tournament: Tournament, table: int) -> HttpResponse:
    pairing = _pairing(request, tournament, table)
    access = pairing.match and access_to(pairing.match, request.user)
    context = {
        **ruling_panel(pairing, signed_in(request), None),
        "sides": list(zip(SIDES, pairing.sides, strict=True)),
        "deals": [deal for deal in access.outline.hands if access.visibility(deal)] if access else [],
        "sheet": sheets_of(pairing.round, only=pairing).get(pairing.pk),
        "clock": None if pairing.match else round_at_table(pairing),
    }
    return render(request, "referee/table.html", context)


@never_cache
@for_referees
def rule(request: HttpRequest, tournament: Tournament, table: int) -> HttpResponse:
    """Answers each step with the whole panel."""
    pairing = _pairing(request, tournament, table)
    data = request.POST if request.method == "POST" else request.GET
    deal, step = number_in(data, "deal"), request.POST.get("step", "preview")
    if data.get("kind") not in registry.KINDS:
        return _panel(request, pairing, deal)
    number = number_in(data, "case")
    case = get_object_or_404(selectors.cases(), pairing=pairing, number=number) if number else None
    form = RulingForm(
        str(data["kind"]), pairing, deal, request.POST or None, by=signed_in(request), case=case
    )
    form.initial = {"side": request.GET["side"]} if "side" in request.GET else {}
    shown: dict[str, Any] = {"form": form, "case_number": number}
    if step == "edit" or not form.is_valid():
        return _panel(request, pairing, deal, **shown)
    try:
        if step in ("close", "keep_open"):
            try:
                return _confirm(request, pairing, form, case, deal)
            except Refused as refusal:
                if refusal.code != "moved_on":
                    raise
                shown["error"] = refusal
        shown["preview"] = rulings.preview(pairing, form.to_request(), by=signed_in(request), case=case)
    except Refused as refusal:
        return _panel(request, pairing, deal, **shown | {"error": refusal})
    shown["answers"] = [(name, value) for name, value in request.POST.items() if name not in _NOT_ANSWERS]
    shown["must_stay_open"] = form.kind.pauses_play or (case is not None and case.awaits_leave)
    return _panel(request, pairing, deal, **shown)


def _confirm(
    request: HttpRequest, pairing: Pairing, form: RulingForm, case: Case | None, deal: int | None
) -> HttpResponse:
    ruling = rulings.rule(
        pairing,
        form.to_request(),
        by=signed_in(request),
        case=case,
        basis=request.POST.get("basis", ""),
        keep_open=request.POST["step"] == "keep_open",
    )
    if not ruling.case.is_open:
        messages.success(request, f"{pairing} · {wording.sentence(ruling)}")
        return HttpResponseClientRedirect(reverse("referee:desk", args=[pairing.round.tournament.slug]))
    response = _panel(request, _pairing(request, pairing.round.tournament, pairing.pk), deal)
    response["HX-Trigger"] = "replay:refresh"
    return response


def _pairing(request: HttpRequest, tournament: Tournament, pk: int) -> Pairing:
    [pairing] = with_people([get_object_or_404(selectors.tables(), round__tournament=tournament, pk=pk)])
    if not may_referee(request.user, tournament, pairing):
        raise PermissionDenied
    return pairing


def _panel(request: HttpRequest, pairing: Pairing, deal: int | None, **step: Any) -> HttpResponse:
    return render(
        request, "referee/ruling_panel.html", ruling_panel(pairing, signed_in(request), deal) | step
    )
