import json
from argparse import ArgumentParser
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.bots import BOT_NAMES, arena, make_bot
from games.remote.protocol import contest
from games.remote.protocol.loopback import BotConnection, listening

_REMOTE = "remote"
_BOARDS_A_REPORT = 200
_LONGEST_TURN = 3600


class Command(BaseCommand):
    help = "Plays two bots against each other, each board from both sides, and prints the totals as JSON."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        names = (*BOT_NAMES, _REMOTE)
        parser.add_argument("a", choices=names, help="the first bot; remote waits for two outside bots")
        parser.add_argument("b", choices=names, help="the second bot")
        parser.add_argument("--boards", type=int, required=True, help="how many deals; each is played twice")
        parser.add_argument("--seed", type=int, default=0, help="the same seed gives the same result")
        parser.add_argument("--seconds", type=float, default=20, help="an outside bot's time for a move")
        parser.add_argument("--port", type=int, default=0, help="where outside bots connect; any free one")

    def handle(self, *args: Any, a: str, b: str, boards: int, seed: int, **options: Any) -> None:
        if boards < 1:
            raise CommandError(f"--boards must be 1 or more, not {boards}")
        if _REMOTE in (a, b):
            self._play_outside_bots((a, b), boards, seed, options["seconds"], options["port"])
        else:
            first, second = make_bot(a, 2 * seed), make_bot(b, 2 * seed + 1)
            self._report(a, arena.play_boards(first, second, boards, seed), boards)

    def _play_outside_bots(
        self, names: Sequence[str], boards: int, seed: int, seconds: float, port: int
    ) -> None:
        if not 0 < seconds <= _LONGEST_TURN:
            raise CommandError(f"--seconds must be above 0 and at most {_LONGEST_TURN}, not {seconds}")
        first, second = (_side(name, 2 * seed + index, seconds) for index, name in enumerate(names))
        labelled = zip(("a1", "a2", "b1", "b2"), (*first, *second), strict=True)
        connections = {label: player for label, player in labelled if isinstance(player, BotConnection)}
        with ExitStack() as stack:
            try:
                addresses = stack.enter_context(listening(list(connections.values()), port))
            except (OSError, OverflowError) as error:
                raise CommandError(f"Cannot listen on port {port}: {error}") from error
            self._tell("Waiting for a bot at each of these addresses:")
            for label, address in zip(connections, addresses, strict=True):
                self._tell(f"{label} {address}")
            try:
                for connection in connections.values():
                    connection.wait_for_bot()
                self._report(names[0], contest.play_boards(first, second, boards, seed), boards)
            except KeyboardInterrupt:
                raise CommandError("Stopped before the last board.") from None
        for label, connection in connections.items():
            if connection.timeouts:
                self._tell(f"{label} gave no usable answer in time for {connection.timeouts} of its moves")

    def _report(self, name: str, playing: Iterable[tuple[arena.Outcome, arena.Outcome]], boards: int) -> None:
        played = []
        for board in playing:
            played.append(board)
            if len(played) % _BOARDS_A_REPORT == 0:
                self._tell(f"{len(played)} of {boards} boards")
        hands, firsts, levels, (low, high) = arena.tally(played)
        self.stdout.write(json.dumps({"hands": hands, "firsts": firsts, "levels": levels}))
        self._tell(
            f"{name} came first in {firsts[0] / hands:.1%} of hands (95% interval {low:.1%} to {high:.1%})"
        )

    def _tell(self, news: str) -> None:
        self.stderr.write(news, style_func=str)  # not in the red of an error


def _side(name: str, seed: int, seconds: float) -> contest.Side:
    if name == _REMOTE:
        return BotConnection(seconds), BotConnection(seconds)
    bot = make_bot(name, seed)
    return bot, bot
