"""A hall full of signed-in players on real sockets, beside a bare consumer under the same load."""

import argparse
import asyncio
import sys

from benchmarks._rig.machine import StolenTime
from benchmarks._rig.site import MODES, Site, each_mode, temporary_site


def _report(what: str, figure: float, unit: str, limit: float | None) -> bool:
    holds = limit is None or figure <= limit
    target = "" if limit is None else f" (target: at most {limit:g}{'' if holds else '; MISSED'})"
    print(f"{what}: {figure:.2f} {unit}{target}", flush=True)
    return holds


async def _run(site: Site, *, several: bool, seconds: float) -> bool:
    from benchmarks._rig import load_run

    count, one = (500, None) if several else (250, 1)
    print(f"{'PostgreSQL, Redis, 2 web processes' if several else 'One process'}: {count} tables", flush=True)
    finish_round = await asyncio.to_thread(load_run.one_result_from_a_large_draw)

    await asyncio.to_thread(site.start_product, several=several)
    ours = [process for name, process in site.processes.items() if name not in ("postgres", "redis")]
    stolen = StolenTime()
    tables, start_seconds = await load_run.start_tables(site, count)
    holds = [_report("all tables playing after", start_seconds, "s", one and 10)]
    real, bare = await load_run.drive_beside_bare(site, tables, ours, seconds)
    print(f"the product: {real}\nbare consumer: {bare}", flush=True)
    holds += [
        _report("p99", real.p99_ms, "ms", 200 if several else 100),
        _report("CPU a move, against the bare consumer", real.cpu_ms / bare.cpu_ms, "times", one and 1.5),
    ]
    async with load_run.timing_timeouts() as late:
        holds.append(_report("all clients back after", await load_run.reconnect_all(tables), "s", one and 10))
    holds += [
        _report(f"the latest of {len(late)} timeouts meanwhile", max(late), "s", 1),
        _report("memory", sum(each.process.memory_info().rss for each in ours) / 1e6, "MB", one and 300),
    ]
    print(f"so far {stolen}", flush=True)
    async with load_run.timing_timeouts() as late:
        await load_run.draw_and_back_up(site, tables, finish_round)
    holds.append(
        _report(f"the latest of {len(late)} timeouts, through a draw and a backup", max(late), "s", 1)
    )
    refused = [code for table in tables for player in table.players for code in player.refusals]
    holds.append(_report("moves refused", len(refused), str(set(refused) or ""), 0))

    sizes = await load_run.memory_after_batches(site, batches=10, size=200)
    print("MB after each 200 finished matches:", *(f"{size:.1f}" for size in sizes))
    # The engine's caches are bounded, and take about a thousand matches to fill.
    holds.append(_report("memory gained over the second thousand", sizes[-1] - sizes[4], "MB", 5))
    return all(holds)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mode", choices=MODES, help="both, one after the other, if not given")
    parser.add_argument("--seconds", type=float, default=30)
    options = parser.parse_args()
    if not options.mode:
        return each_mode("benchmarks.load")
    several = options.mode == "several"
    with temporary_site(several=several) as site:
        return 0 if asyncio.run(_run(site, several=several, seconds=options.seconds)) else 1


if __name__ == "__main__":
    sys.exit(main())
