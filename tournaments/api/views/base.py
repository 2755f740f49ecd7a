"""What every endpoint shares: who asks, which tournament, pages, ETags, and the schema's common parts."""

import functools
from collections.abc import Callable
from typing import Any, ClassVar, Literal

from django.http import Http404, HttpResponse, QueryDict
from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema
from rest_framework.decorators import action
from rest_framework.exceptions import AuthenticationFailed, NotAuthenticated, PermissionDenied
from rest_framework.pagination import PageNumberPagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.viewsets import ViewSet

from accounts.models import Club, User
from tournaments.api import idempotency
from tournaments.api.models import Token
from tournaments.api.replies import Reply, cached_reply
from tournaments.api.serializers.common import ErrorSerializer
from tournaments.api.versions import TournamentVersion, current_version
from tournaments.models import Tournament

_Handler = Callable[..., Any]
_Serializer = type[Serializer[Any]]

_ERRORS = {"4XX": OpenApiResponse(ErrorSerializer, "Refused: `error.code` says why.")}
_UNCHANGED = {304: OpenApiResponse(None, "The reply still has the ETag in `If-None-Match`.")}
_KEY = OpenApiParameter(
    idempotency.HEADER,
    location=OpenApiParameter.HEADER,
    pattern=idempotency.KEY_PATTERN,
    description="Send the same key with a retry, and the request is carried out only once.",
)


class _Pages(PageNumberPagination):
    page_size = 100
    page_size_query_param = "page_size"

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        return super().get_paginated_response_schema(schema) | {
            "required": ["count", "next", "previous", "results"]
        }


class Endpoint(ViewSet):
    pagination_class: ClassVar[type[PageNumberPagination]] = _Pages
    lookup_value_converter = "int"
    # Without OPTIONS, or `Allow` would offer it. A browser's preflight is answered before it gets here.
    http_method_names = ["get", "head", "post", "patch", "delete"]

    def perform_authentication(self, request: Request) -> None:
        try:
            super().perform_authentication(request)
        except AuthenticationFailed:
            # DRF would answer before counting the request against its address.
            self.check_throttles(request)
            raise

    @property
    def token(self) -> Token:
        if not isinstance(self.request.auth, Token):
            raise NotAuthenticated(_("This needs a token, sent as “Authorization: Bearer TOKEN”."))
        return self.request.auth

    @property
    def organiser(self) -> User:
        return self.token.membership.user

    @property
    def club(self) -> Club:
        return self.token.membership.club

    @property
    def own_club_id(self) -> int | None:
        return self.token.membership.club_id if self.request.auth else None

    def require_token(self) -> Token:
        return self.token

    def serializer_context(self) -> dict[str, Any]:
        return {"request": self.request}

    def show(self, serializer: _Serializer, value: Any, status: int = 200) -> Response:
        return Response(serializer(value, context=self.serializer_context()).data, status)

    def show_page(self, serializer: _Serializer, rows: Any, load: Callable[[Any], Any] = list) -> Response:
        """`load` fetches what the rows of one page need."""
        pages = self.pagination_class()
        page = load(pages.paginate_queryset(rows, self.request, self))
        return pages.get_paginated_response(
            serializer(page, many=True, context=self.serializer_context()).data
        )


class TournamentEndpoint(Endpoint):
    """For an address with a tournament's `slug`. A private one exists only for its own club's tokens."""

    @cached_property
    def current(self) -> TournamentVersion:
        current = current_version(self.kwargs["slug"])
        if current is None or (current.is_private and current.club_id != self.own_club_id):
            raise Http404
        return current

    @cached_property
    def tournament(self) -> Tournament:
        return Tournament.objects.select_related("club").get(pk=self.current.pk)

    def require_token(self) -> Token:
        # The services check only the person, who may also organise other clubs than the token's.
        token = self.token
        if "slug" in self.kwargs and self.current.club_id != self.own_club_id:
            raise PermissionDenied(_("This token belongs to another club."), "forbidden")
        return token


def routed(verb: Literal["get", "post"], *, detail: bool = True) -> Callable[[_Handler], _Handler]:
    """Gives a method an address of its name, under a row or the list. Put it below `reads` or `writes`."""
    return lambda method: action([verb], detail, method.__name__.replace("_", "-"))(method)


def reads(
    summary: str, reply: Any, query: _Serializer | None = None, *, cached: bool = False, token: bool = False
) -> Callable[[_Handler], _Handler]:
    """Makes a GET handler of a method that takes the checked `query` as keywords.

    A `cached` reply is the same for all who may see the tournament, and changes only with its version.
    """

    def decorate(method: _Handler) -> _Handler:
        @functools.wraps(method)
        def handler(view: Any, request: Request, **address: Any) -> HttpResponse:
            if token:
                view.require_token()
            build = functools.partial(method, view, **_checked_query(query, request.query_params))
            built = cached_reply(request.build_absolute_uri(), view.current, build) if cached else build()
            return (built if isinstance(built, Reply) else Reply(built)).answer(request)

        return extend_schema(
            summary=summary,
            parameters=[query] if query else None,
            responses={**(reply if isinstance(reply, dict) else {200: reply}), **_UNCHANGED, **_ERRORS},
            auth=[{"token": []}] if token else [{}, {"token": []}],  # type: ignore[list-item]
        )(handler)

    return decorate


def writes(
    summary: str,
    body: _Serializer | None,
    reply: _Serializer | None,
    status: int = 200,
    *,
    slow: bool = False,
) -> Callable[[_Handler], _Handler]:
    """Makes a handler of a method that takes the checked `body` as keywords, and returns what `reply` shows.

    It runs in one transaction, unless it is `slow`.
    """
    status = status if reply else 204

    def decorate(method: _Handler) -> _Handler:
        @functools.wraps(method)
        def handler(view: Endpoint, request: Request, **address: Any) -> Response:
            def write() -> Response:
                view.require_token()
                done = method(view, **(_checked_body(body, request, view.club) if body else {}))
                return view.show(reply, done, status) if reply else Response(status=status)

            return idempotency.run_once(request, view.token, write, slow=slow)

        responses: dict[Any, Any] = {status: reply, **_ERRORS}
        return extend_schema(summary=summary, request=body, parameters=[_KEY], responses=responses)(handler)

    return decorate


def _checked_query(query: _Serializer | None, given: QueryDict) -> dict[str, Any]:
    if query is None or not given:
        return {}
    checked = query(data={name: value for name, value in given.items() if value})
    checked.is_valid(raise_exception=True)
    # The paginator reads these for itself.
    return {
        name: value for name, value in checked.validated_data.items() if name not in ("page", "page_size")
    }


def _checked_body(body: _Serializer, request: Request, club: Club) -> dict[str, Any]:
    checked = body(data=request.data or {}, partial=request.method == "PATCH", context={"club": club})
    checked.is_valid(raise_exception=True)
    return dict(checked.validated_data)
