"""Serves versioned assets from memory, and modules as bundles: a whole hall opens its screens at once.

WhiteNoise and ServeStatic read the file in a thread for each request, at 0.5 and 1.4 ms against 0.01 here.
"""

import asyncio
import gzip
import re
from typing import Any, NamedTuple

from django.conf import settings

from config.server import bundles
from core.assets import VERSION_LENGTH, assets_version

_VERSIONED = re.compile(rf"{settings.STATIC_URL}([0-9a-f]{{{VERSION_LENGTH}}})/(.+)")
_COPIED_HEADERS = (b"content-type", b"x-content-type-options")


class _Asset(NamedTuple):
    headers: list[tuple[bytes, bytes]]
    plain: bytes
    gzipped: bytes


def with_versioned_assets(application: Any) -> Any:
    """Fetches each asset from `application` once, at its unversioned URL, and then caches it."""
    cache: dict[str, _Asset] = {}
    fetch_lock = asyncio.Lock()
    current = assets_version()

    async def wrapped(scope: dict[str, Any], receive: Any, send: Any) -> None:
        found = _VERSIONED.fullmatch(scope["path"])
        if found is None:
            await application(scope, receive, send)
            return
        version, name = found.groups()
        unversioned = scope | {"path": f"{settings.STATIC_URL}{name}"}
        # A page from before an upgrade gets the current file, without the long cache lifetime.
        if version != current or scope["method"] != "GET":
            await application(unversioned, receive, send)
            return
        if name not in cache:
            async with fetch_lock:
                if name not in cache and (asset := await _fetch(application, unversioned, name)):
                    cache[name] = asset
        if name in cache:
            await _send(cache[name], scope, send)
        else:
            await application(unversioned, receive, send)

    return wrapped


async def _fetch(application: Any, scope: dict[str, Any], name: str) -> _Asset | None:
    messages: list[dict[str, Any]] = []

    async def no_body() -> dict[str, Any]:
        return {"type": "http.request"}

    async def collect(message: dict[str, Any]) -> None:
        messages.append(message)

    # Drop Range and conditional headers, so that the whole file comes back.
    host = [header for header in scope["headers"] if header[0] == b"host"]
    await application(scope | {"headers": host}, no_body, collect)
    start, *parts = messages
    if start["status"] != 200:
        return None
    body = b"".join(part.get("body", b"") for part in parts)
    if bundles.is_module(name):
        body = (await asyncio.to_thread(bundles.bundle, name)).encode()
    headers = [header for header in start["headers"] if header[0] in _COPIED_HEADERS]
    return _Asset(headers, body, await asyncio.to_thread(gzip.compress, body))


async def _send(asset: _Asset, scope: dict[str, Any], send: Any) -> None:
    accepts_gzip = b"gzip" in dict(scope["headers"]).get(b"accept-encoding", b"")
    body = asset.gzipped if accepts_gzip else asset.plain
    headers = [
        *asset.headers,
        (b"cache-control", b"public, max-age=31536000, immutable"),
        (b"vary", b"Accept-Encoding"),
        (b"content-length", b"%d" % len(body)),
        *[(b"content-encoding", b"gzip")] * accepts_gzip,
    ]
    await send({"type": "http.response.start", "status": 200, "headers": headers})
    await send({"type": "http.response.body", "body": body})
