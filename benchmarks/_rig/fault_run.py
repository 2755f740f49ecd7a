"""Playing through faults, and looking for damage afterwards. Import after Django is set up."""

import asyncio
import json
import random
import subprocess
import sys
from collections import Counter
from contextlib import suppress
from typing import Any

from django.db import Error, close_old_connections, connection, transaction

from accounts.actors import SYSTEM
from benchmarks._rig.players import Player
from benchmarks._rig.site import Site
from benchmarks._rig.tournaments import live_tables, signed_in_people, tournament_of
from games.engine.rules import make_rules
from games.flow.settings import TableSettings
from games.models import Event, Match
from games.selectors import LIVE
from games.services.matches import create_match
from tournaments.models import Tournament
from tournaments.selectors.standings import standings_of
from tournaments.services.draws import draw_round
from tournaments.services.rounds import start_round

_TABLES = 4
_FAST_SETTINGS = TableSettings(max_hands=3, bot_seconds=0, between_hands_seconds=1)
_SECONDS_TO_FINISH = 240


class _Hall:
    """Sixteen people who play one short tournament after another, and bots that Celery moves."""

    def __init__(self, site: Site) -> None:
        self.site = site
        self.players: list[Player] = []
        self.keeps_going = True
        self._sessions = signed_in_people(4 * _TABLES)
        self._playing: dict[str, list[asyncio.Task[None]]] = {}

    async def run(self) -> None:
        while True:
            # The database may be the process that is down.
            with suppress(Error):
                if not await asyncio.to_thread(self._keep_a_tournament_going):
                    break
                self._seat(await asyncio.to_thread(self._live_tables))
            await asyncio.sleep(0.3)
        await asyncio.gather(*(task for tasks in self._playing.values() for task in tasks))

    def _keep_a_tournament_going(self) -> bool:
        try:
            unfinished = Tournament.objects.exclude(status=Tournament.Status.FINISHED)
            if self.keeps_going and not unfinished.exists():
                with transaction.atomic():
                    tournament = tournament_of(
                        list(self._sessions), round_count=2, match_hands=1, break_seconds=0
                    )
                    start_round(draw_round(tournament, by=SYSTEM), by=SYSTEM)
            bots_in_play = Match.objects.filter(host="casual", status__in=LIVE)
            if self.keeps_going and not bots_in_play.exists():
                create_match(["basic"] * 4, make_rules(), _FAST_SETTINGS, host="casual")
            return unfinished.exists() or bots_in_play.exists()
        finally:
            close_old_connections()

    def _live_tables(self) -> Any:
        try:
            return live_tables(self._sessions)
        finally:
            close_old_connections()

    def _seat(self, tables: Any) -> None:
        for key in tables.keys() - self._playing.keys():
            ports = self.site.ports
            players = [
                Player(seat, ports[n % 2 :] + ports[: n % 2], _move) for n, seat in enumerate(tables[key])
            ]
            self.players += players
            self._playing[key] = [asyncio.create_task(player.run()) for player in players]


def _move(player: Player, frame: Any) -> None:
    if command := player.next_command():
        player.send(command)


async def play_through_faults(
    site: Site, faults: int, rng: random.Random
) -> tuple[list[Player], Counter[str]]:
    hall = await asyncio.to_thread(_Hall, site)
    playing = asyncio.create_task(hall.run())
    killed: Counter[str] = Counter()
    # Each process in turn, in a random order, so that a short run still reaches them all.
    while killed.total() < faults and not playing.done():
        for name in rng.sample(sorted(site.processes), min(len(site.processes), faults - killed.total())):
            await asyncio.sleep(rng.uniform(0.5, 3))
            site.processes[name].kill()
            killed[name] += 1
            await asyncio.sleep(rng.uniform(0, 1.5))
            await asyncio.to_thread(site.processes[name].start)
            await asyncio.to_thread(site.wait_until_ready)
    hall.keeps_going = False
    await asyncio.wait([playing], timeout=_SECONDS_TO_FINISH)
    if playing.done():
        playing.result()
    return hall.players, killed


def faults_in_the_store(players: list[Player]) -> list[str]:
    if connection.vendor == "postgresql":
        # This process's own connections died with the database.
        connection.close()
        connection.close_pool()  # type: ignore[attr-defined]
    found = [
        f"table {match.key} is stuck: {match.summary}" for match in Match.objects.filter(status__in=LIVE)
    ]
    for player in players:
        key, person, _ = player.seating
        events = Event.objects.filter(match__key=key, command__startswith=person)
        stored = sorted(events.values_list("number", "command"))
        if stored != sorted((seq, f"{person}:{command['id']}") for command, seq in player.acknowledged):
            found.append(f"table {key}: what {person} had acknowledged is not what is stored")
        cards = {event.number: json.loads(event.body)["data"].get("cards") for event in events}
        for command, seq in player.acknowledged:
            if cards.get(seq) and sorted(cards[seq]) != sorted(command.get("cards", ())):
                found.append(f"table {key}: event {seq} holds other cards than were played")
    for tournament in Tournament.objects.all():
        counted = {row.wins + row.draws + row.losses for row in standings_of(tournament).rows}
        if tournament.status != Tournament.Status.FINISHED or counted != {tournament.round_count}:
            found.append(f"{tournament.slug} is {tournament.status}, with {counted} matches for an entry")
    verified = subprocess.run(
        [sys.executable, "-m", "config", "verify"], capture_output=True, text=True, check=False
    )
    return found + ([verified.stdout + verified.stderr] if verified.returncode else [])
