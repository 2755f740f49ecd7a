"""The HTTP and WebSocket server."""

import gc
import logging
import socket
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import uvicorn
from django.core.management import CommandError
from django.db import Error, connection

from config.logs import is_not_shutdown_noise
from config.timekeeping import keep_time
from games.services import outages

# Above the protocol's own limit, so that an oversized move gets an answer and not a closed socket.
_MAX_FRAME_BYTES = 1024 * 1024
# Limits on open files to try. The second is the most that some versions of macOS allow.
_OPEN_FILES = (65_536, 10_240)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, OverflowError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (")[0].rstrip(".")
        raise CommandError(
            f"Cannot listen on {host} port {port}: {cause}. Choose another with --host or --port.\n"
            "无法使用这个地址或端口，它可能已被其他程序占用。请换一个端口，例如加上 --port 8080。"
        ) from error


@contextmanager
def sending_heartbeats() -> Iterator[None]:
    stopped = threading.Event()

    def send_heartbeats() -> None:
        while not stopped.is_set():
            try:
                keep_time()
                outages.record_web_heartbeat()
            except Error:
                connection.close()
            # Not `stopped.wait`: some Pythons time that by the system's clock, which can be set back.
            time.sleep(outages.HEARTBEAT_MS / 1000)

    threading.Thread(target=send_heartbeats, name="heartbeat", daemon=True).start()
    try:
        yield
    finally:
        stopped.set()


def serve_until_stopped(listener: socket.socket, application: Any = "config.asgi:application") -> None:
    config = uvicorn.Config(
        application,
        lifespan="off",
        # Python's own loop on Windows stops listening for good when a client resets while connecting.
        loop="winloop:new_event_loop" if sys.platform == "win32" else "auto",
        log_config=None,
        # The log would hold personal links.
        access_log=False,
        ws="websockets-sansio",
        ws_max_size=_MAX_FRAME_BYTES,
        # Compression more than doubles the memory of a socket, for frames of a kilobyte.
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=3,
    )
    logging.getLogger("uvicorn.error").addFilter(is_not_shutdown_noise)
    # Accepted sockets inherit this. Without it a reply sent in two writes waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    _raise_open_file_limit()
    config.load()
    # What is loaded by now is never freed. Scanning it in each full collection would stall every table.
    gc.freeze()
    # A move releases the GIL at each query, and by default waits 5 ms to get it back from a page.
    sys.setswitchinterval(0.001)
    uvicorn.Server(config).run(sockets=[listener])


def _raise_open_file_limit() -> None:
    """Until it asks for more, a process may open 256 files on macOS and 1,024 on most Linux systems."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (most, *_OPEN_FILES):
            if allowed < wanted <= _OPEN_FILES[0]:
                with suppress(ValueError, OSError):
                    resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
                    return
