"""The one shape of every error: {"error": {"code", "message", "fields"}}."""

from collections.abc import Iterator
from typing import Any

from django.core.exceptions import RequestDataTooBig
from django.http import Http404
from django.utils.translation import gettext as _
from rest_framework.exceptions import APIException, NotFound, ValidationError
from rest_framework.response import Response

from core.errors import Refused
from tournaments.formats.errors import ResultError, SchemeError
from tournaments.services.tournaments import InvalidSettings

_STATUS_OF_REFUSAL = {
    **dict.fromkeys(["forbidden", "own_match"], 403),
    **dict.fromkeys(["bad_number", "bad_points", "bad_sides", "too_long", "unknown_bot", "wrong_size"], 400),
    "unknown_season": 400,
    "misread": 400,
    "key_reused": 422,
}


def error_body(code: str, message: object, fields: dict[str, list[str]] | None = None) -> dict[str, Any]:
    return {"error": {"code": code, "message": str(message), "fields": fields or {}}}


def plain_error(status: int) -> dict[str, Any]:
    """For what goes wrong before or outside a view, of which only the status is known."""
    if status == 404:
        return error_body("not_found", _("There is nothing at this address, or it is private."))
    if status == 413:
        return error_body("too_large", _("The request is too large."))
    if status >= 500:
        return error_body("server_error", _("Something went wrong on the server."))
    return error_body("bad_request", _("The request's address or headers are unusable."))


def handle_exception(error: Exception, context: object) -> Response | None:
    if isinstance(error, InvalidSettings):
        return _invalid(error.errors)
    if isinstance(error, ValidationError):
        return _invalid(error.detail)
    if isinstance(error, Refused):
        is_bad_input = isinstance(error.__cause__, ResultError | SchemeError)
        status = 400 if is_bad_input else _STATUS_OF_REFUSAL.get(error.code, 409)
        return Response(error_body(error.code, error), status)
    if isinstance(error, Http404 | NotFound | RequestDataTooBig):
        status = 413 if isinstance(error, RequestDataTooBig) else 404
        return Response(plain_error(status), status)
    if isinstance(error, APIException):
        offered = {"WWW-Authenticate": "auth_header", "Retry-After": "wait"}
        headers = {name: str(getattr(error, key)) for name, key in offered.items() if hasattr(error, key)}
        return Response(error_body(str(error.get_codes()), error.detail), error.status_code, headers=headers)
    return None


def _invalid(detail: object) -> Response:
    fields: dict[str, list[str]] = {}
    for path, message in _flattened(detail, ()):
        fields.setdefault(".".join(path), []).append(message)
    summary = " ".join(
        f"{name}: {' '.join(messages)}".removeprefix(": ") for name, messages in fields.items()
    )
    fields.pop("", None)
    return Response(error_body("invalid", summary, fields), 400)


def _flattened(detail: object, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], str]]:
    if isinstance(detail, dict):
        for name, inner in detail.items():
            yield from _flattened(inner, path if name == "non_field_errors" else (*path, str(name)))
    elif isinstance(detail, list):
        for index, inner in enumerate(detail):
            yield from _flattened(inner, path if isinstance(inner, str) else (*path, str(index)))
    else:
        yield path, str(detail)
