"""Asks the `strong` bot in other processes. Each use has its own pool, so that hints never delay a move."""

from collections.abc import Sequence
from concurrent.futures import Future
from functools import partial

from core.subprocesses import SubprocessPool
from games.bots.strong_moves import strong_move, strong_moves
from games.engine.commands import Move
from games.engine.views import SeatView

_for_moves = SubprocessPool(processes=2, timeout=10)
_for_hints = SubprocessPool(processes=1, timeout=10)
_for_reviews = SubprocessPool(processes=1, timeout=30)


def ask_for_move(view: SeatView) -> Future[Move]:
    return _for_moves.submit(partial(strong_move, view))


def ask_for_hint(view: SeatView) -> Future[Move]:
    return _for_hints.submit(partial(strong_move, view))


def ask_for_review(views: Sequence[SeatView]) -> Future[list[Move]]:
    return _for_reviews.submit(partial(strong_moves, views))
