"""What every socket of the site has in common."""

import asyncio
import functools
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from prometheus_client import Gauge

from core.ratelimits import network_of
from core.realtime.frames import as_json
from core.realtime.layer import site_layer

TOO_MANY = 4429
# A whole hall can be behind one address, with a table and a live page open on each phone.
_MAX_SOCKETS_PER_ADDRESS = 4000

_open_sockets = Gauge("guandan_sockets", "Sockets open in this process")
_socket_counts: Counter[str] = Counter()


class SocketConsumer(AsyncWebsocketConsumer):
    """Uses the database only through `in_database_thread`, and leaves its groups however it ends."""

    def __init__(self) -> None:
        super().__init__()
        self._joined_groups: list[str] = []
        self._counted_keys: list[str] = []

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        layer = site_layer()
        self.scope, self.base_send = scope, send
        self.channel_layer, self.channel_name = layer, await layer.new_channel()
        try:
            with _open_sockets.track_inprogress(), suppress(StopConsumer):
                await self._dispatch_from(receive, functools.partial(layer.receive, self.channel_name))
        finally:
            for key in self._counted_keys:
                _socket_counts[key] -= 1
                if not _socket_counts[key]:
                    del _socket_counts[key]
            try:
                await self.wind_up()
            finally:
                for group in self._joined_groups:
                    await self.channel_layer.group_discard(group, self.channel_name)

    async def wind_up(self) -> None:
        """Called however the socket ends, while it is still in its groups."""

    async def _dispatch_from(self, *sources: Callable[[], Awaitable[dict[str, Any]]]) -> None:
        """One message at a time. Channels starts a task for each, which slows a full hall's moves."""
        turn = asyncio.Lock()

        async def relay(source: Callable[[], Awaitable[dict[str, Any]]]) -> None:
            while True:
                message = await source()
                # Not released if the handler raises, so that nothing is handled after the socket's end.
                await turn.acquire()
                await self.dispatch(message)
                turn.release()
                # A client with a backlog must not keep the loop from the others.
                await asyncio.sleep(0)

        relays = [asyncio.create_task(relay(source)) for source in sources]
        try:
            await asyncio.gather(*relays)
        finally:
            for task in relays:
                task.cancel()
            await asyncio.wait(relays)
            # Their exceptions refer to this frame. That cycle would keep the socket until a full collection.
            del relays, task

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would switch to a thread to close old database connections before every message.
        await getattr(self, get_handler_name(message))(message)

    async def websocket_connect(self, message: Any) -> None:
        address = (self.scope.get("client") or ("",))[0]
        if self.count_socket(f"address {network_of(address)}", _MAX_SOCKETS_PER_ADDRESS):
            await super().websocket_connect(message)
        else:
            await self.close(TOO_MANY)

    async def websocket_disconnect(self, message: Any) -> None:
        # Here too Channels would switch to a thread, which copies every context variable of the socket.
        await self.disconnect(message["code"])
        raise StopConsumer

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        """By default a socket only sends, so a message from the client closes it as unsupported data."""
        await self.close(1003)

    def count_socket(self, key: str, limit: int) -> bool:
        """Counts this socket under `key` until it closes. Returns whether the count is within the limit."""
        self._counted_keys.append(key)
        _socket_counts[key] += 1
        return _socket_counts[key] <= limit

    async def join(self, group: str) -> None:
        self._joined_groups.append(group)
        await self.channel_layer.group_add(group, self.channel_name)

    async def leave(self, group: str) -> None:
        self._joined_groups.remove(group)
        await self.channel_layer.group_discard(group, self.channel_name)

    async def send_json(self, content: dict[str, Any]) -> None:
        await self.send(text_data=as_json(content))
