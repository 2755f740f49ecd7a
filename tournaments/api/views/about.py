"""The API's schema, its index, and its 404 for unknown URLs."""

import functools

from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect, JsonResponse
from django.urls import resolve
from django.utils import translation
from django.views.decorators.csrf import csrf_exempt
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.reverse import reverse

from tournaments.api.errors import plain_error
from tournaments.api.replies import Reply
from tournaments.api.views.base import Endpoint


@extend_schema(exclude=True)
class About(Endpoint):
    def index(self, request: Request) -> Response:
        names = {"clubs": "club-list", "tournaments": "tournament-list", "schema": "schema", "docs": "docs"}
        return Response({label: reverse(f"api:{name}", request=request) for label, name in names.items()})

    def openapi(self, request: Request) -> HttpResponse:
        return _schema().answer(request)


@functools.cache
def _schema() -> Reply:
    with translation.override("en"):
        return Reply(Response(SchemaGenerator().get_schema(public=True)))  # type: ignore[no-untyped-call]


@csrf_exempt
def unknown(request: HttpRequest) -> HttpResponse:
    # Only a read is redirected: a client would turn a redirected POST into a GET.
    is_read = request.method in ("GET", "HEAD")
    if is_read and not request.path.endswith("/") and resolve(f"{request.path_info}/").func is not unknown:
        return HttpResponsePermanentRedirect(request.get_full_path(force_append_slash=True))
    return JsonResponse(plain_error(404), status=404, json_dumps_params={"ensure_ascii": False})
