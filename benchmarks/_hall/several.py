"""The start of twice the hall on PostgreSQL and Redis, against the hall in one process."""

import uvloop

from benchmarks._hall import Size
from benchmarks._rig.report import Report
from benchmarks._rig.site import in_new_process, temporary_site


def _seconds_to_start(tables: int, several: bool) -> float:
    with temporary_site(several=several) as site:
        from benchmarks._rig import load_run

        site.start_product(several=several)
        return uvloop.run(load_run.start_tables(site, tables))[1]


def run(size: Size, report: Report) -> None:
    one = in_new_process(_seconds_to_start, size.tables, False)
    report.figure(f"one process: {size.tables} tables playing after", one, "s")
    several = in_new_process(_seconds_to_start, 2 * size.tables, True)
    report.figure(f"PostgreSQL, Redis, 2 web processes: {2 * size.tables} tables playing after", several, "s")
    report.figure("the start, against one process", several / one, "times", at_most=2)
