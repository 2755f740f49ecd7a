"""Waiting phones, from a round's start until all play, against sockets alone."""

import asyncio

from benchmarks._hall import Size
from benchmarks._rig.hall_of_phones import Hall, against_sockets_alone
from benchmarks._rig.report import Report


async def _measure(hall: Hall, report: Report) -> float:
    await hall.arrive()
    await asyncio.sleep(2)
    cpu = hall.cpu_seconds()
    seconds = await hall.start_round()
    report.figure(f"{len(hall.phones)} waiting phones all playing after", seconds, "s")
    report.figure("the server's CPU a phone", 1000 * (hall.cpu_seconds() - cpu) / len(hall.phones), "ms")
    return seconds


def run(size: Size, report: Report) -> None:
    ratio = against_sockets_alone(_measure, size.tables, report)
    report.figure("the start, against sockets alone", ratio, "times", at_most=1.5)
