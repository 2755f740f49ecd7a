"""How often each bot comes first against the one below it, and how long `strong` thinks.

Nothing was tuned on this seed. Forced passes count as decisions.
"""

import statistics
import sys
import time

from games.bots import make_bot
from games.bots.arena import play_boards, tally
from games.engine.commands import Move
from games.engine.views import SeatView

BOARDS = 1000
SEED = 2027
MATCHUPS = [("basic", "random", 0.95), ("strong", "basic", 0.65)]
MAX_MS = 20


class TimedBot:
    def __init__(self, name: str) -> None:
        self._bot = make_bot(name, 2 * SEED)
        self.milliseconds: list[float] = []

    def choose(self, view: SeatView) -> Move:
        started = time.process_time()
        move = self._bot.choose(view)
        self.milliseconds.append(1000 * (time.process_time() - started))
        return move


def measure(name: str, opponent: str, target: float) -> bool:
    bot = TimedBot(name)
    hands, firsts, levels, (low, high) = tally(
        list(play_boards(bot, make_bot(opponent, 2 * SEED + 1), BOARDS, SEED))
    )
    share, times = firsts[0] / hands, bot.milliseconds
    mean, slow = statistics.fmean(times), statistics.quantiles(times, n=100)[-1]
    print(
        f"{name} against {opponent}: first in {share:.1%} of {hands:,} hands (95% interval {low:.1%} to "
        f"{high:.1%}), levels {levels[0]:,} to {levels[1]:,}; target {target:.0%} or more"
    )
    print(
        f"{name}: {mean:.2f} ms of CPU a decision (99th percentile {slow:.0f}, "
        f"longest {max(times):.0f}, of {len(times):,}); target a mean of {MAX_MS} or less",
        flush=True,
    )
    return share >= target and mean <= MAX_MS


def main() -> int:
    held = [measure(*matchup) for matchup in MATCHUPS]
    return 0 if all(held) else 1


if __name__ == "__main__":
    sys.exit(main())
