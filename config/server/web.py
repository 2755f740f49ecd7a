"""The HTTP and WebSocket server."""

import os
import socket

import uvicorn
from django.core.management import CommandError

# Above the protocol's own limit, so that an oversized move gets an answer and not a closed socket.
_LARGEST_FRAME = 1024 * 1024


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, OverflowError) as error:
        cause = os.strerror(error.errno) if isinstance(error, OSError) and error.errno else error
        raise CommandError(
            f"Cannot listen on {host} port {port}: {cause}. Choose another with --host or --port."
        ) from error


def serve_until_stopped(listener: socket.socket) -> None:
    config = uvicorn.Config(
        "config.asgi:application",
        lifespan="off",
        log_config=None,
        # The log would hold personal links.
        access_log=False,
        ws="websockets-sansio",
        ws_max_size=_LARGEST_FRAME,
        # Compression more than doubles the memory of a socket, for frames of a kilobyte.
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=3,
    )
    # Accepted sockets inherit this. Without it a reply sent in two writes waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    uvicorn.Server(config).run(sockets=[listener])
