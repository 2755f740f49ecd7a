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
from tournaments.referee.requests import RulingRequest

# The blanks of the ruling's sentence.
Detail: TypeAlias = dict[str, Any]


@dataclass(frozen=True)
class RulingContext:
    """`pairing` and `state` are as they were before the ruling. `state` is None where the cards are real."""

    pairing: Pairing
    state: MatchState | None
    case: Case
    request: RulingRequest
    by: User

    def ruled(self, *, about: int | None = None, seat: int | None = None) -> Ruled:
        request = self.request
        return Ruled(request.key.hex, request.kind.value, player_id(self.by), about or self.case.event, seat)

    def note_in_stream(self) -> None:
        if self.pairing.match:
            control.note_ruling(self.pairing.match, self.ruled())

    @property
    def side(self) -> int:
        if self.request.sides not in ((0,), (1,)):
            raise incomplete()
        return self.request.sides[0]

    @property
    def seat(self) -> int:
        if self.request.seat is None or self.request.seat not in range(4):
            raise incomplete()
        return self.request.seat

    def entry(self, pk: int | None) -> tuple[Entry, Detail]:
        for side, entries in enumerate(self.pairing.sides):
            for entry in entries:
                if entry.pk == pk:
                    return entry, {"side": side, "number": entry.number}
        raise incomplete()


def incomplete() -> Refused:
    return Refused("incomplete", _("The ruling does not say enough about whom or what it concerns."))
