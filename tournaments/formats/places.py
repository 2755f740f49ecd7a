"""Places that equals share."""

from collections.abc import Mapping
from typing import Any, TypeVar

_T = TypeVar("_T")


def shared_ranks(keys: Mapping[_T, Any]) -> dict[_T, int]:
    """Ranks by key, highest first. Equals share a rank and keep their order.

    >>> shared_ranks({"a": 1, "b": 5, "c": 5})
    {'b': 1, 'c': 1, 'a': 3}
    """
    first_place: dict[Any, int] = {}
    best_first = sorted(keys, key=keys.__getitem__, reverse=True)
    return {item: first_place.setdefault(keys[item], place) for place, item in enumerate(best_first, 1)}
