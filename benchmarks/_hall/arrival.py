"""Phones with empty caches, from their personal links until every screen is live, against sockets alone."""

from benchmarks._hall import Size
from benchmarks._rig.hall_of_phones import Hall, against_sockets_alone
from benchmarks._rig.report import Report


async def _measure(hall: Hall, report: Report) -> float:
    cpu, count = hall.cpu_seconds(), len(hall.phones)
    seconds = await hall.arrive()
    report.figure(f"{count} screens live after", seconds, "s")
    report.figure("requests a phone", sum(len(phone.browser.requests) for phone in hall.phones) / count, "")
    report.figure("the server's CPU a phone", 1000 * (hall.cpu_seconds() - cpu) / count, "ms")
    return seconds


def run(size: Size, report: Report) -> None:
    ratio = against_sockets_alone(_measure, size.tables, report)
    report.figure("the arrival, against sockets alone", ratio, "times", at_most=5)
