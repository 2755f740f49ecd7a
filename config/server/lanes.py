"""The threads that run the pages, in lanes, so that one kind of request cannot hold up the others.

Every view is synchronous. A fixed pool of threads keeps its connections, where Django's own ASGI handler
would start a thread and open a connection for each request.
"""

from typing import Any

from a2wsgi import WSGIMiddleware

from core.realtime.crowd import phones

_MONITORING = ("/healthz", "/readyz", "/metrics")
_CROWD = (b"x-live-refresh", b"crowd")


def in_lanes(wsgi_application: Any) -> Any:
    pages = WSGIMiddleware(wsgi_application, workers=8)
    monitoring = WSGIMiddleware(wsgi_application, workers=3)
    # Threads share one interpreter. More would refresh a hall no sooner, and would crowd its moves out.
    crowd = WSGIMiddleware(wsgi_application, workers=1)

    async def application(scope: Any, receive: Any, send: Any) -> None:
        if scope["path"] in _MONITORING:
            await monitoring(scope, receive, send)
        elif _CROWD not in scope["headers"]:
            await pages(scope, receive, send)
        else:
            phones.looking += 1
            try:
                await crowd(scope, receive, send)
            finally:
                phones.looking -= 1

    return application
