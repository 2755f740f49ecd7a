"""Opening casual tables, seating bots at them, and playing again."""

import secrets
from collections.abc import Sequence
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from core.errors import Refused
from games import store
from games.casual import host
from games.casual.models import CODE_LENGTH, Room
from games.casual.signals import played_again
from games.engine.rules import Rules
from games.flow.settings import TableSettings
from games.models import Match
from games.players import Player
from games.selectors import LIVE, seat_of
from games.services import control, seating
from games.services.matches import create_match, lock_matches

MAX_OPEN_ROOMS = 5
DEFAULT_BOT = "basic"
_CODE_KEPT = timedelta(days=2)
_CODE_ATTEMPTS = 20


def table_settings(
    turn_seconds: int, max_hands: int | None = None, minutes: int | None = None
) -> TableSettings:
    return TableSettings(
        casual=True,
        max_hands=max_hands,
        time_limit=minutes and minutes * 60,
        turn_seconds=turn_seconds,
        tribute_seconds=turn_seconds,
        return_seconds=2 * turn_seconds,
        opening_lead_seconds=2 * turn_seconds,
    )


def open_room(owner: User, rules: Rules, settings: TableSettings, *, allows_watching: bool = True) -> Room:
    return _create(owner, [owner, None, None, None], rules, settings, allows_watching)


def open_practice(owner: User, bot: str = DEFAULT_BOT) -> Room:
    """Nobody is kept waiting here, so the clock is generous."""
    return _create(owner, [owner, *[bot] * 3], Rules(), table_settings(turn_seconds=90), True)


@transaction.atomic
def add_bots(room: Room, user: User, name: str, seat: int | None = None) -> None:
    """At that seat, or with None at every empty one."""
    lock_matches([room.match_id])
    _require_seat(room, user)
    empty = [index for index, player in enumerate(store.load(room.match_id).players) if player is None]
    for index in empty if seat is None else [seat]:
        seating.seat_bot(room.match, index, name)


def remove_bot(room: Room, user: User, seat: int) -> None:
    if user.pk != room.owner_id:
        _require_seat(room, user)
    # An outside bot is seated through its account, like a person.
    seated = User.objects.filter(seats__match=room.match_id, seats__index=seat)
    if outside_bot := seated.filter(outside_bot__isnull=False).first():
        seating.stand(room.match, outside_bot)
    else:
        seating.remove_bot(room.match, seat)


@transaction.atomic
def close_room(room: Room, user: User) -> None:
    if user.pk != room.owner_id:
        raise Refused("not_owner", _("Only the person who opened a table can close it."))
    lock_matches([room.match_id])
    if store.load(room.match_id).status != "waiting":
        raise Refused("started", _("Only a table that is still waiting can be closed."))
    control.cancel(room.match)


@transaction.atomic
def play_again(room: Room, user: User) -> Room:
    """The first to ask opens the next match, with the same rules and bots. Each keeps their seat if free."""
    seat = _require_seat(room, user)
    room = _latest_locked(room)
    state = store.load(room.match_id)
    if not state.is_over:
        if seat_of(room.match, user) is None:
            seating.sit(room.match, user, None if state.players[seat] else seat)
        return room
    players: list[Player | None] = [chair.bot for chair in state.seats]
    players[seat] = user
    code, room.code = room.code, None
    room.save(update_fields=["code"])
    room.next_room = _create(user, players, state.rules, state.settings, room.allows_watching, code)
    room.save(update_fields=["next_room"])
    played_again.send(Room, previous=room, room=room.next_room)
    return room.next_room


def _latest_locked(room: Room) -> Room:
    while True:
        lock_matches([room.match_id])
        room = Room.objects.get(pk=room.pk)
        if room.next_room is None:
            return room
        room = room.next_room


def _require_seat(room: Room, user: User) -> int:
    seat = seat_of(room.match, user)
    if seat is None:
        raise Refused("not_seated", _("Only someone with a seat at this table can do that."))
    return seat


@transaction.atomic
def _create(
    owner: User,
    players: Sequence[Player | None],
    rules: Rules,
    settings: TableSettings,
    allows_watching: bool,
    code: str | None = None,
) -> Room:
    # Locks the user, so that two concurrent requests cannot both pass the limit.
    User.objects.select_for_update(no_key=True).get(pk=owner.pk)
    if Room.objects.filter(owner=owner, match__status__in=LIVE).count() >= MAX_OPEN_ROOMS:
        message = _("You already have %(count)d tables open. Finish or close one first.")
        raise Refused("too_many_rooms", message % {"count": MAX_OPEN_ROOMS})
    match = create_match(players, rules, settings, host=host.NAME)
    for _attempt in range(_CODE_ATTEMPTS):
        try:
            with transaction.atomic():
                return Room.objects.create(
                    match=match, code=code or _draw_code(), owner=owner, allows_watching=allows_watching
                )
        except IntegrityError:
            continue
    raise Refused("no_code", _("No room code is free just now. Try again later."))


def _draw_code() -> str:
    """A random code, taken back from a long-finished room if one has it. A live room may have it too."""
    lowest = 10 ** (CODE_LENGTH - 1)
    code = str(lowest + secrets.randbelow(9 * lowest))
    old = Match.objects.exclude(status__in=LIVE).filter(created_at__lt=timezone.now() - _CODE_KEPT)
    Room.objects.filter(code=code, match__in=old).update(code=None)
    return code
