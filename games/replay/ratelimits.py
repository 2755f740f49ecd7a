"""How often one visitor may have the server work on cards and files of their own."""

from django.http import HttpRequest

from core.ratelimits import RateLimit, network_of

_PER_MINUTE = {"files": 20, "questions": 300}


def is_over_limit(request: HttpRequest, work: str) -> bool:
    """Counts this request. A whole hall shares an address, so whoever is signed in is counted alone."""
    key = f"user {request.user.pk}" if request.user.pk else network_of(request.META.get("REMOTE_ADDR", ""))
    return not RateLimit(f"replay-{work}", _PER_MINUTE[work], seconds=60).hit(key)
