"""What a seat can ask to do."""

from dataclasses import dataclass
from typing import TypeAlias

from games.engine.cards import Card, Cards


@dataclass(frozen=True, slots=True)
class PlayCards:
    seat: int
    cards: Cards
    reading: str | None = None  # such as "straight 7"; needed only when several are legal


@dataclass(frozen=True, slots=True)
class Pass:
    seat: int


@dataclass(frozen=True, slots=True)
class PayTribute:
    seat: int
    card: Card


@dataclass(frozen=True, slots=True)
class ReturnCard:
    seat: int
    card: Card


Move: TypeAlias = PlayCards | Pass | PayTribute | ReturnCard
