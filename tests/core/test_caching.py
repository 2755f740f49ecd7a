import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from core.caching import VersionedCache, cached_by_version


def test_a_value_is_served_only_for_its_own_version():
    built = []
    cached = cached_by_version(maxsize=2)(lambda key: built.append(key) or len(built))
    # The version goes back after a rollback.
    assert [cached(version, "a") for version in (1, 1, 2, 1)] == [1, 1, 2, 3]


def test_the_least_recently_used_key_is_dropped():
    built = []
    cached = cached_by_version(maxsize=2)(built.append)
    for key in "abacab":
        cached(1, key)
    assert built == list("abcb")


def test_an_old_value_expires():
    cache = VersionedCache(maxsize=2, max_age_seconds=-1)
    assert [cache.get("a", 1, lambda value=value: value) for value in (1, 2)] == [1, 2]


def test_of_many_threads_one_builds():
    cache, together, built = VersionedCache(maxsize=2), threading.Barrier(8), []

    def build():
        built.append(threading.Event().wait(0.05))
        return cache.get("inner", 1, lambda: "value")

    def ask(_):
        together.wait()
        return cache.get("outer", 1, build)

    with ThreadPoolExecutor(8) as threads:
        assert set(threads.map(ask, range(8))) == {"value"}
    assert len(built) == 1


def test_a_failed_build_is_not_cached():
    cache = VersionedCache(maxsize=2)
    with pytest.raises(ZeroDivisionError):
        cache.get("a", 1, lambda: 1 / 0)
    assert cache.get("a", 1, lambda: 5) == 5


def test_get_many_builds_only_what_changed_even_beyond_its_size():
    cache, asked = VersionedCache(maxsize=2), []

    def build(keys):
        asked.append(keys)
        return {key: key.upper() for key in keys}

    cache.get_many({"a": 1, "b": 1}, build)
    assert cache.get_many({"c": 1, "b": 2, "a": 1}, build) == ["C", "B", "A"]
    assert asked == [["a", "b"], ["c", "b"]]
