"""Phones with empty caches, from their personal links until every screen is live, against sockets alone."""

import asyncio

from benchmarks._hall import Size
from benchmarks._rig.hall_of_phones import Hall, seconds_on_sockets_alone
from benchmarks._rig.phones import Phone
from benchmarks._rig.report import Report
from benchmarks._rig.site import in_new_process, temporary_site


async def _measure(hall: Hall[Phone], report: Report) -> float:
    cpu, count = hall.cpu_seconds(), len(hall.phones)
    seconds = await hall.arrive()
    report.figure(f"{count} screens live after", seconds, "s")
    report.figure("requests a phone", sum(len(phone.browser.requests) for phone in hall.phones) / count, "")
    report.figure("the server's CPU a phone", 1000 * (hall.cpu_seconds() - cpu) / count, "ms")
    return seconds


def run(size: Size, report: Report) -> None:
    alone = in_new_process(seconds_on_sockets_alone, size.tables)
    report.figure(f"sockets alone: {size.tables} tables playing after", alone, "s")
    with temporary_site(several=False) as site:
        seconds = asyncio.run(_measure(Hall(site, size.tables, Phone), report))
    report.figure("the arrival, against sockets alone", seconds / alone, "times", at_most=5)
