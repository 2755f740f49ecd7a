from typing import Any

from axes.handlers.database import AxesDatabaseHandler
from axes.models import AccessAttempt
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import User, WrongCode


class LockoutHandler(AxesDatabaseHandler):
    def user_logged_in(self, sender: object, request: HttpRequest, user: User, **kwargs: Any) -> None:
        """Someone with no password has no failures to forget, and a whole hall of them signs in at once."""
        if user.has_password:
            super().user_logged_in(sender, request, user, **kwargs)  # type: ignore[no-untyped-call]


def bring_back_to_now() -> None:
    """After the system's clock is set back, wrong passwords and codes would count for that much longer."""
    now = timezone.now()
    # Asked first, because an idle server writes nothing.
    if (attempts := AccessAttempt.objects.filter(attempt_time__gt=now)).exists():
        attempts.update(attempt_time=now)
    if (codes := WrongCode.objects.filter(at__gt=now)).exists():
        codes.update(at=now)
