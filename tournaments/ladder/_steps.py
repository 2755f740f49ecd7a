"""A ladder's ratings, kept up to date from those last worked out, in this process or before a restart."""

from collections.abc import Hashable
from dataclasses import dataclass

from core import stored
from core.caching import VersionedCache
from tournaments.ladder._matches import matches_in
from tournaments.ladder._ratings import RatingUpdate, rate

# After a restart, so many matches are read and rated again in about the time that a page takes.
_MOST_UNSTORED = 400


@dataclass(slots=True)
class _Rated:
    versions: dict[int, int]
    steps: list[RatingUpdate]
    # The matches that have been read or rated since it was stored.
    unstored: int = 0


_cache: VersionedCache[Hashable, _Rated] = VersionedCache(maxsize=32)


def rating_steps(ladder: Hashable, versions: dict[int, int], *, store: bool) -> list[RatingUpdate]:
    """A step for each tournament. `versions` maps their ids, oldest first, to their current versions.

    Storing is slow, so it is left to the task that rates ahead.
    """
    rated = _cache.get(ladder, list(versions.items()), lambda: _update(ladder, versions))
    if store and rated.unstored > _MOST_UNSTORED:
        rated.unstored = 0
        stored.store("ladder", ladder, value=rated)
    return rated.steps


def _update(ladder: Hashable, versions: dict[int, int]) -> _Rated:
    before: _Rated = _cache.previous(ladder) or stored.load("ladder", ladder) or _Rated({}, [])
    old = dict(zip(before.versions, before.steps, strict=True))
    changed = {pk: version for pk, version in versions.items() if before.versions.get(pk) != version}
    fresh = dict(zip(changed, matches_in(changed), strict=True))
    steps = rate([fresh[pk] if pk in fresh else old[pk].matches for pk in versions], before.steps)
    unstored = before.unstored + sum(
        len(step.matches)
        for pk, step in zip(versions, steps, strict=True)
        if pk in fresh or step is not old[pk]
    )
    return _Rated(versions, steps, unstored)
