"""The `random` bot, a baseline for the others."""

import random

from games.bots.base import acting_seat, give, play_or_pass
from games.engine.commands import Move
from games.engine.plays import legal_plays
from games.engine.views import SeatView


class RandomBot:
    """Takes each legal play, and the pass where it is allowed, with the same chance."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)

    def choose(self, view: SeatView) -> Move:
        seat = acting_seat(view)
        if view.tribute_choices:
            return give(seat, view.phase, self._random.choice(view.tribute_choices))
        plays = legal_plays(view.holding, view.level, view.to_beat)
        return play_or_pass(seat, self._random.choice([*plays, None] if view.to_beat else [*plays]))
