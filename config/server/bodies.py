from tempfile import SpooledTemporaryFile
from typing import Any

from django.conf import settings

# A larger body waits in a file, so that many uploads at once do not fill the memory.
_PIECE = 256 * 1024


def with_whole_body(application: Any) -> Any:
    """Takes in a request's body before giving it a thread, which a phone on a weak signal would tie up."""

    async def wrapped(scope: dict[str, Any], receive: Any, send: Any) -> None:
        with SpooledTemporaryFile(_PIECE) as body:
            size, more = 0, True
            while more and size <= settings.LARGEST_REQUEST:
                message = await receive()
                if message["type"] == "http.disconnect":
                    return
                size, more = size + body.write(message.get("body", b"")), message.get("more_body", False)
            body.seek(0)

            async def receive_piece() -> dict[str, Any]:
                return {"type": "http.request", "body": body.read(_PIECE), "more_body": body.tell() < size}

            # WSGI goes by this header alone, by which the site's middleware also refuses too large a body.
            headers = [header for header in scope["headers"] if header[0] != b"content-length"]
            headers.append((b"content-length", b"%d" % size))
            await application(scope | {"headers": headers}, receive_piece, send)

    return wrapped
