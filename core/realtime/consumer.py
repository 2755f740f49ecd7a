"""What every socket of the site has in common."""

from collections import Counter
from typing import Any

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from prometheus_client import Gauge

from core.ratelimits import network_of
from core.realtime.frames import as_json

TOO_MANY = 4429
# A whole hall can be behind one address, with a table and a live page open on each phone.
_SOCKETS_AN_ADDRESS = 4000

_open_sockets = Gauge("guandan_sockets", "Sockets open in this process")
_sockets_of: Counter[str] = Counter()


class SocketConsumer(AsyncWebsocketConsumer):
    """Uses the database only through `in_database_thread`, and leaves its groups however it ends."""

    def __init__(self) -> None:
        super().__init__()
        self._joined: list[str] = []
        self._counted_for: list[str] = []

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            with _open_sockets.track_inprogress():
                await super().__call__(scope, receive, send)
        finally:
            for holder in self._counted_for:
                _sockets_of[holder] -= 1
                if not _sockets_of[holder]:
                    del _sockets_of[holder]
            for group in self._joined:
                await self.channel_layer.group_discard(group, self.channel_name)

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would first visit a thread to tidy database connections, on every message.
        await getattr(self, get_handler_name(message))(message)

    async def websocket_connect(self, message: Any) -> None:
        address = (self.scope.get("client") or ("",))[0]
        if self.counts_within(f"address {network_of(address)}", _SOCKETS_AN_ADDRESS):
            await super().websocket_connect(message)
        else:
            await self.close(TOO_MANY)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        """A socket that only talks is not to be talked to."""
        await self.close(1003)

    def counts_within(self, holder: str, limit: int) -> bool:
        """Counts this socket as the holder's until it closes. Says whether they are within the limit."""
        self._counted_for.append(holder)
        _sockets_of[holder] += 1
        return _sockets_of[holder] <= limit

    async def join(self, group: str) -> None:
        self._joined.append(group)
        await self.channel_layer.group_add(group, self.channel_name)

    async def send_json(self, content: dict[str, Any]) -> None:
        await self.send(text_data=as_json(content))
