"""The start of twice the hall on PostgreSQL and Redis, against the hall in one process."""

import statistics

from benchmarks._hall import Size
from benchmarks._rig.hall_of_phones import seconds_on_sockets_alone
from benchmarks._rig.report import Report
from benchmarks._rig.site import in_new_process

_TURNS = 5


def run(size: Size, report: Report) -> None:
    # A start is short, and a machine's speed drifts by more than the margin. So they take turns.
    sides = [(size.tables, False), (2 * size.tables, True)]
    turns = [[in_new_process(seconds_on_sockets_alone, *side) for side in sides] for _ in range(_TURNS)]
    report.note(f"each turn, in seconds: {', '.join(f'{one:.1f} and {two:.1f}' for one, two in turns)}")
    one, several = map(statistics.median, zip(*turns, strict=True))
    report.figure(f"one process: {size.tables} tables playing after", one, "s")
    report.figure(f"PostgreSQL, Redis, 2 web processes: {2 * size.tables} tables playing after", several, "s")
    report.figure("the start, against one process", several / one, "times", at_most=2)
