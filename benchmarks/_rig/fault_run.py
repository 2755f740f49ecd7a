"""Playing through faults, and looking for damage afterwards. Import after Django is set up."""

import asyncio
import itertools
import json
import random
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, TypeVar

from django.db import Error, close_old_connections, connection, transaction

from accounts.actors import SYSTEM
from benchmarks._rig.fault_kinds import Fault, faults_in_turn
from benchmarks._rig.players import Player
from benchmarks._rig.shifted_clock import ShiftedClock
from benchmarks._rig.site import Site, readiness
from benchmarks._rig.tournaments import live_tables, signed_in_people, tournament_of
from games import clock
from games.engine.rules import make_rules
from games.flow.settings import TableSettings
from games.models import ClockOrigin, Event, Match
from games.selectors import LIVE
from games.services.matches import create_match
from tournaments.models import Pairing, Tournament
from tournaments.selectors.standings import standings_of
from tournaments.services.draws import draw_round
from tournaments.services.rounds import schedule_round

_TABLES = 4
_T = TypeVar("_T")
_HOUR = 3600
_ROUND_MINUTES = 45
_LONG_AGO = datetime(2020, 1, 1, tzinfo=UTC)
# One such table keeps the clock workers busy, so that a fault finds one at work.
_STEADY_SETTINGS = TableSettings(max_hands=3, bot_seconds=0, between_hands_seconds=1)
# A new table has no grace period to sit out, so it shows at once whether the clocks act.
_PROBE_SETTINGS = TableSettings(max_hands=1, bot_seconds=0)
_SECONDS_TO_THINK = 0.05
_SECONDS_TO_RECOVER = 90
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
                        list(self._sessions),
                        round_count=2,
                        match_hands=1,
                        match_minutes=_ROUND_MINUTES,
                        break_seconds=0,
                    )
                    schedule_round(draw_round(tournament, by=SYSTEM), _LONG_AGO, by=SYSTEM)
            bots_in_play = Match.objects.filter(host="casual", status__in=LIVE)
            if self.keeps_going and not bots_in_play.exists():
                _bots_table(_STEADY_SETTINGS)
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
    """After a moment's thought. With none, play would take the CPU that a restart needs."""

    def move() -> None:
        if command := player.next_command():
            player.send(command)

    if player.next_command():
        asyncio.get_running_loop().call_later(_SECONDS_TO_THINK, move)


class FaultRun:
    """Deals faults one at a time. After each it waits until the clocks act again, and notes it if not."""

    def __init__(self, site: Site, time_of_day: ShiftedClock | None, rng: random.Random) -> None:
        self.dealt: list[Fault] = []
        self.found: list[str] = []
        self._site, self._time_of_day, self._rng = site, time_of_day, rng
        self._hall = _Hall(site)
        self.players = self._hall.players

    async def play_through(self, count: int, kinds: list[str]) -> None:
        playing = asyncio.create_task(self._hall.run())
        for fault in itertools.islice(faults_in_turn(kinds, self._site.processes, self._rng), count):
            if playing.done() or self.found:
                break
            await asyncio.sleep(self._rng.uniform(0, 0.5))
            self.dealt.append(fault)
            began = time.monotonic()
            try:
                await asyncio.to_thread(self._deal, fault)
            except (ChildProcessError, TimeoutError) as error:
                self.found.append(f"after fault {len(self.dealt)}, {fault}: {error}")
            print(
                f"{len(self.dealt)}. {fault.kind} {fault.part}: {time.monotonic() - began:.1f} s",
                file=sys.stderr,
            )
        self._hall.keeps_going = False
        await asyncio.wait([playing], timeout=0 if self.found else _SECONDS_TO_FINISH)
        if playing.done():
            playing.result()

    def _deal(self, fault: Fault) -> None:
        if fault.kind == "step":
            assert self._time_of_day is not None
            # Never more than two hours from the true time, in either direction.
            steps = [step for step in (-_HOUR, _HOUR) if abs(self._time_of_day.seconds + step) <= 2 * _HOUR]
            self._time_of_day.step(self._rng.choice(steps))
        elif fault.kind == "freeze":
            self._freeze(fault.part)
        else:
            process = self._site.processes[fault.part]
            if fault.kind == "kill":
                process.kill()
            else:
                process.stop()
            process.start()
        self._await_play(self._site.ports)
        _until("the round's and the tables' clocks differ", _clocks_agree)

    def _freeze(self, part: str) -> None:
        """One in four lasts long enough to count as an outage, and for PostgreSQL to take its locks away."""
        is_long = self._rng.random() < 0.25
        with self._site.processes[part].frozen():
            time.sleep(self._rng.uniform(5, 7) if is_long else self._rng.uniform(0.1, 1))
            ports = [port for number, port in enumerate(self._site.ports, 1) if part != f"web{number}"]
            if is_long and len(self._site.ports) > 1 and part.startswith(("web", "clock")):
                self._await_play(ports)  # The other of the two must carry on meanwhile.

    def _await_play(self, ports: list[int]) -> None:
        since = time.monotonic()

        def has_swept(port: int) -> bool:
            if ended := [name for name, process in self._site.processes.items() if not process.is_running]:
                raise ChildProcessError(f"{', '.join(ended)} ended")
            asked = time.monotonic()
            state = readiness(port)
            return state is not None and state["sweep_age"] < asked - since

        _until("the site is not ready", lambda: all(map(has_swept, ports)))
        probe = _until("no table can be opened", lambda: _bots_table(_PROBE_SETTINGS))
        _until("the bots do not move", Match.objects.filter(pk=probe.pk, seq__gt=probe.seq).exists)


def _until(failure: str, attempt: Callable[[], _T | None]) -> _T:
    give_up = time.monotonic() + _SECONDS_TO_RECOVER
    while time.monotonic() < give_up:
        try:
            with suppress(Error):
                if outcome := attempt():
                    return outcome
        finally:
            close_old_connections()
        time.sleep(0.1)
    raise TimeoutError(failure)


def _follow_the_sites_clock() -> None:
    """This process's time of day is never set, so it only reads what the product has stored."""
    clock.set_origin(ClockOrigin.objects.get().origin)


def _bots_table(settings: TableSettings) -> Match:
    _follow_the_sites_clock()
    return create_match(["basic"] * 4, make_rules(), settings, host="casual")


def _clocks_agree() -> bool:
    """Within 2 s, for each table that has never been paused; and no clock has jumped by a step."""
    _follow_the_sites_clock()
    tables = Pairing.objects.filter(match__status__in=LIVE).exclude(match__events__type="Paused")
    return all(
        ends_at is not None
        and abs(ends_at.timestamp() - summary["ends_at"] / 1000) < 2
        and 0 < (ends_at - clock.moment()).total_seconds() < _ROUND_MINUTES * 60 + 60
        for ends_at, summary in tables.values_list("round__ends_at", "match__summary")
    )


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
