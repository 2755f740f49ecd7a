"""A hall full of signed-in players on real sockets, beside a bare consumer under the same load."""

import argparse
import asyncio
import sys

import uvloop

from benchmarks._rig.machine import StolenTime
from benchmarks._rig.report import Report
from benchmarks._rig.site import MODES, Site, each_mode, temporary_site


async def _run(site: Site, report: Report, *, several: bool, seconds: float) -> None:
    from benchmarks._rig import load_run

    count, one = (500, None) if several else (250, 1)
    report.note(f"{'PostgreSQL, Redis, 2 web processes' if several else 'One process'}: {count} tables")
    finish_round = await asyncio.to_thread(load_run.one_result_from_a_large_draw)

    await asyncio.to_thread(site.start_product, several=several)
    stolen = StolenTime()
    tables, start_seconds = await load_run.start_tables(site, count)
    report.figure("all tables playing after", start_seconds, "s", one and 10)
    real, bare = await load_run.drive_beside_bare(site, tables, seconds)
    report.note(f"the product: {real}\nbare consumer: {bare}")
    report.figure("p99", real.p99_ms, "ms", 200 if several else 100)
    report.figure("CPU a move, against the bare consumer", real.cpu_ms / bare.cpu_ms, "times", one and 1.5)
    async with load_run.timing_timeouts() as late:
        report.figure("all clients back after", await load_run.reconnect_all(tables), "s", one and 10)
    report.figure(f"the latest of {len(late)} timeouts meanwhile", max(late), "s", 1)
    report.figure("memory", site.megabytes(), "MB", one and 300)
    report.note(f"so far {stolen}")
    async with load_run.timing_timeouts() as late:
        await load_run.draw_and_back_up(site, tables, finish_round)
    report.figure(f"the latest of {len(late)} timeouts, through a draw and a backup", max(late), "s", 1)
    refused = [code for table in tables for player in table.players for code in player.refusals]
    report.figure("moves refused", len(refused), str(set(refused) or ""), 0)

    sizes = await load_run.memory_after_batches(site, batches=10, size=200)
    report.note(f"MB after each 200 finished matches: {' '.join(f'{size:.1f}' for size in sizes)}")
    # The engine's caches are bounded, and take about a thousand matches to fill.
    report.figure("memory gained over the second thousand", sizes[-1] - sizes[4], "MB", 5)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mode", choices=MODES, help="both, one after the other, if not given")
    parser.add_argument("--seconds", type=float, default=30)
    options = parser.parse_args()
    if not options.mode:
        return each_mode("benchmarks.load")
    several, report = options.mode == "several", Report()
    with temporary_site(several=several) as site:
        uvloop.run(_run(site, report, several=several, seconds=options.seconds))
    return 1 if report.missed else 0


if __name__ == "__main__":
    sys.exit(main())
