"""One table's result: every record of it, and a form for a correction, a forfeit or a paper result."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.views.shortcuts import person_of
from core.errors import Refused
from tournaments.console.forms.slip import ResultForm, initial_for_result
from tournaments.console.views._shared import table_or_404, voided_table
from tournaments.models import Pairing, Tournament
from tournaments.permissions import may_organise
from tournaments.scorekeeping.selectors import confirmed_on_one_phone
from tournaments.selectors.pairings import with_people
from tournaments.selectors.tournaments import current_round
from tournaments.selectors.voids import stamp_of, voided_by
from tournaments.services.results import VoidsMatches, correct_result, record_result
from tournaments.shortcuts import for_referees


@for_referees
def result(request: HttpRequest, tournament: Tournament, pk: int) -> HttpResponse:
    if voided_table(tournament, pk):
        messages.error(request, _("This match was voided by a correction."))
        return redirect("console:dashboard", tournament.slug)
    pairing = table_or_404(tournament, pk)
    if tournament.is_duplicate:
        grid = reverse("duplicate:results", args=[tournament.slug, pairing.round.number])
        return redirect(f"{grid}?edit={pk}")
    scheme = pairing.settings.scheme
    form = ResultForm(tournament, scheme, pairing, request.POST or None)
    form.fields["reason"].required = bool(pairing.result or pairing.match)
    voids: list[Pairing] = []
    if not form.is_bound:
        form.initial = (
            initial_for_result(pairing.result.value) if pairing.result else {}
        ) | request.GET.dict()
    elif form.is_valid():
        try:
            form.require_no_rival_claim()
            _save(request, pairing, form)
        except VoidsMatches as question:
            voids = question.pairings
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            return _redirect_after_save(request, tournament, pairing)
    [pairing] = with_people([table_or_404(tournament, pk)])
    context = {
        "tournament": tournament,
        "scheme": scheme,
        "pairing": pairing,
        "form": form,
        "records": pairing.results.select_related("author", "note").order_by("-pk"),
        "is_stale": form.is_bound and form.cleaned_data.get("replaces") != pairing.result_id,
        "is_confirmed_on_one_phone": pairing.pk in confirmed_on_one_phone(pairing.round),
        "voids": voids,
        "voids_stamp": stamp_of(voids),
        "latest": current_round(tournament, drafts=True),
    }
    return render(request, "console/result.html", context)


def _save(request: HttpRequest, pairing: Pairing, form: ResultForm) -> None:
    replaces, reason = form.cleaned_data["replaces"], form.cleaned_data["reason"]
    if replaces is None:
        record_result(pairing, form.result, by=person_of(request), reason=reason)
        return
    correct_result(
        pairing,
        form.result,
        by=person_of(request),
        reason=reason,
        replaces=replaces,
        confirm_voids=request.POST.get("voids") == stamp_of(voided_by(pairing, form.result)),
    )


def _redirect_after_save(request: HttpRequest, tournament: Tournament, pairing: Pairing) -> HttpResponse:
    messages.success(request, _("The result is saved: %(pairing)s.") % {"pairing": pairing})
    for entry in table_or_404(tournament, pairing.pk).removed_entries:
        text = _("No. %(number)s has forfeited too often, and is out of the tournament")
        messages.warning(request, text % {"number": entry.number})
    latest = current_round(tournament, drafts=True)
    if latest and latest.is_outdated and may_organise(request.user, tournament):
        return redirect("console:rounds", tournament.slug)
    return redirect("console:results", tournament.slug, pairing.round.number)
