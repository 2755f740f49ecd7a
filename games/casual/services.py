"""Opening casual tables, seating bots at them, and playing again."""

import secrets
from collections.abc import Sequence
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from core.errors import Refused
from core.realtime.live import refresh_pages
from games import store
from games.casual import host
from games.casual.models import CODE_LENGTH, Room
from games.casual.signals import played_again
from games.engine.rules import Rules
from games.engine.seats import SEATS
from games.flow.seating import substitute
from games.flow.settings import TableSettings
from games.models import Match
from games.players import Player, player_id
from games.selectors import LIVE, seat_of
from games.services import control, seating
from games.services.matches import create_match, lock_matches

MAX_OPEN_ROOMS = 5
DEFAULT_BOT = "basic"
_CODE_KEPT = timedelta(days=2)
_CODE_ATTEMPTS = 20
# On a slow line a second tap can come long after the first.
_SECOND_TAP = timedelta(minutes=2)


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
    return _open(owner, [owner, None, None, None], rules, settings, allows_watching)


def open_practice(owner: User, bot: str = DEFAULT_BOT) -> Room:
    """Nobody is kept waiting here, so the clock is generous."""
    return _open(owner, [owner, *[bot] * 3], Rules(), table_settings(turn_seconds=90), True)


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
    state = store.load(room.match_id)
    if state.status != "waiting" and state.people != [state.seat_of(player_id(user))]:
        raise Refused("started", _("Other people are playing at this table, so it cannot be closed."))
    control.cancel(room.match)


@transaction.atomic
def play_again(room: Room, user: User) -> Room:
    """The first to ask opens the next match, with the same rules and bots. The others keep their seats."""
    seat = _require_seat(room, user)
    previous, room = room, _latest_locked(room)
    state = store.load(room.match_id)
    if not state.is_over:
        if seat_of(room.match, user) is None:
            is_next = Room.objects.filter(pk=previous.pk, next_room=room).exists()
            _rejoin(room, user, seat, may_replace_bot=is_next)
        return room
    players: list[Player | None] = [chair.bot for chair in state.seats]
    players[seat] = user
    code, room.code = room.code, None
    room.save(update_fields=["code"])
    room.next_room = _create(user, players, state.rules, state.settings, room.allows_watching, code)
    room.save(update_fields=["next_room"])
    played_again.send(Room, previous=room, room=room.next_room)
    refresh_pages(f"room.{room.match.key}")
    return room.next_room


def _rejoin(room: Room, user: User, seat: int, *, may_replace_bot: bool) -> None:
    """A bot only keeps a friend's seat warm, even once play has begun."""
    with store.appending(room.match_id) as pending:
        seats = pending.state.seats
        free = [index for index in SEATS if not seats[index].player or (may_replace_bot and seats[index].bot)]
        if not free:
            raise Refused("table_full", _("The next match has no seat left."))
        best = min(free, key=lambda index: (index != seat, seats[index].player is not None))
        substitute(pending, best, player_id(user))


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
def _open(
    owner: User,
    players: Sequence[Player | None],
    rules: Rules,
    settings: TableSettings,
    allows_watching: bool,
) -> Room:
    """A request that is repeated gets the room that it has just opened, if that is untouched."""
    _lock_owner(owner)
    wanted = ([None if player is None else player_id(player) for player in players], rules, settings)
    for room in Room.objects.filter(
        owner=owner,
        allows_watching=allows_watching,
        match__status=Match.Status.WAITING,
        match__created_at__gt=timezone.now() - _SECOND_TAP,
    ):
        state = store.load(room.match_id)
        if (state.players, state.rules, state.settings) == wanted:
            return room
    return _create(owner, players, rules, settings, allows_watching)


def _lock_owner(owner: User) -> None:
    """So that two concurrent requests cannot both open a room, or both pass the limit."""
    User.objects.select_for_update(no_key=True).get(pk=owner.pk)


def _create(
    owner: User,
    players: Sequence[Player | None],
    rules: Rules,
    settings: TableSettings,
    allows_watching: bool,
    code: str | None = None,
) -> Room:
    _lock_owner(owner)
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
