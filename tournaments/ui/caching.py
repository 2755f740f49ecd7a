"""What a whole hall of phones looks at is drawn once for each version of the tournament."""

from collections.abc import Callable

from django.utils.translation import get_language

from core.caching import VersionedCache
from tournaments.models import Tournament

_pages: VersionedCache[tuple[int, str | None, str], str] = VersionedCache(maxsize=300, max_age_seconds=3600)


def cached(tournament: Tournament, name: str, draw: Callable[[], str], *, has_running_scores: bool) -> str:
    """`draw` must depend on the visitor only through `name`."""
    version = tournament.version if has_running_scores else tournament.settled_version
    return _pages.get((tournament.pk, get_language(), name), version, draw)
