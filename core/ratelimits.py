"""Rate limits, and the key by which every limit counts an address.

These count in each process's memory. The limits on sign-in codes and new guests must hold across processes
and restarts with no Redis, so `accounts` counts those in the database, for which `limits` has no storage.
"""

import ipaddress
import threading
import time

from limits import RateLimitItemPerSecond
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

# The storage drops expired keys 10 ms after a hit, in a pass over all keys. With no hits it does nothing.
_limiter = FixedWindowRateLimiter(MemoryStorage())
# Two threads that count at once could both start the storage's expiry timer, which raises.
_lock = threading.Lock()


def network_of(address: str) -> str:
    """An IPv6 customer has a whole /64 of addresses, so they count as one."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or parsed.packed[:8].hex())


class RateLimit:
    """Allows each key `count` hits in a window of `seconds`, which starts at its first hit."""

    def __init__(self, name: str, count: int, *, seconds: int) -> None:
        self._limit = RateLimitItemPerSecond(count, seconds, namespace=name)

    def hit(self, key: str) -> bool:
        """Counts one, and says whether it is within the limit."""
        with _lock:
            return _limiter.hit(self._limit, key) or (self._renew(key) and _limiter.hit(self._limit, key))

    def is_exhausted(self, key: str) -> bool:
        with _lock:
            return not (_limiter.test(self._limit, key) or self._renew(key))

    def retry_after(self, key: str) -> float:
        """Seconds until the key's window ends."""
        with _lock:
            return self._seconds_left(key)

    def _renew(self, key: str) -> bool:
        """`limits` goes by the system's clock. Ends a window that setting that back has drawn out."""
        if is_drawn_out := self._seconds_left(key) > self._limit.get_expiry() + 1:
            _limiter.clear(self._limit, key)
        return is_drawn_out

    def _seconds_left(self, key: str) -> float:
        return _limiter.get_window_stats(self._limit, key).reset_time - time.time()


def reset_rate_limits() -> None:
    """For tests."""
    _limiter.storage.reset()


class TokenBucket:
    """For one socket's messages. `limits` has no steady rate with a burst, and costs more a message."""

    def __init__(self, per_second: float, burst: float) -> None:
        self._per_second, self._burst = per_second, burst
        self._tokens, self._refilled_at = burst, time.monotonic()

    def hit(self) -> bool:
        now = time.monotonic()
        self._tokens = min(self._burst, self._tokens + (now - self._refilled_at) * self._per_second)
        self._refilled_at = now
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True
