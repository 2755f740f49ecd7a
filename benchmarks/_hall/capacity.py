"""Twice the hall in one process, on phones that ask for hints and check their cards."""

import asyncio
import gc
import math
import time
from collections import defaultdict

import uvloop

from benchmarks._hall import Size
from benchmarks._rig.hall_of_phones import Hall
from benchmarks._rig.pacing import Measurement, TimedTable, drive
from benchmarks._rig.phones import Phone
from benchmarks._rig.report import Report
from benchmarks._rig.site import Site, temporary_site

# At each table, which makes 200 a second at 500.
_SECONDS_A_MOVE = 2.5
# As when 500 matches end within about a quarter of an hour.
_SECONDS_A_RESULT = 2


def _tables_of(phones: list[Phone]) -> dict[str, TimedTable]:
    seated = defaultdict(list)
    for phone in phones:
        seated[phone.screen.table_key].append(phone)
    tables = {key: TimedTable(four) for key, four in seated.items()}
    for phone in phones:
        phone.on_frame = tables[phone.screen.table_key].on_frame
    return tables


async def _while_matches_end(
    site: Site, hall: Hall, tables: dict[str, TimedTable], seconds: float
) -> Measurement:
    """Each result ranks the field again, and changes the cards of all who wait."""
    paths = await asyncio.to_thread(hall.result_paths)
    ending = list(tables)[: min(math.ceil(seconds / _SECONDS_A_RESULT), len(tables) // 2)]
    others = [table for key, table in tables.items() if key not in ending]
    driving = asyncio.create_task(drive(others, site.product, seconds, len(others) / _SECONDS_A_MOVE))
    began = time.monotonic()
    for count, key in enumerate(ending):
        await asyncio.sleep(began + count * _SECONDS_A_RESULT - time.monotonic())
        await hall.post(paths[key], levels=["K", "8"])
    return await driving


async def _measure(site: Site, hall: Hall, seconds: float, report: Report) -> None:
    await hall.arrive()
    await hall.start_round()
    await asyncio.sleep(2)
    tables = _tables_of(hall.phones)
    rate = len(tables) / _SECONDS_A_MOVE
    gc.freeze()
    # Twice as long, to take in what the server does only every half minute.
    moves = await drive(list(tables.values()), site.product, 2 * seconds, rate)
    report.note(f"{len(tables)} tables: {moves}")
    # A table that still waits for an answer is passed over, so a slow server could be asked for less.
    unsent = 1 - len(moves.latencies_ms) / moves.seconds / rate
    report.figure("short of the pace by", 100 * max(unsent, 0), "%", at_most=1)
    report.figure("p99", moves.p99_ms, "ms", at_most=100)
    report.note(f"while matches end: {await _while_matches_end(site, hall, tables, seconds)}")
    hall.raise_any_failure()
    report.figure("memory", site.megabytes(), "MB", at_most=450)


def run(size: Size, report: Report) -> None:
    with temporary_site(several=False) as site:
        uvloop.run(_measure(site, Hall(site, 2 * size.tables), size.seconds, report))
