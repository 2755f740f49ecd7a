"""The steps of the load run. Import after Django is set up."""

import asyncio
import gc
import itertools
import math
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from operator import attrgetter
from typing import TypeVar

from django.db import close_old_connections

from accounts.actors import SYSTEM
from accounts.models import User
from benchmarks._rig.pacing import BareTable, Measurement, RealTable, drive, wait_for
from benchmarks._rig.site import Site, free_port
from benchmarks._rig.tournaments import live_tables, signed_in_people, tournament_of
from games import store
from games.engine.rules import make_rules
from games.flow.settings import TableSettings
from games.models import Match
from games.selectors import LIVE
from games.services import control
from games.services.matches import create_match
from tournaments.formats.results import Result
from tournaments.models import Round, Tournament
from tournaments.selectors.pairings import pairings_of
from tournaments.services.draws import draw_round
from tournaments.services.results import record_result
from tournaments.services.rounds import start_round

_T = TypeVar("_T")
_TURN_SECONDS = 2
_STRETCH_SECONDS = 5


async def _in_thread(call: Callable[[], _T]) -> _T:
    def run() -> _T:
        try:
            return call()
        finally:
            close_old_connections()

    return await asyncio.to_thread(run)


async def _until_playing(tables: list[RealTable]) -> None:
    """One after another: looking at them all each time would take a share of the server's cores."""
    for table in tables:
        await wait_for(partial(attrgetter("is_playing"), table))


async def drive_beside_bare(
    site: Site, tables: list[RealTable], seconds: float
) -> tuple[Measurement, Measurement]:
    """The product's figures and the bare consumer's. They take turns, since a machine's speed drifts."""
    matches = await _in_thread(lambda: [Match.objects.create(status="closed").pk for _ in tables])
    ports = [free_port() for _ in site.ports]
    servers = [site.start_python(f"bare{port}", "benchmarks._rig.bare", port) for port in ports]
    await asyncio.to_thread(site.wait_until_listening, ports)
    bare_tables = [await BareTable.open(match_id, ports) for match_id in matches]
    gc.freeze()
    real, bare = Measurement(), Measurement()
    turns = math.ceil(seconds / _STRETCH_SECONDS)
    for _ in range(turns):
        real += await drive(tables, site.product, seconds / turns)
        bare += await drive(bare_tables, servers, seconds / turns)
    for task in itertools.chain.from_iterable(table.tasks for table in bare_tables):
        task.cancel()
    for port in ports:
        site.processes.pop(f"bare{port}").kill()
    return real, bare


async def start_tables(site: Site, count: int) -> tuple[list[RealTable], float]:
    """Gives the tables, and the seconds from the round's start until every seat holds cards."""

    def prepare() -> tuple[dict[User, str], Round]:
        sessions = signed_in_people(4 * count)
        tournament = tournament_of(list(sessions), play_seconds=600, lead_seconds=600)
        return sessions, draw_round(tournament, by=SYSTEM)

    sessions, round = await _in_thread(prepare)
    began = time.perf_counter()
    await _in_thread(lambda: start_round(round, by=SYSTEM))
    seated = await _in_thread(lambda: live_tables(sessions))
    tables = [RealTable(seats, site.ports) for seats in seated.values()]
    assert len(tables) == count
    await _until_playing(tables)
    took = time.perf_counter() - began
    # The clients' own garbage collections would be counted as the server's delay.
    gc.freeze()
    return tables, took


async def reconnect_all(tables: list[RealTable]) -> float:
    began = time.perf_counter()
    for player in itertools.chain.from_iterable(table.players for table in tables):
        player.disconnect()
    await asyncio.sleep(0.05)
    await _until_playing(tables)
    return time.perf_counter() - began


def one_result_from_a_large_draw() -> Callable[[], Tournament]:
    """Gives the call that enters the last result of a round of 1,024, after which Celery draws the next."""
    tournament = tournament_of([f"Name {n}" for n in range(2048)], is_online=False, break_seconds=0)
    last, *others = pairings_of(start_round(draw_round(tournament, by=SYSTEM), by=SYSTEM))
    for pairing in others:
        record_result(pairing, Result(levels=("K", "8")), by=SYSTEM)

    def finish() -> Tournament:
        record_result(last, Result(levels=("K", "8")), by=SYSTEM)
        return tournament

    return finish


async def draw_and_back_up(
    site: Site, tables: list[RealTable], finish_round: Callable[[], Tournament]
) -> None:
    """While the tables play on."""
    driving = asyncio.create_task(drive(tables, [], 40))
    await asyncio.sleep(3)
    tournament = await _in_thread(finish_round)
    await driving
    if await _in_thread(tournament.rounds.count) != 2 or not list(site.folder.glob("data/backups/*.zip")):
        raise RuntimeError(f"The draw or the backup did not happen during the run.\n{site.logs()}")


@asynccontextmanager
async def timing_timeouts() -> AsyncIterator[list[float]]:
    """Has ten more tables time out turn after turn. Afterwards the list holds how late each timeout was."""
    never = 10**6
    settings = TableSettings(
        turn_seconds=_TURN_SECONDS,
        opening_lead_seconds=_TURN_SECONDS,
        timeouts_before_autopilot=never,
        away_seconds=never,
    )

    def idle_match() -> Match:
        match = create_match(["basic"] * 4, make_rules(), settings, host="casual")
        for seat, person in enumerate(signed_in_people(4)):
            control.substitute(match, seat, person)
        return match

    idle = await _in_thread(lambda: [idle_match() for _ in range(10)])
    seconds_late: list[float] = []
    # Lateness is measured by the gap between two timeouts, so there must be one on either side.
    await asyncio.sleep(_TURN_SECONDS + 1)
    yield seconds_late
    await asyncio.sleep(_TURN_SECONDS + 1)
    seconds_late += await _in_thread(lambda: [late for match in idle for late in _lateness(match)])


def _lateness(match: Match) -> list[float]:
    control.cancel(match)
    records = store.records_of(match.pk)
    if any(record.type == "OutageCredited" for record in records):
        raise RuntimeError("The server took the load for an outage.")
    times = [record.at for record in records if record.auto == "timeout"]
    return [(later - earlier) / 1000 - _TURN_SECONDS for earlier, later in itertools.pairwise(times)]


async def memory_after_batches(site: Site, batches: int, size: int) -> list[float]:
    """The megabytes of the process that runs the clocks, after each batch of bots' matches."""
    settings = TableSettings(max_hands=1, bot_seconds=0, casual=False)
    process = site.processes.get("clock", site.processes["web1"]).process
    sizes = []
    for _ in range(batches):
        ids = await _in_thread(
            lambda: [
                create_match(["basic"] * 4, make_rules(), settings, host="casual").pk for _ in range(size)
            ]
        )
        while await _in_thread(Match.objects.filter(pk__in=ids, status__in=LIVE).exists):
            await asyncio.sleep(1)
        sizes.append(process.memory_info().rss / 1e6)
    return sizes
