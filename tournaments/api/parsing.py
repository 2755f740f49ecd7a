"""Reading a request's body, and choosing the form of the reply."""

import math
import re
from collections.abc import Iterable, Mapping
from typing import IO, Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from rest_framework.exceptions import ParseError
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import JSONParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from core.bounds import validate_count

_MAX_DEPTH = 10
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


class OneRenderer(DefaultContentNegotiation):
    """The address alone says whether a reply is JSON or a file, so `Accept` is never refused."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type


class StorableJSONParser(JSONParser):
    """Takes a JSON object in UTF-8, without the values that JSON allows and a database does not."""

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> dict[str, Any]:
        try:
            body = super().parse(stream, media_type, {"encoding": "utf-8-sig"})
        except RecursionError:
            raise _too_deep() from None
        if not isinstance(body, dict):
            raise ParseError(_("The body must be a JSON object."))
        try:
            _check(body, depth=0)
        except ValidationError as error:
            raise ParseError(error.messages[0]) from None
        return body


def _check(value: object, depth: int) -> None:
    if depth > _MAX_DEPTH:
        raise _too_deep()
    if isinstance(value, dict | list):
        # Now, since a serializer would go through all the items before it counted them.
        validate_count(value)
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list):
        for item in value:
            _check(item, depth + 1)
    elif isinstance(value, str) and _UNSTORABLE.search(value):
        raise ParseError(_("Text may not hold a NUL character or half of a surrogate pair."))
    elif isinstance(value, float) and math.isinf(value):
        raise ParseError(_("A number is too large."))


def _too_deep() -> ParseError:
    return ParseError(_("The JSON is nested too deeply."))
