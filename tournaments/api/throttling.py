from typing import TYPE_CHECKING

from rest_framework import settings
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from core.ratelimits import RateLimit, network_of
from tournaments.api.models import Token
from tournaments.archive.services import OWN_REQUEST

if TYPE_CHECKING:
    from rest_framework.views import APIView

_MINUTE = 60


class CountingThrottle(BaseThrottle):
    """Counts a token's requests, or else an address's, for a minute from the first.

    DRF's own throttles copy a list of every recent request's time on each request, which is slow at the
    rate that a hall is allowed.
    """

    _seconds_left = 0.0

    def allow_request(self, request: Request, view: "APIView") -> bool:
        if OWN_REQUEST in request.META:
            return True
        if isinstance(request.auth, Token):
            scope, key = "token", str(request.auth.pk)
        else:
            # The server has already applied what a trusted proxy forwarded.
            scope, key = "address", network_of(request.META.get("REMOTE_ADDR", ""))
        allowed = int(str(settings.api_settings.DEFAULT_THROTTLE_RATES[scope]).removesuffix("/minute"))
        limit = RateLimit(f"api-{scope}", allowed, seconds=_MINUTE)
        if limit.hit(key):
            return True
        self._seconds_left = limit.retry_after(key)
        return False

    def wait(self) -> float:
        return max(1, self._seconds_left)
