from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from accounts.views.shortcuts import person_of, refusal_as_message
from games.casual.models import Room
from games.remote import selectors, services
from games.remote.forms import SeatForm

_needs_a_name = login_required(login_url="accounts:guest")


@require_safe
@never_cache
@_needs_a_name
def bots(request: HttpRequest) -> HttpResponse:
    user = person_of(request)
    context = {
        "whereabouts": selectors.locations_of(selectors.bots_of(user)),
        "rooms": selectors.rooms_for_bots(user),
    }
    return render(request, "remote/bots.html", context)


def _action(act: Callable[..., None]) -> Callable[..., HttpResponse]:
    @require_POST
    @_needs_a_name
    @wraps(act)
    def view(request: HttpRequest, **arguments: Any) -> HttpResponse:
        with refusal_as_message(request):
            act(request, request.user, **arguments)
        return redirect("remote:bots")

    return view


@_action
def create(request: HttpRequest, user: User) -> None:
    services.create_bot(user)


@_action
def open_table(request: HttpRequest, user: User) -> None:
    services.open_table(user)


@_action
def change(request: HttpRequest, user: User, pk: int) -> None:
    bot = get_object_or_404(selectors.bots_of(user), pk=pk)
    if "renew" in request.POST:
        services.renew(bot)
        return
    services.unseat_bot(bot)
    if "revoke" in request.POST:
        services.revoke(bot)


@_action
def seat(request: HttpRequest, user: User, key: str) -> None:
    room, form = get_object_or_404(Room, match__key=key), SeatForm(user, request.POST)
    if not form.is_valid():
        raise BadRequest("There is no such seat or bot.")
    services.seat_bot(form.cleaned_data["bot"], room, form.cleaned_data["seat"], by=user)
