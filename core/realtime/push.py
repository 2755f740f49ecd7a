"""Sending to a group of sockets from synchronous code."""

import asyncio
import functools
import logging
import os
import threading
from typing import Any

from channels.layers import get_channel_layer
from django.db import transaction

from core.realtime.layer import ThreadSafeMemoryLayer

_logger = logging.getLogger(__name__)


def push(group: str, message: dict[str, Any]) -> None:
    """Never blocks or raises. A push may be lost, and clients then fetch what they missed."""
    layer = get_channel_layer()
    if isinstance(layer, ThreadSafeMemoryLayer):
        layer.send_from_any_thread(group, message)
    else:
        _sender(os.getpid()).send(group, message)


def push_on_commit(group: str, message: dict[str, Any]) -> None:
    transaction.on_commit(functools.partial(push, group, message))


class _Sender:
    """One thread that keeps one Redis connection and the order of sends; async_to_sync would keep neither."""

    _BACKLOG = 5000

    def __init__(self) -> None:
        self._loop = asyncio.new_event_loop()
        self._queue: asyncio.Queue[tuple[str, dict[str, Any]]] = asyncio.Queue()
        self._waiting_notices: set[tuple[str, str]] = set()
        threading.Thread(target=self._loop.run_until_complete, args=(self._drain(),), daemon=True).start()

    def send(self, group: str, message: dict[str, Any]) -> None:
        if self._queue.qsize() < self._BACKLOG:
            self._loop.call_soon_threadsafe(self._enqueue, group, message)

    def _enqueue(self, group: str, message: dict[str, Any]) -> None:
        """A notice carries no data, so one that is still waiting also stands for the next."""
        if message.keys() == {"type"}:
            if (group, message["type"]) in self._waiting_notices:
                return
            self._waiting_notices.add((group, message["type"]))
        self._queue.put_nowait((group, message))

    async def _drain(self) -> None:
        while True:
            group, message = await self._queue.get()
            self._waiting_notices.discard((group, message["type"]))
            try:
                layer = get_channel_layer()
                assert layer is not None
                await layer.group_send(group, message)
            except Exception as error:
                _logger.warning("A push to %s was lost: %s", group, error)


@functools.cache
def _sender(process_id: int) -> _Sender:
    """Keyed by process, because a forked worker does not inherit the thread."""
    return _Sender()
