"""Authenticates WebSockets, and closes a person's sockets when their access changes."""

from importlib import import_module
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user
from django.http import HttpRequest, parse_cookie

from accounts.actors import Visitor
from accounts.models import User
from core.realtime.push import push_on_commit


def request_of(scope: dict[str, Any]) -> HttpRequest:
    """With the handshake's cookies and languages."""
    headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
    request = HttpRequest()
    request.COOKIES = parse_cookie(headers.get(b"cookie", ""))
    request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get(b"accept-language", "")
    return request


def visitor_of(scope: dict[str, Any]) -> Visitor:
    """Authenticates from the session cookie, as an HTTP request does."""
    request = request_of(scope)
    key = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(key)
    return get_user(request)


def group_of(user: User) -> str:
    """The channel group that each of the person's sockets must join, to close on `access.changed`."""
    return f"user.{user.pk}"


def close_sockets(user: User) -> None:
    """Closes the person's open sockets. Their pages reconnect, and permissions are checked again."""
    push_on_commit(group_of(user), {"type": "access.changed"})
