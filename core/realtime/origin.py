"""Keeps other sites' pages from opening a socket with a visitor's cookies."""

from typing import Any
from urllib.parse import urlsplit

from channels.middleware import BaseMiddleware
from django.conf import settings


class SameOriginOnly(BaseMiddleware):
    """Compares Origin with Host: a list of allowed hosts is no help when it has to be "*"."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        headers = dict(scope["headers"])
        origin = headers.get(b"origin", b"").decode("latin-1").lower()
        host = headers.get(b"host", b"").decode("latin-1").lower()
        # Only browsers send an Origin, and only browsers attach cookies automatically.
        if not origin or origin.partition("://")[2] in (host, urlsplit(settings.PUBLIC_URL).netloc or host):
            return await super().__call__(scope, receive, send)
        await receive()
        await send({"type": "websocket.close"})
        return None
