"""Moves beside onlookers, as many as players, on the standings of 500 entries that get a result a second."""

import asyncio
import gc
import itertools
import math
import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

import uvloop

from benchmarks._hall import Size
from benchmarks._rig.onlookers import Onlooker
from benchmarks._rig.pacing import Measurement, RealTable, drive
from benchmarks._rig.report import Report
from benchmarks._rig.site import Site, temporary_site

_ENTRIES, _ROUNDS_PLAYED = 500, 3
# A p99 is set by the few slowest results, so it takes many of them to settle.
_TURNS = 6
_PATIENCE_SECONDS = 10


class _Change(NamedTuple):
    version: int
    sent_at: float


def _event_in_play(site: Site) -> tuple[str, Callable[[], _Change]]:
    """The address of its standings, and a call that enters its next result through the server."""
    from django.db import transaction

    from accounts.actors import SYSTEM
    from benchmarks._rig.tournaments import api_token, tournament_of
    from tournaments.formats.lots import lot
    from tournaments.formats.results import LEVELS, Result
    from tournaments.services.draws import draw_round
    from tournaments.services.results import record_result
    from tournaments.services.rounds import start_round

    def levels(pk: int) -> tuple[str, str]:
        return LEVELS[lot(pk, 0) % 13], LEVELS[lot(pk, 1) % 13]

    names = [f"选手{number}" for number in range(2 * _ENTRIES)]
    tournament = tournament_of(names, is_online=False, round_count=9)
    for _ in range(_ROUNDS_PLAYED):
        round = start_round(draw_round(tournament, by=SYSTEM), by=SYSTEM)
        with transaction.atomic():
            for pairing in round.pairings.all():
                record_result(pairing, Result(levels=levels(pairing.pk)), by=SYSTEM)
    round = start_round(draw_round(tournament, by=SYSTEM), by=SYSTEM)
    token, playing = api_token(), sorted(round.pairings.values_list("pk", flat=True), key=lot)

    def enter_result() -> _Change:
        pk, sent_at = playing.pop(), time.time()
        path = f"tournaments/{tournament.slug}/matches/{pk}/result/"
        site.call_api(token, "POST", path, {"levels": levels(pk)})
        tournament.refresh_from_db(fields=["settled_version"])
        return _Change(tournament.settled_version, sent_at)

    return tournament.get_absolute_url(), enter_result


async def _play(
    site: Site, tables: list[RealTable], enter_result: Callable[[], _Change], seconds: float
) -> tuple[Measurement, list[_Change]]:
    gc.freeze()
    driving, began = asyncio.create_task(drive(tables, site.product, seconds)), time.monotonic()
    changes = []
    for second in range(math.ceil(seconds)):
        await asyncio.sleep(began + second - time.monotonic())
        changes.append(await asyncio.to_thread(enter_result))
    return await driving, changes


def _ages(onlookers: list[Onlooker], changes: list[_Change]) -> Iterator[float]:
    """From the sending of each result until each onlooker has it."""
    for onlooker, change in itertools.product(onlookers, changes):
        arrivals = (at for version, at in onlooker.arrivals if version >= change.version)
        yield next(arrivals, math.inf) - change.sent_at


async def _arrive(onlookers: list[Onlooker]) -> list[asyncio.Task[None]]:
    tasks: list[asyncio.Task[None]] = []
    for onlooker in onlookers:
        tasks.append(asyncio.create_task(onlooker.watch()))
        await asyncio.wait_for(onlooker.is_following.wait(), 60)
    return tasks


async def _measure(site: Site, size: Size, report: Report, path: str, enter: Callable[[], _Change]) -> None:
    from benchmarks._rig import load_run

    tables, _ = await load_run.start_tables(site, size.tables)
    alone, watched = Measurement(), Measurement()
    ages: list[float] = []
    received_bytes = 0
    # Each second of a turn uses up one of the round's tables.
    seconds = min(size.seconds / 2, _ENTRIES // 2 // (2 * _TURNS))
    # They take turns, since a machine's speed drifts. Results are entered in both.
    for _ in range(_TURNS):
        alone += (await _play(site, tables, enter, seconds))[0]
        onlookers = [Onlooker(site.ports[0], path) for _ in range(4 * size.tables)]
        tasks = await _arrive(onlookers)
        measured, changes = await _play(site, tables, enter, seconds)
        watched += measured
        give_up = time.monotonic() + _PATIENCE_SECONDS
        while math.inf in _ages(onlookers, changes[-1:]) and time.monotonic() < give_up:
            await asyncio.sleep(0.1)
        ages += _ages(onlookers, changes)
        received_bytes += sum(onlooker.received_bytes for onlooker in onlookers)
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        newcomer = Onlooker(site.ports[0], path)
        (await _arrive([newcomer]))[0].cancel()
        if {onlookers[0].html, onlookers[-1].html} != {newcomer.html}:
            raise RuntimeError("The patches did not add up to the page.")
        await asyncio.sleep(1)
    report.note(f"no onlookers: {alone}\n{len(onlookers)} onlookers: {watched}")
    report.figure("a move's p99, against none", watched.p99_ms / alone.p99_ms, "times", at_most=2)
    report.figure("the oldest that an onlooker's standings got", max(ages), "s", at_most=2)
    report.figure("sent to an onlooker for a result", received_bytes / len(ages) / 1000, "kB")


def run(size: Size, report: Report) -> None:
    with temporary_site(several=False) as site:
        path, enter_result = _event_in_play(site)
        site.start_product(several=False)
        uvloop.run(_measure(site, size, report, path, enter_result))
