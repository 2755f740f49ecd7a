"""How often one visitor may have the server work on cards and files of their own."""

from contextlib import suppress

from django.core.cache import caches
from django.http import HttpRequest

_SECONDS = 60
_MOST = {"files": 20, "questions": 300}


def has_used_up(request: HttpRequest, work: str) -> bool:
    """Counts this request. A whole hall shares an address, so whoever is signed in is counted alone."""
    cache = caches["api-rates"]
    key = f"replay:{work}:{request.user.pk or request.META.get('REMOTE_ADDR', '')}"
    if not cache.add(key, 1, _SECONDS):
        with suppress(ValueError):  # the minute has just ended
            return cache.incr(key) > _MOST[work]
    return False
