"""Who is behind a socket, and how to make them prove it again."""

from importlib import import_module
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user
from django.http import HttpRequest, parse_cookie

from accounts.actors import Visitor
from accounts.models import User
from core.realtime.push import push_on_commit


def visitor_of(scope: dict[str, Any]) -> Visitor:
    """Decides from the session cookie exactly as a page would."""
    cookies = parse_cookie(dict(scope["headers"]).get(b"cookie", b"").decode("latin-1"))
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(
        cookies.get(settings.SESSION_COOKIE_NAME)
    )
    return get_user(request)


def group_of(user: User) -> str:
    return f"user.{user.pk}"


def drop_sockets(user: User) -> None:
    """Closes the person's open sockets. Their pages reconnect, and get what the person may now have."""
    push_on_commit(group_of(user), {"type": "access.changed"})
