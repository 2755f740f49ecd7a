"""What a whole hall of phones looks at is worked out once for each version of the tournament."""

from collections.abc import Callable
from threading import Lock
from typing import TypeVar, cast

from django.core.cache import cache
from django.utils.translation import get_language

from tournaments.models import Tournament

_T = TypeVar("_T")
_SECONDS = 600
# Every phone asks at the same moment after a result: one does the work while the others wait.
_WORKING = Lock()


def cached(tournament: Tournament, name: str, compute: Callable[[], _T]) -> _T:
    """`compute` must depend on the visitor only through `name`, return a value, and not call this."""
    key = f"public:{tournament.pk}:{tournament.version}:{get_language()}:{name}"
    value = cache.get(key)
    if value is None:
        with _WORKING:
            value = cache.get_or_set(key, compute, _SECONDS)
    return cast(_T, value)
