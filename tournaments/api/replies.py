"""Replies that are built once for each version of a tournament, and sent only to those who lack them."""

from collections.abc import Callable

from django.http import HttpResponse, HttpResponseNotModified
from django.utils.cache import get_conditional_response, set_response_etag
from django.utils.functional import cached_property
from django.utils.text import compress_string
from django.utils.translation import get_language
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response

from core.caching import VersionedCache

_JSON = "application/json"


class Reply:
    """Hashed and compressed once. Django's middleware would do both again for every phone that polls."""

    def __init__(self, response: HttpResponse) -> None:
        if isinstance(response, Response):
            response = HttpResponse(JSONRenderer().render(response.data), content_type=_JSON)
        self.content, self._headers = response.content, dict(response.headers)
        self._compresses = len(self.content) > 1024 and response["Content-Type"] == _JSON
        # Weak, because the plain and the compressed form share it.
        self._etag = "W/" + set_response_etag(response).get("ETag", '""')

    @cached_property
    def _compressed(self) -> bytes:
        return compress_string(self.content)

    def answer(self, request: Request) -> HttpResponse:
        if isinstance(get_conditional_response(request, self._etag), HttpResponseNotModified):
            response: HttpResponse = HttpResponseNotModified()
        elif self._compresses and "gzip" in request.META.get("HTTP_ACCEPT_ENCODING", ""):
            response = HttpResponse(self._compressed, headers=self._headers | {"Content-Encoding": "gzip"})
        else:
            response = HttpResponse(self.content, headers=self._headers)
        response["ETag"] = self._etag
        response["Cache-Control"] = "private, no-cache" if request.auth else "no-cache"
        response["Vary"] = "Accept-Encoding, Authorization"
        return response


_replies: VersionedCache[tuple[str | None, str], Reply] = VersionedCache(maxsize=200, max_age_seconds=3600)


def cached_reply(name: str, version: object, build: Callable[[], HttpResponse]) -> Reply:
    """The version is read before the reply is built, so a reply is never older than its version."""
    return _replies.get((get_language(), name), version, lambda: Reply(build()))
