"""The site's clock, by which tables and rounds are timed.

It starts from the system's clock and then counts the time that passes, so setting the system's clock
changes no time limit. `config.timekeeping` keeps every process's copy in step.
"""

import sys
import time
from datetime import UTC, datetime, timedelta

# A smaller difference from the system's clock is drift, and counts as none.
TOLERANCE_MS = 500

_EPOCH = datetime.fromtimestamp(0, UTC)
_NS_A_MS = 1_000_000


def now() -> int:
    """In milliseconds since 1970."""
    return (_origin + _uptime()) // _NS_A_MS


def moment() -> datetime:
    return _EPOCH + timedelta(microseconds=(_origin + _uptime()) // 1000)


def lead() -> int:
    """How many milliseconds it is ahead of the system's clock."""
    milliseconds = round((_origin + _uptime() - time.time_ns()) / _NS_A_MS)
    return milliseconds if abs(milliseconds) > TOLERANCE_MS else 0


def origin() -> int:
    """Its time when the machine started, in nanoseconds."""
    return _origin


def set_origin(nanoseconds: int) -> None:
    global _origin
    _origin = nanoseconds


def set_lead(milliseconds: int) -> None:
    set_origin(milliseconds * _NS_A_MS - _uptime() + time.time_ns())


def never_before(milliseconds: int) -> None:
    set_origin(max(_origin, milliseconds * _NS_A_MS - _uptime()))


def _uptime() -> int:
    """Includes the time that a laptop sleeps, which `time.monotonic` does only on Windows."""
    if sys.platform == "win32":
        return time.monotonic_ns()
    if sys.platform == "linux":
        return time.clock_gettime_ns(time.CLOCK_BOOTTIME)
    return time.clock_gettime_ns(time.CLOCK_MONOTONIC)


_origin = -_uptime() + time.time_ns()
