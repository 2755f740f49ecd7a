"""What a whole hall of phones looks at is drawn once for each version of the tournament."""

from collections.abc import Callable

from django.core.cache import cache
from django.utils.translation import get_language

from tournaments.models import Tournament
from tournaments.selectors.keeping import kept


def cached(tournament: Tournament, name: str, draw: Callable[[], str], *, has_running_scores: bool) -> str:
    """`draw` must depend on the visitor only through `name`."""
    version = tournament.version if has_running_scores else tournament.settled_version
    return kept(cache, f"public:{tournament.pk}:{get_language()}:{name}", version, draw)
