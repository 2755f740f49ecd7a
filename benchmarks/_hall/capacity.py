"""Twice the hall in one process, on phones that ask for hints and check their cards."""

import asyncio
import gc
from collections import defaultdict

import uvloop

from benchmarks._hall import Size
from benchmarks._rig.hall_of_phones import Hall
from benchmarks._rig.pacing import TimedTable, drive
from benchmarks._rig.phones import PlayingPhone
from benchmarks._rig.report import Report
from benchmarks._rig.site import Site, temporary_site

# At each table, which makes 200 a second at 500.
_SECONDS_A_MOVE = 2.5


def _tables_of(phones: list[PlayingPhone]) -> list[TimedTable]:
    seated = defaultdict(list)
    for phone in phones:
        seated[phone.table_key].append(phone)
    tables = {key: TimedTable(four) for key, four in seated.items()}
    for phone in phones:
        phone.on_frame = tables[phone.table_key].on_frame
    return list(tables.values())


async def _measure(site: Site, hall: Hall[PlayingPhone], seconds: float, report: Report) -> None:
    await hall.arrive()
    await hall.start_round()
    await asyncio.sleep(2)
    tables = _tables_of(hall.phones)
    rate = len(tables) / _SECONDS_A_MOVE
    gc.freeze()
    moves = await drive(tables, site.product, seconds, rate)
    hall.raise_any_failure()
    report.note(f"{len(tables)} tables: {moves}")
    # A table that still waits for an answer is passed over, so a slow server could be asked for less.
    unsent = 1 - len(moves.latencies_ms) / moves.seconds / rate
    report.figure("short of the pace by", 100 * max(unsent, 0), "%", at_most=1)
    report.figure("p99", moves.p99_ms, "ms", at_most=100)
    report.figure("memory", site.megabytes(), "MB", at_most=450)


def run(size: Size, report: Report) -> None:
    with temporary_site(several=False) as site:
        # Twice as long, to take in what the server does only every half minute.
        uvloop.run(_measure(site, Hall(site, 2 * size.tables, PlayingPhone), 2 * size.seconds, report))
