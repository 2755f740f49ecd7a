"""Buffers a request's body before giving it a thread, which a phone on a weak signal would tie up."""

import asyncio
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.conf import settings

from config.owner.tokens import is_restore_upload
from core.faults import DISK_FAILED, fault_behind

# A larger body waits in a file, so that many uploads at once do not fill the memory.
_CHUNK_BYTES = 256 * 1024
# Anyone can start an upload, so their total is capped to keep disk space for the database.
_MAX_SPOOLED_BYTES = 256 * 1024 * 1024
_IDLE_TIMEOUT_SECONDS = 60

_BUSY = "The server is taking too many uploads. Try again shortly.\n服务器正在接收的上传太多，请稍后再试。\n"
_STALLED = "The upload stopped before its end. Try again.\n上传中断，请重试。\n"


def with_buffered_body(application: Any) -> Any:
    spooled: dict[IO[bytes], int] = {}

    async def wrapped(scope: dict[str, Any], receive: Any, send: Any) -> None:
        if is_restore_upload(scope["path"]):
            # Only the site's owner has this address. Django writes the file to disk as it comes.
            await application(scope, receive, send)
            return
        with SpooledTemporaryFile(_CHUNK_BYTES) as body:
            try:
                if await read_body(body, receive, send):
                    await _forward(application, body, scope, send)
            finally:
                spooled.pop(body, None)

    async def read_body(body: IO[bytes], receive: Any, send: Any) -> bool:
        more = True
        while more and body.tell() <= settings.MAX_REQUEST_BYTES:
            try:
                async with asyncio.timeout(_IDLE_TIMEOUT_SECONDS):
                    message = await receive()
            except (TimeoutError, asyncio.CancelledError):  # Only a server that is stopping cancels.
                await _refuse(send, 408, _STALLED)
                return False
            if message["type"] == "http.disconnect":
                return False
            try:
                body.write(message.get("body", b""))
                body.flush()
            except OSError as error:
                fault = fault_behind(error) or DISK_FAILED
                await _refuse(send, fault.status, fault.for_terminal())
                return False
            more = message.get("more_body", False)
            if body.tell() > _CHUNK_BYTES:
                spooled[body] = body.tell()
                if sum(spooled.values()) > _MAX_SPOOLED_BYTES:
                    await _refuse(send, 503, _BUSY)
                    return False
        return True

    return wrapped


async def _forward(application: Any, body: IO[bytes], scope: dict[str, Any], send: Any) -> None:
    size = body.tell()
    body.seek(0)

    async def receive_chunk() -> dict[str, Any]:
        return {"type": "http.request", "body": body.read(_CHUNK_BYTES), "more_body": body.tell() < size}

    # WSGI reads only as much as this header says, and the middleware checks the size limit against it.
    headers = [header for header in scope["headers"] if header[0] != b"content-length"]
    headers.append((b"content-length", b"%d" % size))
    await application(scope | {"headers": headers}, receive_chunk, send)


async def _refuse(send: Any, status: int, text: str) -> None:
    headers = [(b"content-type", b"text/plain; charset=utf-8"), (b"connection", b"close")]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": text.encode()})
