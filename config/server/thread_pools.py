"""Separate thread pools for the views, so that one kind of request cannot hold up the others.

Every view is synchronous. A fixed pool of threads keeps its connections, where Django's own ASGI handler
would start a thread and open a connection for each request.
"""

from typing import Any

from a2wsgi import WSGIMiddleware

from core.realtime.pacing import pacer

_MONITORING_PATHS = ("/readyz", "/metrics")
_PACED_REFRESH_HEADER = (b"x-live-refresh", b"crowd")


def with_thread_pools(wsgi_application: Any) -> Any:
    pages = WSGIMiddleware(wsgi_application, workers=8)
    monitoring = WSGIMiddleware(wsgi_application, workers=3)
    # The other checks may all be waiting for a database or a broker that has frozen.
    liveness = WSGIMiddleware(wsgi_application, workers=1)
    # Threads share the GIL, so more would not refresh pages sooner, and would slow the moves.
    refreshes = WSGIMiddleware(wsgi_application, workers=1)

    async def application(scope: Any, receive: Any, send: Any) -> None:
        if scope["path"] == "/healthz":
            await liveness(scope, receive, send)
        elif scope["path"] in _MONITORING_PATHS:
            await monitoring(scope, receive, send)
        elif _PACED_REFRESH_HEADER not in scope["headers"]:
            await pages(scope, receive, send)
        else:
            pacer.pending_requests += 1
            try:
                await refreshes(scope, receive, send)
            finally:
                pacer.pending_requests -= 1

    return application
