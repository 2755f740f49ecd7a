"""Separate thread pools for the views, so that one kind of request cannot hold up the others.

Every view is synchronous. A fixed pool of threads keeps its connections, where Django's own ASGI handler
would start a thread and open a connection for each request.
"""

from typing import Any

from a2wsgi import WSGIMiddleware


def with_thread_pools(wsgi_application: Any) -> Any:
    pages = WSGIMiddleware(wsgi_application, workers=8)
    monitoring = WSGIMiddleware(wsgi_application, workers=3)
    # The other checks may all be waiting for a database or a broker that has frozen.
    liveness = WSGIMiddleware(wsgi_application, workers=1)
    pools = {"/healthz": liveness, "/readyz": monitoring, "/metrics": monitoring}

    async def application(scope: Any, receive: Any, send: Any) -> None:
        await pools.get(scope["path"], pages)(scope, receive, send)

    return application
