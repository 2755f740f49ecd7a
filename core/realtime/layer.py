"""The channel layer within a process, which is all that the one-process server needs."""

import asyncio
from collections import defaultdict
from typing import Any

from channels.layers import InMemoryChannelLayer, get_channel_layer


class ThreadSafeMemoryLayer(InMemoryChannelLayer):
    """Takes sends from any thread, and does no work per send beyond the group's own members.

    The stock layer neither wakes the server's loop when another thread sends, nor sends without scanning
    every channel. Here a channel lives as long as it is in a group or is waited on, so nothing expires.
    """

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._loop: asyncio.AbstractEventLoop | None = None
        self._inboxes: dict[str, asyncio.Queue[dict[str, Any]]] = {}
        self._groups_of: defaultdict[str, set[str]] = defaultdict(set)
        self._receiving: set[str] = set()

    def send_from_any_thread(self, group: str, message: dict[str, Any]) -> None:
        if self._loop is not None and not self._loop.is_closed() and group in self.groups:
            self._loop.call_soon_threadsafe(self._deliver, group, message)

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        self.send_from_any_thread(group, message)

    async def group_add(self, group: str, channel: str) -> None:
        self._loop = asyncio.get_running_loop()
        await super().group_add(group, channel)
        self._groups_of[channel].add(group)

    async def group_discard(self, group: str, channel: str) -> None:
        await super().group_discard(group, channel)
        self._groups_of[channel].discard(group)
        if not self._groups_of[channel]:
            del self._groups_of[channel]
            # One that still waits may join another group, and must hear of it in the same inbox.
            if channel not in self._receiving:
                self._inboxes.pop(channel, None)

    async def send(self, channel: str, message: dict[str, Any]) -> None:
        self._put(channel, message)

    async def receive(self, channel: str) -> dict[str, Any]:
        self._receiving.add(channel)
        try:
            return await self._inbox(channel).get()
        except asyncio.CancelledError:
            self._inboxes.pop(channel, None)
            raise
        finally:
            self._receiving.discard(channel)

    def _inbox(self, channel: str) -> asyncio.Queue[dict[str, Any]]:
        if channel not in self._inboxes:
            self._inboxes[channel] = asyncio.Queue(self.capacity)
        return self._inboxes[channel]

    def _deliver(self, group: str, message: dict[str, Any]) -> None:
        for channel in self.groups.get(group, ()):
            self._put(channel, message)

    def _put(self, channel: str, message: dict[str, Any]) -> None:
        inbox = self._inbox(channel)
        if inbox.full():
            # A client that has fallen this far behind catches up from the numbers in later pushes.
            inbox.get_nowait()
        inbox.put_nowait(message)


def site_layer() -> ThreadSafeMemoryLayer:
    layer = get_channel_layer()
    assert isinstance(layer, ThreadSafeMemoryLayer)
    return layer
