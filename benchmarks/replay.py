"""Replays of a 15-hand match, from a SQLite database in a temporary folder."""

import os
import random
import tempfile
import time
from collections.abc import Callable
from functools import partial
from statistics import median
from typing import TYPE_CHECKING

import django

if TYPE_CHECKING:
    from games.models import Match

HANDS = 15
MATCH_TARGET_MS = 300
HAND_TARGET_MS = 10


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(GUANDAN_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="config.settings")
        os.environ.update(DATABASE_URL="", REDIS_URL="")
        django.setup()
        from django.db import connection

        match_ms, hand_ms = _measure()
        connection.close()
    print(f"replay, all of a {HANDS}-hand match: {match_ms:.0f} ms of CPU (target: under {MATCH_TARGET_MS})")
    print(f"replay, its slowest hand rebuilt: {hand_ms:.1f} ms of CPU (target: under {HAND_TARGET_MS})")
    return int(match_ms >= MATCH_TARGET_MS or hand_ms >= HAND_TARGET_MS)


def _finished_match() -> "Match":
    """Played by bots, with a host that shows a referee's view of it to anyone signed in."""
    from games.engine.rules import make_rules
    from games.flow.settings import TableSettings
    from games.hosts import PageFrame, register_host
    from games.replay.policies import Policy, ReplayPermissions, register_policy
    from games.services.clocks import play_out
    from games.services.matches import create_match

    class Host(Policy):
        def may_watch(self, match: "Match", visitor: object) -> bool:
            return False

        def page_frame(self, match: "Match", visitor: object) -> PageFrame:
            return PageFrame("Benchmark", "/")

        def permissions(self, match: "Match", visitor: object) -> ReplayPermissions:
            return ReplayPermissions(official=True)

    register_host("benchmark", Host())
    register_policy("benchmark", Host())
    generator = random.Random(1)

    def secrets() -> str:
        return f"{generator.getrandbits(256):064x}"

    rules, settings = make_rules(options={"fixed_level": "2"}), TableSettings(max_hands=HANDS)
    match = create_match(["basic"] * 4, rules, settings, host="benchmark", secrets=secrets)
    play_out(match, secrets)
    return match


def _measure() -> tuple[float, float]:
    """The list of hands and every hand's page, one after another; and one hand without its page."""
    from django.test import Client
    from django.urls import reverse

    from accounts.models import User
    from core.database import prepare_database
    from games.replay.hands import load_hand
    from games.replay.timeline import steps_of

    prepare_database()
    match, user = _finished_match(), User.objects.create_user("referee")
    client, deals = Client(), range(1, HANDS + 1)
    client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
    pages = [reverse("replay:match", args=[match.key])]
    pages += [reverse("replay:hand", args=[match.key, deal]) for deal in deals]

    def open_pages() -> None:
        if any(client.get(page).status_code != 200 for page in pages):
            raise RuntimeError("a replay's page did not open")

    def rebuild(deal: int) -> None:
        steps_of(load_hand(match, deal))

    return _milliseconds(open_pages), max(_milliseconds(partial(rebuild, deal)) for deal in deals)


def _milliseconds(work: Callable[[], None]) -> float:
    times = []
    for _ in range(7):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return 1000 * median(times)


if __name__ == "__main__":
    raise SystemExit(main())
