"""What players send, signed in or with the token of their table."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from core.errors import Refused
from tournaments.models import Tournament
from tournaments.referee import selectors
from tournaments.referee.models import Case
from tournaments.referee.panels import Caller, players_panel
from tournaments.referee.policy import may_read_cases
from tournaments.referee.reports import report_of
from tournaments.referee.services import calls
from tournaments.referee.views._shared import number_in, signed_in
from tournaments.shortcuts import for_viewers

_View = Callable[..., HttpResponseBase]


def _for_the_table(view: _View) -> _View:
    """The view gets a `Caller`, and the case too if the address has a number."""

    @for_viewers
    def by_session(request: HttpRequest, tournament: Tournament, **which: int) -> HttpResponseBase:
        lookup = {"cases__number": which["number"]} if "number" in which else {"pk": which["table"]}
        pairing = get_object_or_404(selectors.tables(), round__tournament=tournament, **lookup)
        if not may_read_cases(request.user, pairing):
            raise PermissionDenied
        return serve(request, Caller(pairing, request.user), which.get("number"))

    def serve(request: HttpRequest, caller: Caller, number: int | None) -> HttpResponseBase:
        if number is None:
            return view(request, caller)
        return view(
            request, caller, get_object_or_404(selectors.cases(), pairing=caller.pairing, number=number)
        )

    @wraps(view)
    @never_cache
    def guarded(request: HttpRequest, token: str | None = None, **which: Any) -> HttpResponseBase:
        if token is None:
            return login_required(by_session)(request, **which)
        pairing = get_object_or_404(selectors.tables(), token=token, match=None)
        with timezone.override(pairing.round.tournament.zone):
            return serve(request, Caller(pairing, None), which.get("number"))

    return guarded


@require_POST
@_for_the_table
def call(request: HttpRequest, caller: Caller) -> HttpResponse:
    try:
        calls.call_referee(
            caller.pairing,
            by=caller.actor,
            topic=request.POST.get("topic", ""),
            text=request.POST.get("text", ""),
            event=number_in(request.POST, "event"),
            stop_clocks="stop_clocks" in request.POST,
        )
    except Refused as refusal:
        return _panel(request, caller, error=refusal, text=request.POST.get("text", ""))
    response = _panel(request, caller)
    response["HX-Trigger"] = "referee:called"
    return response


@require_POST
@_for_the_table
def dispute(request: HttpRequest, caller: Caller) -> HttpResponse:
    text = request.POST.get("text", "")
    try:
        case = calls.dispute_move(
            caller.pairing,
            number_in(request.POST, "deal") or 0,
            number_in(request.POST, "event") or 0,
            by=signed_in(request),
            topic=request.POST.get("topic", ""),
            text=text,
        )
    except Refused as refusal:
        return render(request, "referee/refusal.html", {"error": refusal})
    messages.success(request, _("The referee has been told."))
    return HttpResponseClientRedirect(case.get_absolute_url())


@require_POST
@_for_the_table
def withdraw(request: HttpRequest, caller: Caller, case: Case) -> HttpResponse:
    try:
        calls.withdraw(case, by=caller.actor)
    except Refused as refusal:
        return _panel(request, caller, error=refusal)
    return _panel(request, caller)


@_for_the_table
def case(request: HttpRequest, caller: Caller, case: Case) -> HttpResponse:
    """The report, and under it the form for an appeal."""
    text, error = request.POST.get("text", ""), None
    if request.method == "POST":
        try:
            return redirect(caller.address("case", calls.appeal(case, by=caller.actor, text=text).number))
        except Refused as refusal:
            error = refusal
    return render(request, "referee/case.html", {**report_of(case, caller), "error": error, "text": text})


def _panel(request: HttpRequest, caller: Caller, **extra: object) -> HttpResponse:
    return render(request, "referee/call_panel.html", {**players_panel(caller), **extra})
