"""The CPU that a move takes, against a bare consumer under the same load."""

import uvloop

from benchmarks._hall import Size
from benchmarks._rig.report import Report
from benchmarks._rig.site import Site, temporary_site


async def _measure(site: Site, size: Size, report: Report) -> None:
    from benchmarks._rig import load_run

    tables, _ = await load_run.start_tables(site, size.tables)
    real, bare = await load_run.drive_beside_bare(site, tables, size.seconds)
    report.note(f"the product: {real}\nbare consumer: {bare}")
    report.figure("CPU a move, against the bare consumer", real.cpu_ms / bare.cpu_ms, "times", at_most=1.2)


def run(size: Size, report: Report) -> None:
    with temporary_site(several=False) as site:
        site.start_product(several=False)
        uvloop.run(_measure(site, size, report))
