import json
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.bots import BOT_NAMES, make_bot
from games.bots.arena import play_boards, tally

_BOARDS_A_REPORT = 200


class Command(BaseCommand):
    help = "Plays two bots against each other, each board from both sides, and prints the totals as JSON."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("a", choices=BOT_NAMES, help="the first bot")
        parser.add_argument("b", choices=BOT_NAMES, help="the second bot")
        parser.add_argument("--boards", type=int, required=True, help="how many deals; each is played twice")
        parser.add_argument("--seed", type=int, default=0, help="the same seed gives the same result")

    def handle(self, *args: Any, a: str, b: str, boards: int, seed: int, **options: Any) -> None:
        if boards < 1:
            raise CommandError(f"--boards must be 1 or more, not {boards}")
        played = []
        for board in play_boards(make_bot(a, 2 * seed), make_bot(b, 2 * seed + 1), boards, seed):
            played.append(board)
            if len(played) % _BOARDS_A_REPORT == 0:
                self._tell(f"{len(played)} of {boards} boards")
        hands, firsts, levels, (low, high) = tally(played)
        self.stdout.write(json.dumps({"hands": hands, "firsts": firsts, "levels": levels}))
        self._tell(
            f"{a} came first in {firsts[0] / hands:.1%} of hands (95% interval {low:.1%} to {high:.1%})"
        )

    def _tell(self, news: str) -> None:
        self.stderr.write(news, style_func=str)  # not in the red of an error
