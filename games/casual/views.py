from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.models import User
from accounts.views.shortcuts import person_of, posted, refusal_as_message
from core.errors import Refused
from games.casual import codes, selectors, services
from games.casual.forms import JoinForm, RoomForm, SeatForm
from games.casual.models import Room
from games.selectors import may_open, seat_of
from games.services import seating

_GUEST = "accounts:guest"
_needs_a_name = login_required(login_url=_GUEST)


def _room_named_in(form: JoinForm, request: HttpRequest) -> Room | None:
    """With None, the form says why."""
    if form.is_valid():
        address = request.META.get("REMOTE_ADDR", "")
        try:
            return codes.find_room(form.cleaned_data["code"], request.user, address=address)
        except Refused as refusal:
            form.add_error("code", str(refusal))
    return None


def _valid_seat_form(request: HttpRequest) -> SeatForm:
    form = SeatForm(request.POST)
    if not form.is_valid():
        raise BadRequest("There is no such seat or bot.")
    return form


def _lobby_page(request: HttpRequest, form: JoinForm, status: int = 200) -> HttpResponse:
    rooms = selectors.open_rooms_of(request.user) if isinstance(request.user, User) else []
    return render(request, "casual/lobby.html", {"form": form, "rooms": rooms}, status=status)


@require_safe
@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    form = JoinForm(request.GET if "code" in request.GET else None)
    found = _room_named_in(form, request)
    return redirect(found) if found else _lobby_page(request, form)


@require_http_methods(["GET", "HEAD", "POST"])
@_needs_a_name
def new_room(request: HttpRequest) -> HttpResponse:
    form = RoomForm(posted(request))
    if form.is_valid():
        owner, watching = person_of(request), form.cleaned_data["allows_watching"]
        with refusal_as_message(request):
            return redirect(
                services.open_room(owner, form.rules(), form.settings(), allows_watching=watching).match
            )
    return render(request, "casual/new.html", {"form": form})


@require_http_methods(["GET", "HEAD", "POST"])
@_needs_a_name
def practise(request: HttpRequest) -> HttpResponse:
    """A newcomer arrives by GET, having just given a name; only a POST opens a table."""
    if request.method != "POST":
        return render(request, "casual/practise.html")
    bot = _valid_seat_form(request).cleaned_data["bot"] or services.DEFAULT_BOT
    try:
        return redirect(services.open_practice(person_of(request), bot).match)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("casual:lobby")


@require_safe
@never_cache
def room(request: HttpRequest, code: str) -> HttpResponse:
    form = JoinForm({"code": code})
    found = _room_named_in(form, request)
    if found is None:
        return _lobby_page(request, form, status=404)
    my_seat = seat_of(found.match, request.user)
    context = {
        "room": found,
        "my_seat": my_seat,
        "room_before": selectors.room_before(found, request.user) if my_seat is None else None,
        "chairs": selectors.seat_rows_of(found, real_names=my_seat is not None),
        "terms": selectors.rules_summary_of(found),
        "may_open": may_open(found.match, request.user),
        "form": SeatForm(),
    }
    return render(request, "casual/room.html", context)


_Change = Callable[[Room, User, int | None, str], str]


def _room_action(change: _Change) -> Callable[[HttpRequest, str], HttpResponse]:
    """Makes a view of a function that changes a room and says which page comes next."""

    @require_POST
    @wraps(change)
    def view(request: HttpRequest, key: str) -> HttpResponse:
        found = get_object_or_404(Room.objects.select_related("match"), match__key=key)
        if not isinstance(request.user, User):
            return redirect_to_login(found.get_absolute_url(), _GUEST)
        form = _valid_seat_form(request)
        seat, bot = form.cleaned_data["seat"], form.cleaned_data["bot"] or services.DEFAULT_BOT
        try:
            return redirect(change(found, request.user, seat, bot))
        except Refused as refusal:
            messages.error(request, str(refusal))
            return redirect(found)

    return view


@_room_action
def sit(room: Room, user: User, seat: int | None, bot: str) -> str:
    seating.sit(room.match, user, seat)
    return room.match.get_absolute_url()


@_room_action
def add_bots(room: Room, user: User, seat: int | None, bot: str) -> str:
    services.add_bots(room, user, bot, seat)
    return room.match.get_absolute_url() if seat is None else room.get_absolute_url()


@_room_action
def remove_bot(room: Room, user: User, seat: int | None, bot: str) -> str:
    if seat is None:
        raise Refused("no_such_seat", _("Say which bot should leave."))
    services.remove_bot(room, user, seat)
    return room.get_absolute_url()


@_room_action
def close(room: Room, user: User, seat: int | None, bot: str) -> str:
    services.close_room(room, user)
    return reverse("casual:lobby")


@_room_action
def play_again(room: Room, user: User, seat: int | None, bot: str) -> str:
    return services.play_again(room, user).match.get_absolute_url()
