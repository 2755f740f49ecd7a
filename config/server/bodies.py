"""Takes in a request's body before giving it a thread, which a phone on a weak signal would tie up."""

import asyncio
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.conf import settings

# A larger body waits in a file, so that many uploads at once do not fill the memory.
_PIECE = 256 * 1024
# Nor the disk, which the moves need: anyone can start an upload.
_MOST_IN_FILES = 256 * 1024 * 1024
_SILENCE_SECONDS = 60

_BUSY = "The server is taking too many uploads. Try again shortly.\n服务器正在接收的上传太多，请稍后再试。\n"
_STALLED = "The upload stopped before its end. Try again.\n上传中断，请重试。\n"


def with_whole_body(application: Any) -> Any:
    in_files: dict[IO[bytes], int] = {}

    async def wrapped(scope: dict[str, Any], receive: Any, send: Any) -> None:
        with SpooledTemporaryFile(_PIECE) as body:
            try:
                if await take_in(body, receive, send):
                    await _pass_on(application, body, scope, send)
            finally:
                in_files.pop(body, None)

    async def take_in(body: IO[bytes], receive: Any, send: Any) -> bool:
        more = True
        while more and body.tell() <= settings.LARGEST_REQUEST:
            try:
                async with asyncio.timeout(_SILENCE_SECONDS):
                    message = await receive()
            except (TimeoutError, asyncio.CancelledError):  # Only a server that is stopping cancels.
                await _refuse(send, 408, _STALLED)
                return False
            if message["type"] == "http.disconnect":
                return False
            body.write(message.get("body", b""))
            more = message.get("more_body", False)
            if body.tell() > _PIECE:
                in_files[body] = body.tell()
                if sum(in_files.values()) > _MOST_IN_FILES:
                    await _refuse(send, 503, _BUSY)
                    return False
        return True

    return wrapped


async def _pass_on(application: Any, body: IO[bytes], scope: dict[str, Any], send: Any) -> None:
    size = body.tell()
    body.seek(0)

    async def receive_piece() -> dict[str, Any]:
        return {"type": "http.request", "body": body.read(_PIECE), "more_body": body.tell() < size}

    # WSGI goes by this header alone, by which the site's middleware also refuses too large a body.
    headers = [header for header in scope["headers"] if header[0] != b"content-length"]
    headers.append((b"content-length", b"%d" % size))
    await application(scope | {"headers": headers}, receive_piece, send)


async def _refuse(send: Any, status: int, text: str) -> None:
    headers = [(b"content-type", b"text/plain; charset=utf-8"), (b"connection", b"close")]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": text.encode()})
