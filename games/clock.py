import time


def now() -> int:
    """Milliseconds since 1970: the one source of time for matches."""
    return time.time_ns() // 1_000_000
