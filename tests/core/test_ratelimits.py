import time

import pytest

from core.ratelimits import RateLimit, TokenBucket, network_of


@pytest.mark.parametrize(
    ("first", "second", "together"),
    [
        ("2001:db8::1", "2001:DB8::ffff:2", True),
        ("2001:db8::1", "2001:db8:0:1::1", False),
        ("::ffff:203.0.113.7", "203.0.113.7", True),
        ("::ffff:203.0.113.7", "::ffff:203.0.113.8", False),
    ],
)
def test_which_addresses_count_together(first, second, together):
    assert (network_of(first) == network_of(second)) == together


def test_keys_and_limits_count_apart_until_the_window_ends(monkeypatch):
    limit, other = RateLimit("one", 2, seconds=60), RateLimit("other", 2, seconds=60)
    assert [limit.hit("a") for _ in range(3)] == [True, True, False]
    assert [limit.is_exhausted("a"), limit.is_exhausted("b"), other.is_exhausted("a")] == [True, False, False]
    later = time.time() + limit.retry_after("a") + 0.001
    monkeypatch.setattr(time, "time", lambda: later)
    assert limit.hit("a")


def test_a_bucket_allows_a_burst_and_then_the_rate(monkeypatch):
    monkeypatch.setattr(time, "monotonic", lambda: 0)
    bucket = TokenBucket(per_second=2, burst=5)
    assert sum(bucket.hit() for _ in range(9)) == 5
    monkeypatch.setattr(time, "monotonic", lambda: 1)
    assert sum(bucket.hit() for _ in range(9)) == 2


def test_setting_the_clock_back_does_not_draw_a_window_out(monkeypatch):
    limit = RateLimit("set back", 2, seconds=60)
    assert [limit.hit(key) for key in "aabb"] == [True] * 4
    earlier = time.time() - 3600
    monkeypatch.setattr(time, "time", lambda: earlier)
    assert [limit.hit("a") for _ in range(3)] == [True, True, False]
    assert not limit.is_exhausted("b")
