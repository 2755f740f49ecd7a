"""A table's score page. Its token is all the permission that a phone needs."""

import re
import secrets
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from core.errors import Refused
from core.realtime.live import is_refresh
from tournaments.models import Pairing, Tournament
from tournaments.scorekeeping import services
from tournaments.scorekeeping.forms import FinalScoreForm, StepForm
from tournaments.scorekeeping.page import SheetPage
from tournaments.scorekeeping.selectors import Phone, card_signature, pairing_at, slip_path
from tournaments.selectors.pairings import pairing_by_token

_DEVICE_COOKIE = "scorekeeping_device"
_DEVICE_SECONDS = 30 * 24 * 3600
# The phone keeps a step that was overtaken, and asks what to do with it. A mistake goes back to its form.
_OVERTAKEN, _MISTAKE = 409, 422
_View = Callable[..., HttpResponse]


def _at_table(view: _View) -> _View:
    """Gives the view the token's pairing and the phone. The cookie outlives signing in and out."""

    @wraps(view)
    def at_table(request: HttpRequest, token: str, **kwargs: Any) -> HttpResponse:
        pairing = pairing_by_token(token)
        if pairing is None or pairing.table is None:
            return render(request, "scorekeeping/gone.html", status=404)
        device = request.COOKIES.get(_DEVICE_COOKIE, "")
        if not re.fullmatch("[0-9a-f]{32}", device):
            device = secrets.token_hex(16)
        address = salted_hmac("scorekeeping", request.META.get("REMOTE_ADDR", ""), algorithm="sha256")
        phone = Phone(device, request.user if isinstance(request.user, User) else None, address.hexdigest())
        with timezone.override(pairing.round.tournament.zone):
            response = view(request, pairing, phone, **kwargs)
        response.set_cookie(_DEVICE_COOKIE, device, max_age=_DEVICE_SECONDS, httponly=True, samesite="Lax")
        return response

    return never_cache(at_table)


@require_safe
@_at_table
def table(request: HttpRequest, pairing: Pairing, phone: Phone) -> HttpResponse:
    if pairing.match:
        return redirect(pairing.match)
    page = SheetPage(pairing, phone)
    context: dict[str, Any] = {"page": page, "pairing": pairing, "tournament": page.tournament}
    if not is_refresh(request):
        context["final_form"] = _final_form(page, None)
    return render(request, "scorekeeping/table.html", context)


@require_POST
@_at_table
def step(request: HttpRequest, pairing: Pairing, phone: Phone, name: str) -> HttpResponse:
    form = StepForm(request.POST)
    if not form.is_valid():
        raise BadRequest("The page sent something that is not a step.")
    try:
        _take_step(name, pairing, phone, **form.cleaned_data)
    except Refused as refusal:
        return _refuse(request, pairing, str(refusal), _OVERTAKEN)
    return redirect(slip_path(pairing))


@_at_table
def final_score(request: HttpRequest, pairing: Pairing, phone: Phone) -> HttpResponse:
    """Its form is on the table's page, which a phone has even when the Wi-Fi has gone."""
    if request.method != "POST":
        return redirect(slip_path(pairing))
    form = _final_form(SheetPage(pairing, phone), request.POST)
    if not form.is_valid():
        return _refuse(request, pairing, _("Give both scores, and say which side you are."), _MISTAKE)
    side, revision = form.cleaned_data["side"], form.cleaned_data["revision"]
    try:
        services.submit(pairing, side, phone, revision=revision, final=form.result())
    except Refused as refusal:
        is_overtaken = refusal.code in ("stale", "has_result")
        return _refuse(request, pairing, str(refusal), _OVERTAKEN if is_overtaken else _MISTAKE)
    return redirect(slip_path(pairing))


@require_safe
@never_cache
def card(request: HttpRequest, tournament_id: int, table: int, signature: str) -> HttpResponse:
    if not constant_time_compare(signature, card_signature(tournament_id, table)):
        return render(request, "scorekeeping/gone.html", status=404)
    tournament = get_object_or_404(Tournament, pk=tournament_id)
    if pairing := pairing_at(tournament, table):
        return redirect(slip_path(pairing))
    return render(request, "scorekeeping/empty_table.html", {"tournament": tournament, "table": table})


def _final_form(page: SheetPage, data: QueryDict | None) -> FinalScoreForm:
    return FinalScoreForm(
        data,
        page.tally.scheme,
        page.side_names,
        knockout=page.tally.settings.needs_winner,
        own_side=page.own_side,
        revision=page.sheet.revision,
    )


def _refuse(request: HttpRequest, pairing: Pairing, why: str, status: int) -> HttpResponse:
    if "X-Outbox" in request.headers:
        return HttpResponse(why, "text/plain; charset=utf-8", status=status)
    messages.warning(request, why)
    return redirect(slip_path(pairing))


def _take_step(
    name: str,
    pairing: Pairing,
    phone: Phone,
    *,
    revision: int,
    order: str,
    side: int | None,
    level: str,
    extra: bool,
) -> None:
    match name:
        case "hand":
            services.add_hand(pairing, order, revision=revision, extra=extra)
        case "undo":
            services.undo_hand(pairing, revision=revision)
        case "head-start":
            services.set_head_start(pairing, side, level, revision=revision)
        case "submit" if side is not None:
            services.submit(pairing, side, phone, revision=revision)
        case "take-back":
            services.take_back(pairing, phone, revision=revision)
        case "confirm":
            services.confirm(pairing, phone, revision=revision)
        case "dispute":
            services.dispute(pairing, revision=revision)
        case "accept":
            services.accept_slip(pairing, revision=revision, by=_signed_in(phone))
        case "hand-back":
            services.hand_back(pairing, revision=revision, by=_signed_in(phone))
        case _:
            raise Http404


def _signed_in(phone: Phone) -> User:
    if phone.user is None:
        raise PermissionDenied
    return phone.user
