"""Keeping what is costly to build, for as long as its tournament's version stays the same."""

import threading
from collections.abc import Callable
from typing import TypeVar

from django.core.cache.backends.base import BaseCache

_T = TypeVar("_T")

_SECONDS = 3600
_BUILDING = [threading.Lock() for _ in range(32)]


def kept(cache: BaseCache, key: str, version: object, build: Callable[[], _T]) -> _T:
    """`build` must not call this. The version is not in the key, so that a newer value replaces the older."""
    value: _T
    kept_version, value = cache.get(key, (None, None))
    if kept_version != version:
        # After a result a whole hall asks at once: one thread builds, and the others wait for it.
        with _BUILDING[hash(key) % len(_BUILDING)]:
            kept_version, value = cache.get(key, (None, None))
            if kept_version != version:
                value = build()
                cache.set(key, (version, value), _SECONDS)
    return value
