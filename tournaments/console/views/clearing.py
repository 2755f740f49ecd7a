from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.views.shortcuts import person_of
from core.errors import Refused
from core.forms import BoundedForm
from tournaments.console.views._shared import table_or_404
from tournaments.models import Tournament
from tournaments.selectors.pairings import with_people
from tournaments.services.clearing import clear_result
from tournaments.shortcuts import for_referees_not_at_boards


class _ClearingForm(BoundedForm):
    replaces = forms.IntegerField(widget=forms.HiddenInput)
    reason = forms.CharField(label=gettext_lazy("Reason"), max_length=500)


@for_referees_not_at_boards
def clear(request: HttpRequest, tournament: Tournament, pk: int) -> HttpResponse:
    [pairing] = with_people([table_or_404(tournament, pk)])
    back = redirect("console:results", tournament.slug, pairing.round.number)
    if pairing.result is None:
        return back
    initial = {"replaces": pairing.result_id, "reason": _("Entered by mistake")}
    form, question = _ClearingForm(request.POST or None, initial=initial), ""
    if form.is_valid():
        try:
            clear_result(
                pairing, by=person_of(request), confirm_voids="confirmed" in request.POST, **form.cleaned_data
            )
        except Refused as refusal:
            if refusal.code == "stale":
                messages.error(request, str(refusal))
                return redirect("console:result", tournament.slug, pk)
            if refusal.code == "voids_matches":
                question = str(refusal)
            else:
                form.add_error(None, str(refusal))
        else:
            messages.success(request, _("The result is cleared: %(pairing)s.") % {"pairing": pairing})
            return back
    context = {"tournament": tournament, "pairing": pairing, "form": form, "question": question}
    return render(request, "console/clear.html", context)
