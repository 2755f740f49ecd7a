"""What the carrying out of one ruling has to hand."""

from dataclasses import dataclass
from typing import Any, TypeAlias

from django.utils.translation import gettext as _

from accounts.models import User
from core.errors import Refused
from games.flow.events import Ruled
from games.flow.state import MatchState
from games.players import player_id
from games.services import control
from tournaments.models import Entry, Pairing
from tournaments.referee.models import Case
from tournaments.referee.orders import Order

# The blanks of the ruling's sentence.
Detail: TypeAlias = dict[str, Any]


@dataclass(frozen=True)
class Sitting:
    """`pairing` and `table` are as they were before the ruling. `table` is None where the cards are real."""

    pairing: Pairing
    table: MatchState | None
    case: Case
    order: Order
    by: User

    def ruled(self, *, about: int | None = None, seat: int | None = None) -> Ruled:
        order = self.order
        return Ruled(order.key.hex, order.kind.value, player_id(self.by), about or self.case.event, seat)

    def note_in_stream(self) -> None:
        if self.pairing.match:
            control.note_ruling(self.pairing.match, self.ruled())

    @property
    def side(self) -> int:
        if self.order.sides not in ((0,), (1,)):
            raise incomplete()
        return self.order.sides[0]

    @property
    def seat(self) -> int:
        if self.order.seat is None or self.order.seat not in range(4):
            raise incomplete()
        return self.order.seat

    def entry(self, pk: int | None) -> tuple[Entry, Detail]:
        for side, entries in enumerate(self.pairing.sides):
            for entry in entries:
                if entry.pk == pk:
                    return entry, {"side": side, "number": entry.number}
        raise incomplete()


def incomplete() -> Refused:
    return Refused("incomplete", _("The ruling does not say enough about whom or what it concerns."))
