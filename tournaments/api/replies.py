"""Replies that are built once for each version of a tournament, and sent only to those who lack them."""

import gzip
import hashlib
from collections.abc import Callable
from typing import NamedTuple, Self

from django.http import HttpResponse, HttpResponseNotModified
from django.utils.cache import get_conditional_response
from django.utils.translation import get_language
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response

from core.caching import VersionedCache

_JSON = "application/json"
_WORTH_COMPRESSING = 1024


class Reply(NamedTuple):
    content: bytes
    compressed: bytes | None
    etag: str
    headers: dict[str, str]

    @classmethod
    def of(cls, response: HttpResponse) -> Self:
        if isinstance(response, Response):
            content, headers = JSONRenderer().render(response.data), {"Content-Type": _JSON}
        else:
            content, headers = response.content, dict(response.headers)
        shrinks = len(content) > _WORTH_COMPRESSING and headers["Content-Type"] == _JSON
        # Not GZipMiddleware, which would compress a cached reply again for every request.
        compressed = gzip.compress(content, 4, mtime=0) if shrinks else None
        return cls(content, compressed, f'"{hashlib.sha256(content).hexdigest()[:32]}"', headers)

    def answer(self, request: Request) -> HttpResponse:
        # Weak, because the plain and the compressed form share it.
        etag = f"W/{self.etag}"
        if isinstance(get_conditional_response(request, etag), HttpResponseNotModified):
            response: HttpResponse = HttpResponseNotModified()
        elif self.compressed and "gzip" in request.META.get("HTTP_ACCEPT_ENCODING", ""):
            response = HttpResponse(self.compressed, headers=self.headers | {"Content-Encoding": "gzip"})
        else:
            response = HttpResponse(self.content, headers=self.headers)
        response["ETag"] = etag
        response["Cache-Control"] = "private, no-cache" if request.auth else "no-cache"
        response["Vary"] = "Accept-Encoding, Authorization"
        return response


_replies: VersionedCache[tuple[str | None, str], Reply] = VersionedCache(maxsize=200, max_age_seconds=3600)


def cached_reply(name: str, version: object, build: Callable[[], HttpResponse]) -> Reply:
    """The version is read before the reply is built, so a reply is never older than its version."""
    return _replies.get((get_language(), name), version, lambda: Reply.of(build()))
