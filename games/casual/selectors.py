from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.actors import Visitor
from accounts.models import User
from games import store
from games.casual.forms import RoomForm
from games.casual.models import Room
from games.models import Seat
from games.players import PlayerCard, describe_players
from games.selectors import LIVE
from games.wording import SEAT_NAMES


class SeatRow(NamedTuple):
    seat: int
    name: str
    player: PlayerCard | None


def open_rooms_of(user: User) -> QuerySet[Room]:
    """Those that the person opened or sits in."""
    mine = Q(owner=user) | Q(match__in=Seat.objects.filter(user=user).values("match"))
    others = Seat.objects.filter(match=OuterRef("match"), user__isnull=False).exclude(user=user)
    rooms = Room.objects.filter(mine, match__status__in=LIVE).annotate(has_others=Exists(others))
    return rooms.select_related("match").order_by("-pk")


def room_before(room: Room, visitor: Visitor) -> Room | None:
    """The room that this one follows, if the visitor sat there and so has a seat kept here."""
    if not isinstance(visitor, User):
        return None
    return Room.objects.filter(next_room=room, match__seats__user=visitor).select_related("match").first()


def seat_rows_of(room: Room, *, real_names: bool) -> list[SeatRow]:
    players = store.load(room.match_id).players
    cards = describe_players(players, real_names=real_names)
    return [
        SeatRow(seat, str(SEAT_NAMES[seat]), cards.get(player or "")) for seat, player in enumerate(players)
    ]


def rules_summary_of(room: Room) -> list[tuple[str, str]]:
    """The table's limits and every rule, in the words of the form, for a guest to read before sitting."""
    state = store.load(room.match_id)
    settings = state.settings
    values = RoomForm.initial_for("", state.rules.as_dict()) | {
        "max_hands": settings.max_hands,
        "minutes": settings.time_limit and settings.time_limit // 60,
        "turn_seconds": round(settings.turn_seconds),
    }
    return [
        (str(field.label), str(dict(getattr(field, "choices", ())).get(values[name], values[name])))
        for name, field in RoomForm.base_fields.items()
        if values.get(name)
    ]
