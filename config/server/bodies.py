from typing import Any

from django.conf import settings


def with_whole_body(application: Any) -> Any:
    """Takes in a request's body before giving it a thread, which a phone on a weak signal would tie up."""

    async def wrapped(scope: dict[str, Any], receive: Any, send: Any) -> None:
        parts, size, more = [], 0, True
        while more and size <= settings.LARGEST_REQUEST:
            message = await receive()
            if message["type"] == "http.disconnect":
                return
            parts.append(message.get("body", b""))
            size, more = size + len(parts[-1]), message.get("more_body", False)

        async def receive_whole() -> dict[str, Any]:
            return {"type": "http.request", "body": b"".join(parts), "more_body": False}

        # WSGI goes by this header alone, and the site's middleware refuses a body that is too large by it.
        headers = [header for header in scope["headers"] if header[0] != b"content-length"]
        await application(
            scope | {"headers": [*headers, (b"content-length", b"%d" % size)]}, receive_whole, send
        )

    return wrapped
