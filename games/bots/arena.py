"""Plays bots against each other, each board from both sides so that the cards favour neither."""

import hashlib
import math
import statistics
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.bots.base import Bot
from games.engine.cards import LEVELS
from games.engine.events import HandEvent
from games.engine.hand import apply, decide, open_hand, replay
from games.engine.match import hand_points
from games.engine.rules import Rules
from games.engine.seats import side_of
from games.engine.shuffle import deal
from games.engine.views import seat_view

_Z_95 = 1.96


class Outcome(NamedTuple):
    winner: int  # 0 for the first bot, 1 for the second
    levels: int


class Tally(NamedTuple):
    hands: int
    firsts: tuple[int, int]
    levels: tuple[int, int]
    interval: tuple[float, float]  # 95% bounds on the first bot's share of first places


def open_board(seed: int, number: int) -> list[HandEvent]:
    """A hand with no tribute, the same for the same seed and number. Boards take the levels in turn."""
    level = LEVELS[number % len(LEVELS)]
    holdings, shown_card, leader = deal(hashlib.sha256(f"{seed}/{number}".encode()).hexdigest(), (), level)
    return open_hand(Rules(), level, holdings, leader=leader, shown_card=shown_card)


def play_hand(opening: Sequence[HandEvent], bots: Sequence[Bot]) -> list[HandEvent]:
    """All the events of a hand that the bots, one a seat, play to its end."""
    events, state = list(opening), replay(opening)
    while state.awaited:
        seat = state.awaited[0]
        for event in decide(state, bots[seat].choose(seat_view(state, seat))):
            events.append(event)
            state = apply(state, event)
    return events


def play_boards(first: Bot, second: Bot, boards: int, seed: int) -> Iterator[tuple[Outcome, Outcome]]:
    for number in range(boards):
        opening = open_board(seed, number)
        there = replay(play_hand(opening, [first, second] * 2)).order
        back = replay(play_hand(opening, [second, first] * 2)).order
        yield Outcome(side_of(there[0]), hand_points(there)), Outcome(1 - side_of(back[0]), hand_points(back))


def tally(boards: Sequence[tuple[Outcome, Outcome]]) -> Tally:
    firsts, levels = [0, 0], [0, 0]
    for board in boards:
        for winner, gain in board:
            firsts[winner] += 1
            levels[winner] += gain
    shares = [sum(outcome.winner == 0 for outcome in board) / 2 for board in boards]
    return Tally(2 * len(boards), (firsts[0], firsts[1]), (levels[0], levels[1]), _interval(shares))


def _interval(shares: Sequence[float]) -> tuple[float, float]:
    """Wilson's interval. A board's hands share their cards, so the boards' spread sets the sample size."""
    share, spread = statistics.fmean(shares), statistics.pvariance(shares)
    size = len(shares) * (share * (1 - share) / spread if spread else 1)
    weight = _Z_95**2 / size
    middle = (share + weight / 2) / (1 + weight)
    margin = math.sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)
    return max(0.0, middle - margin), min(1.0, middle + margin)
