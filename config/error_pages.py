"""The answer to a request that failed. It names the cause, where that is the machine's."""

import sys

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views import defaults
from django_htmx.http import trigger_client_event

from core.faults import fault_behind
from tournaments.api.errors import error_body


def server_error(request: HttpRequest) -> HttpResponse:
    return _naming_the_fault(request) or defaults.server_error(request)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django counts a session that it could not save as a bad request."""
    return _naming_the_fault(request) or defaults.bad_request(request, exception)


def _naming_the_fault(request: HttpRequest) -> HttpResponse | None:
    if (fault := fault_behind(sys.exception())) is None:
        return None
    if request.path.startswith("/api/"):
        body = error_body(fault.code, fault)
        return JsonResponse(body, status=fault.status, json_dumps_params={"ensure_ascii": False})
    response = HttpResponse(render_to_string("site/fault.html", {"fault": fault}), status=fault.status)
    if request.method == "POST":
        # htmx shows no error page, and someone is waiting to hear whether this was saved.
        trigger_client_event(response, "server-fault", {"message": str(fault)})
    return response
