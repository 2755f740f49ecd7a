"""What all bots have in common."""

from typing import Protocol

from games.engine.cards import Card
from games.engine.commands import Move, Pass, PayTribute, PlayCards, ReturnCard
from games.engine.plays import Play
from games.engine.state import Phase
from games.engine.views import SeatView


class Bot(Protocol):
    def choose(self, view: SeatView) -> Move:
        """A legal move, in any phase, for a seat that is awaited."""


def acting_seat(view: SeatView) -> int:
    if view.seat is None or view.seat not in view.awaited:
        raise ValueError("a bot moves only for a seat that is awaited")
    return view.seat


def give(seat: int, phase: Phase, card: Card) -> Move:
    """The tribute or the return, whichever is due."""
    return (PayTribute if phase == "tribute" else ReturnCard)(seat, card)


def play_or_pass(seat: int, play: Play | None) -> Move:
    return Pass(seat) if play is None else PlayCards(seat, play.cards, str(play.reading))
