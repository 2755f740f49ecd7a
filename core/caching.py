"""The one cache for values that are derived from something with a version, such as a tournament.

Each process has its own, and nothing is ever invalidated: a value is served only for the version that it was
built for. So a caller must read the version from the database before the data, and a version must never be
used twice, even after a rollback.
"""

import functools
import math
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable, Mapping
from typing import Any, Concatenate, Generic, NamedTuple, ParamSpec, TypeVar
from weakref import WeakSet, WeakValueDictionary

_P = ParamSpec("_P")
_K = TypeVar("_K", bound=Hashable)
_V = TypeVar("_V")

_caches: "WeakSet[VersionedCache[Any, Any]]" = WeakSet()


class _Entry(NamedTuple, Generic[_V]):
    version: object
    value: _V
    expires_at: float


class VersionedCache(Generic[_K, _V]):
    """Holds one version each of the `maxsize` most recently used keys. Values are shared: only read them."""

    def __init__(self, maxsize: int, max_age_seconds: float = math.inf) -> None:
        self._maxsize, self._max_age = maxsize, max_age_seconds
        self._entries: OrderedDict[_K, _Entry[_V]] = OrderedDict()
        self._lock = threading.Lock()
        self._build_locks: WeakValueDictionary[Hashable, threading.RLock] = WeakValueDictionary()
        _caches.add(self)

    def get(self, key: _K, version: object, build: Callable[[], _V]) -> _V:
        """After a result a whole hall asks at once, so one thread builds and the others wait for it."""
        if entry := self._lookup(key, version):
            return entry.value
        with self._build_lock(key):
            return (self._lookup(key, version) or self._store(key, version, build())).value

    def get_many(
        self, versions: Mapping[_K, object], build: Callable[[list[_K]], Mapping[_K, _V]]
    ) -> list[_V]:
        """The values in the order of `versions`. One call of `build` makes all that are missing."""
        with self._build_lock(self):
            found = {key: entry for key in versions if (entry := self._lookup(key, versions[key]))}
            if missing := [key for key in versions if key not in found]:
                built = build(missing)
                found |= {key: self._store(key, versions[key], built[key]) for key in missing}
        return [found[key].value for key in versions]

    def previous(self, key: _K) -> _V | None:
        """The value of whichever version is held, for a `build` that can reuse part of it."""
        entry = self._entries.get(key)
        return entry.value if entry else None

    def clear(self) -> None:
        with self._lock:
            self._entries.clear()

    def _lookup(self, key: _K, version: object) -> _Entry[_V] | None:
        with self._lock:
            entry = self._entries.get(key)
            if entry is None or entry.version != version or entry.expires_at < time.monotonic():
                return None
            self._entries.move_to_end(key)
            return entry

    def _store(self, key: _K, version: object, value: _V) -> _Entry[_V]:
        with self._lock:
            entry = self._entries[key] = _Entry(version, value, time.monotonic() + self._max_age)
            self._entries.move_to_end(key)
            if len(self._entries) > self._maxsize:
                self._entries.popitem(last=False)
            return entry

    def _build_lock(self, key: Hashable) -> "threading.RLock":
        # One for each key, so that a build may use the cache for another key.
        with self._lock:
            return self._build_locks.setdefault(key, threading.RLock())


def cached_by_version(
    maxsize: int, max_age_seconds: float = math.inf
) -> Callable[[Callable[_P, _V]], Callable[Concatenate[object, _P], _V]]:
    """Caches a function by its arguments. Callers put the current version first: `ranking(version, pk)`."""

    def decorate(function: Callable[_P, _V]) -> Callable[Concatenate[object, _P], _V]:
        cache: VersionedCache[Hashable, _V] = VersionedCache(maxsize, max_age_seconds)

        @functools.wraps(function)
        def cached(version: object, /, *args: _P.args, **kwargs: _P.kwargs) -> _V:
            return cache.get((args, *kwargs.items()), version, lambda: function(*args, **kwargs))

        return cached

    return decorate


def clear_versioned_caches() -> None:
    """For tests and benchmarks that need a cold start."""
    for cache in _caches:
        cache.clear()
