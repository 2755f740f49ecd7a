"""The page that shows what an undo would take back, and asks for it."""

import hashlib
from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.views.shortcuts import person_of
from core.errors import Refused
from core.forms import BoundedForm
from tournaments.models import Decision, Tournament
from tournaments.selectors.history import decisions_of, describe
from tournaments.services import undoing
from tournaments.shortcuts import for_referees_not_at_boards

_MOST_LINES = 60


class _UndoForm(BoundedForm):
    # The line that named the latest step on the page that the request came from.
    latest = forms.IntegerField(min_value=1, max_value=2**62, widget=forms.HiddenInput)
    reason = forms.CharField(label=gettext_lazy("Reason (optional)"), max_length=500, required=False)


@for_referees_not_at_boards
def undo(request: HttpRequest, tournament: Tournament, back_to: int | None = None) -> HttpResponse:
    if back_to and not decisions_of(tournament).filter(pk=back_to).exists():
        raise Http404
    form, seen = _UndoForm(request.POST), request.POST.get("latest") or request.GET.get("latest")
    context: dict[str, Any] = {"tournament": tournament, "back_to": back_to}
    if form.is_valid():
        try:
            line = _undo(request, tournament, back_to, **form.cleaned_data)
        except Refused as refusal:
            context["refusal"] = refusal
        else:
            tournament.refresh_from_db()
            messages.success(request, describe(tournament, [line])[0].text)
            return redirect("console:dashboard", tournament.slug)
    try:
        context |= _preview(request, tournament, back_to, seen)
    except Refused as refusal:
        context["refusal"] = refusal
    return render(request, "console/undo.html", context)


def _undo(request: HttpRequest, tournament: Tournament, back_to: int | None, **form: Any) -> Decision:
    attempt = partial(undoing.undo, tournament, by=person_of(request), back_to=back_to, **form)
    try:
        return attempt()
    except undoing.Losses as question:
        # Agreement holds only for what was shown: another table may have begun since.
        if request.POST.get("losses") != _stamp(question.losses):
            raise Refused("stale", _("More would be lost than this page showed. Look at it again.")) from None
    return attempt(confirm_voids=True)


def _preview(
    request: HttpRequest, tournament: Tournament, back_to: int | None, seen: str | None
) -> dict[str, Any]:
    steps = undoing.steps_to_undo(tournament, back_to)
    latest = steps[0].line_id
    assert latest is not None
    falling = decisions_of(tournament).filter(step__in=steps)
    shown: dict[str, Any] = {
        "lines": describe(tournament, falling[:_MOST_LINES]),
        "more_lines": max(0, falling.count() - _MOST_LINES),
        "step_count": len(steps),
        "kept_line": back_to and describe(tournament, decisions_of(tournament).filter(pk=back_to))[0],
        "is_stale": seen not in (None, str(latest)),
    }
    try:
        losses = undoing.losses_of_undo(tournament, by=person_of(request), latest=latest, back_to=back_to)
    except Refused as refusal:
        return shown | {"refusal": refusal}
    form = _UndoForm(initial={"latest": latest, "reason": request.POST.get("reason", "")})
    return shown | {"form": form, "losses": losses, "stamp": _stamp(losses)}


def _stamp(losses: list[str]) -> str:
    return hashlib.sha256("\n".join(losses).encode()).hexdigest()[:16]
