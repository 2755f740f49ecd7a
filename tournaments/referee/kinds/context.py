"""What a kind of ruling is given: to say whether it is offered, and to apply itself."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

from django.utils.translation import gettext as _

from accounts.models import User
from core.errors import Refused
from games.flow.events import PauseCause, Ruled
from games.flow.state import MatchState
from games.players import player_id
from games.services import control
from tournaments.models import Entry, Pairing, Tournament
from tournaments.referee import selectors
from tournaments.referee.models import Case, Ruling
from tournaments.referee.requests import RulingRequest
from tournaments.scorekeeping import clocks

# The values for the placeholders of the ruling's sentence.
Detail: TypeAlias = dict[str, Any]
# Of a revocation that finds nothing left to undo.
NO_EFFECT: Detail = {"variant": "no_effect"}


@dataclass(frozen=True)
class Situation:
    """A table as the referee finds it. `state` is None where the cards are real."""

    pairing: Pairing
    state: MatchState | None
    case: Case | None
    by: User | None = None

    @property
    def tournament(self) -> Tournament:
        return self.pairing.round.tournament

    @property
    def in_play(self) -> bool:
        return not self.pairing.is_void and self.pairing.result_id is None

    @property
    def entry_statuses(self) -> set[str]:
        return {entry.status for side in self.pairing.sides for entry in side}

    @property
    def case_has_rulings(self) -> bool:
        return self.case is not None and self.case.rulings.exists()

    @cached_property
    def pause_cause(self) -> PauseCause | None:
        if self.state is None:
            return "referee" if clocks.is_paused(self.pairing) else None
        return self.state.pause.cause if self.state.pause else None


@dataclass(frozen=True)
class RulingContext:
    """`pairing` and `state` are as they were before the ruling. `state` is None where the cards are real."""

    pairing: Pairing
    state: MatchState | None
    case: Case
    request: RulingRequest
    by: User

    def ruled(self, *, about: int | None = None, seat: int | None = None) -> Ruled:
        request, revokes = self.request, self.revoked.key.hex if self.revoked else ""
        about = about or self.case.event
        return Ruled(request.key.hex, request.kind, player_id(self.by), about, seat, revokes)

    @cached_property
    def revoked(self) -> Ruling | None:
        if self.request.kind != selectors.REVOKE:
            return None
        return selectors.rulings_at(self.pairing).filter(pk=self.request.revokes or 0).first()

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
