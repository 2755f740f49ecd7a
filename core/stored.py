"""Cached values that outlive a restart, as files in the data folder. Any of them may be missing at any time.

Store ids and figures only: anonymising a person does not reach these files.
"""

import functools
import hashlib
import pickle
import zlib
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from typing import Any, TypeVar

from django.conf import settings
from django.core.cache import caches

from core.caching import VersionedCache

_K = TypeVar("_K", bound=Hashable)
_V = TypeVar("_V")


def load(*key: object) -> Any:
    """What was stored under the key, or None."""
    # A power cut can leave a file half written.
    with suppress(OSError, EOFError, zlib.error, pickle.UnpicklingError):
        return caches["stored"].get(_name(key))
    return None


def store(*key: object, value: object) -> None:
    # With a full disk, pages are only slower.
    with suppress(OSError):
        caches["stored"].set(_name(key), value)


class StoredCache(VersionedCache[_K, _V]):
    """A `VersionedCache` that looks in the data folder before it builds. Keys go by their `repr`."""

    def __init__(self, name: str, maxsize: int) -> None:
        super().__init__(maxsize)
        self._name = name

    def get(self, key: _K, version: object, build: Callable[[], _V]) -> _V:
        return self.get_many({key: version}, lambda _keys: {key: build()})[0]

    def get_many(
        self, versions: Mapping[_K, object], build: Callable[[list[_K]], Mapping[_K, _V]]
    ) -> list[_V]:
        def load_or_build(keys: list[_K]) -> dict[_K, _V]:
            stored = {key: found for key in keys if (found := load(self._name, key))}
            values = {key: value for key, (version, value) in stored.items() if version == versions[key]}
            if missing := [key for key in keys if key not in values]:
                values |= build(missing)
                for key in missing:
                    store(self._name, key, value=(versions[key], values[key]))
            return values

        return super().get_many(versions, load_or_build)


def _name(key: tuple[object, ...]) -> str:
    return hashlib.sha256(repr((_code_version(), key)).encode()).hexdigest()


@functools.cache
def _code_version() -> int:
    """Changes with any upgrade, since other code may work the values out differently."""
    sources = (path for app in ("games", "tournaments") for path in (settings.BASE_DIR / app).rglob("*.py"))
    return max(path.stat().st_mtime_ns for path in sources)
