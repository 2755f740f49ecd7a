"""Twice the hall in one process, at 200 moves a second."""

import asyncio

from benchmarks._hall import Size
from benchmarks._rig.pacing import drive
from benchmarks._rig.report import Report
from benchmarks._rig.site import Site, temporary_site

_MOVES_A_SECOND = 200


async def _measure(site: Site, size: Size, report: Report) -> None:
    from benchmarks._rig import load_run

    tables, _ = await load_run.start_tables(site, 2 * size.tables)
    moves = await drive(tables, site.product, size.seconds, _MOVES_A_SECOND)
    report.note(f"{len(tables)} tables: {moves}")
    # A table that still waits for its last move is passed over, so a slow server could be asked for less.
    unsent = 1 - len(moves.latencies_ms) / moves.seconds / _MOVES_A_SECOND
    report.figure("short of the pace by", 100 * max(unsent, 0), "%", at_most=1)
    report.figure("p99", moves.p99_ms, "ms", at_most=100)
    report.figure("memory", site.megabytes(), "MB", at_most=450)


def run(size: Size, report: Report) -> None:
    with temporary_site(several=False) as site:
        site.start_product(several=False)
        asyncio.run(_measure(site, size, report))
