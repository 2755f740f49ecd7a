"""What `strong` would do, asked of other processes.

Moves, hints and reviews share a seed, so a review never disagrees with a hint that was followed. Each has
processes of its own, so that no number of hints or reviews can delay a move.
"""

from collections.abc import Sequence
from concurrent.futures import Future
from functools import partial

from games.bots.strong.bot import StrongBot
from games.bots.thinkers import Thinkers
from games.engine.commands import Move
from games.engine.views import SeatView

_for_moves = Thinkers(processes=2, most_seconds=10)
_for_hints = Thinkers(processes=1, most_seconds=10)
_for_reviews = Thinkers(processes=1, most_seconds=30)


def opinion(view: SeatView) -> Move:
    """Thinks here and now."""
    return StrongBot(seed=0).choose(view)


def ask_for_move(view: SeatView) -> Future[Move]:
    return _for_moves.ask(partial(opinion, view))


def ask_for_hint(view: SeatView) -> Future[Move]:
    return _for_hints.ask(partial(opinion, view))


def ask_for_review(views: Sequence[SeatView]) -> Future[list[Move]]:
    return _for_reviews.ask(partial(_opinions, views))


def _opinions(views: Sequence[SeatView]) -> list[Move]:
    return [opinion(view) for view in views]
