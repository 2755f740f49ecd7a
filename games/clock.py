"""The one source of time for matches, in milliseconds since 1970.

It follows the system's clock, but never backwards: setting that back would freeze every table for as long.
"""

import time

_ahead_of_monotonic = 0


def now() -> int:
    never_before(time.time_ns() // 1_000_000)
    return _monotonic() + _ahead_of_monotonic


def never_before(moment: int) -> None:
    global _ahead_of_monotonic
    _ahead_of_monotonic = max(_ahead_of_monotonic, moment - _monotonic())


def _monotonic() -> int:
    return time.monotonic_ns() // 1_000_000
