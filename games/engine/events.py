"""What happens in a hand.

These are stored for ever under their class and field names, so a field is never renamed or given a new
meaning. Each event states its own consequences, so that replaying it needs no rule.
"""

from dataclasses import dataclass
from functools import cache
from typing import Any, TypeAlias

from games.engine.combinations import Reading

_reading = cache(Reading)

# Who gave, who received, and the card.
Transfer: TypeAlias = tuple[int, int, str]


@dataclass(frozen=True, slots=True)
class HandDealt:
    """A hand opens either with a ``leader`` or with ``payers`` who owe tribute for ``previous_order``."""

    rules_version: int
    options: dict[str, Any]
    level: str
    holdings: tuple[tuple[str, ...], ...]
    leader: int | None
    shown_card: str | None
    previous_order: tuple[int, ...] | None
    payers: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class TributeRefused:
    holders: tuple[int, ...]  # the seat of each of the two big jokers
    leader: int


@dataclass(frozen=True, slots=True)
class TributePaid:
    seat: int
    card: str


@dataclass(frozen=True, slots=True)
class TributesDelivered:
    """Each receiver now owes a card back, after which ``leader`` leads."""

    transfers: tuple[Transfer, ...]
    leader: int


@dataclass(frozen=True, slots=True)
class CardReturned:
    seat: int
    card: str


@dataclass(frozen=True, slots=True)
class ReturnsDelivered:
    transfers: tuple[Transfer, ...]


@dataclass(frozen=True, slots=True)
class CardsPlayed:
    seat: int
    cards: tuple[str, ...]
    kind: str
    rank: str
    went_out: bool
    next_seat: int | None  # None when the trick or the hand ends with this

    @property
    def reading(self) -> Reading:
        return _reading(self.kind, self.rank, len(self.cards))


@dataclass(frozen=True, slots=True)
class Passed:
    seat: int
    next_seat: int | None  # None when the trick ends with this


@dataclass(frozen=True, slots=True)
class TrickEnded:
    leader: int
    partner_lead: bool


@dataclass(frozen=True, slots=True)
class HandEnded:
    order: tuple[int, ...]  # all four seats, or two when a double down ends the hand


HandEvent: TypeAlias = (
    HandDealt
    | TributeRefused
    | TributePaid
    | TributesDelivered
    | CardReturned
    | ReturnsDelivered
    | CardsPlayed
    | Passed
    | TrickEnded
    | HandEnded
)
