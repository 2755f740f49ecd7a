from collections.abc import Callable
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import resolve_url
from django.template.loader import render_to_string
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from config.owner.tokens import is_restore_upload
from core.bounds import LARGEST_NUMBER, LONGEST_TEXT

_Handler = Callable[[HttpRequest], HttpResponse]

_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
    "connect-src 'self' ws://{host} wss://{host}; object-src 'none'; base-uri 'none'; form-action 'self'"
)


def content_security_policy(get_response: _Handler) -> _Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        # Older Safari does not count sockets as 'self'.
        policy = _POLICY.format(host=request.get_host())
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", policy)
        return response

    return middleware


def refuse_unusable_requests(get_response: _Handler) -> _Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        # PostgreSQL cannot even compare text that holds a NUL, so none may reach a query from a URL.
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            raise BadRequest("The address holds a NUL character.")
        if any(len(text) > LONGEST_TEXT for _name, texts in request.GET.lists() for text in texts):
            raise BadRequest("A part of the address is too long.")
        length = str(request.META.get("CONTENT_LENGTH", ""))
        is_too_long = length.isdecimal() and int(length) > settings.MAX_REQUEST_BYTES
        if is_too_long and not is_restore_upload(request.path):
            return HttpResponse(render_to_string("413.html"), status=413)
        return get_response(request)

    def process_view(request: HttpRequest, view: object, args: object, kwargs: dict[str, object]) -> None:
        # SQLite cannot even compare a number that is too large for it.
        if any(isinstance(value, int) and value > LARGEST_NUMBER for value in kwargs.values()):
            raise Http404

    middleware.process_view = process_view  # type: ignore[attr-defined]
    return middleware


def sign_in_on_the_whole_page(get_response: _Handler) -> _Handler:
    """When a session has ended, htmx would follow the redirect and draw the sign-in page inside a panel."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response, htmx = get_response(request), HtmxDetails(request)
        if not htmx or urlsplit(response.get("Location", "")).path != resolve_url(settings.LOGIN_URL):
            return response
        return HttpResponseClientRedirect(redirect_to_login(htmx.current_url_abs_path or "/").url)

    return middleware
