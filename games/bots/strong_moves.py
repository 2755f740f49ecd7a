"""What `strong` would do. Moves, hints and reviews share a seed, so a review agrees with a hint."""

from collections.abc import Sequence

from games.bots.strong.bot import StrongBot
from games.engine.commands import Move
from games.engine.views import SeatView


def strong_move(view: SeatView) -> Move:
    return StrongBot(seed=0).choose(view)


def strong_moves(views: Sequence[SeatView]) -> list[Move]:
    return [strong_move(view) for view in views]
