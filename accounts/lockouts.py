from typing import Any

from axes.handlers.database import AxesDatabaseHandler
from django.http import HttpRequest

from accounts.models import User


class LockoutHandler(AxesDatabaseHandler):
    def user_logged_in(self, sender: object, request: HttpRequest, user: User, **kwargs: Any) -> None:
        """Someone with no password has no failures to forget, and a whole hall of them signs in at once."""
        if user.has_password:
            super().user_logged_in(sender, request, user, **kwargs)  # type: ignore[no-untyped-call]
