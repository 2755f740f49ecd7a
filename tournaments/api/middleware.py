from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, JsonResponse

from tournaments.api.errors import plain_error

_Handler = Callable[[HttpRequest], HttpResponse]


def errors_as_json(get_response: _Handler) -> _Handler:
    """Under /api/, replaces the site's error pages, which other middleware and crashes give."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        status = response.status_code
        if status < 400 or not request.path.startswith("/api/") or "json" in response.get("Content-Type", ""):
            return response
        replacement = JsonResponse(plain_error(status), json_dumps_params={"ensure_ascii": False})
        response.content = replacement.content
        response["Content-Type"], response["Content-Length"] = "application/json", len(replacement.content)
        return response

    return middleware
