"""Asking the site's own views, as a visitor who is not signed in. They alone decide what is public."""

import io
from urllib.parse import unquote, urlsplit

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.core.handlers.wsgi import WSGIRequest
from django.http import Http404
from django.urls import resolve

# What the views take for their own address. The site always answers to this name.
ORIGIN = "http://localhost"
# A key of `request.META` that no header can set. The API does not count such requests against any limit.
OWN_REQUEST = "guandan.own_request"


def fetch(address: str) -> bytes | None:
    """None if the public gets anything but the thing itself."""
    parts = urlsplit(address)
    request = WSGIRequest(
        {
            "REQUEST_METHOD": "GET",
            "PATH_INFO": unquote(parts.path, "latin-1"),
            "QUERY_STRING": parts.query,
            "HTTP_HOST": urlsplit(ORIGIN).netloc,
            "wsgi.url_scheme": "http",
            "wsgi.input": io.BytesIO(),
            OWN_REQUEST: True,
        }
    )
    request.user = AnonymousUser()
    request.resolver_match = route = resolve(request.path_info)
    try:
        response = route.func(request, *route.args, **route.kwargs)
    except (Http404, PermissionDenied):
        return None
    return bytes(response.content) if response.status_code == 200 else None
