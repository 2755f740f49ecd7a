"""The channel layer of several processes: each has the in-memory layer, and Redis pub/sub joins them."""

import asyncio
import itertools
import json
import logging
import os
import threading
from collections.abc import Hashable
from typing import Any, TypeAlias

import redis
import redis.asyncio
from redis.asyncio.connection import AbstractConnection

from core.realtime.frames import as_json
from core.realtime.layer import ThreadSafeMemoryLayer

_logger = logging.getLogger(__name__)

_Push: TypeAlias = tuple[str, dict[str, Any]]
_BACKLOG = 5000
_RETRY_SECONDS = 0.5
# When a hall connects, a command for each socket would be a tenth of the work.
_GATHER_SECONDS = 0.01


class RedisLayer(ThreadSafeMemoryLayer):
    """Only groups reach across processes. A process subscribes to a group, and reads a push, just once.

    channels_redis does both for each socket, a round trip at a time. While Redis is away, pushes are lost
    and sockets still come and go.
    """

    def __init__(self, url: str, prefix: str, time_limit: float) -> None:
        super().__init__()
        self._url, self._prefix, self._time_limit = url, f"{prefix}:group:", time_limit
        self._outboxes: dict[int, _Outbox] = {}
        self._listener: asyncio.Task[None] | None = None

    def send_from_any_thread(self, group: str, message: dict[str, Any]) -> None:
        # By process, because a forked worker does not inherit the thread.
        process = os.getpid()
        if process not in self._outboxes and self._outboxes.setdefault(process, new := _Outbox()) is new:
            threading.Thread(target=self._publish_from, args=(new,), name="pushes", daemon=True).start()
        self._outboxes[process].put(group, message)

    def _publish_from(self, outbox: "_Outbox") -> None:
        client = redis.Redis.from_url(
            self._url, socket_timeout=self._time_limit, socket_connect_timeout=self._time_limit
        )
        while pushes := outbox.take_all():
            try:
                with client.pipeline(transaction=False) as pipeline:
                    for group, message in pushes:
                        pipeline.publish(self._prefix + group, as_json(message))
                    pipeline.execute()
            except Exception as error:
                _logger.warning("%s pushes were lost: %s", len(pushes), error)

    async def group_add(self, group: str, channel: str) -> None:
        """Returns once Redis has been asked for the group's pushes, or has failed."""
        if self._listener is None or self._listener.done() or self._loop is not asyncio.get_running_loop():
            self._start_listening()
        if group not in self.groups:
            self._note_change(group)
        await super().group_add(group, channel)
        if group in self._changed and not self._is_down:
            await self._is_sent.wait()

    async def group_discard(self, group: str, channel: str) -> None:
        await super().group_discard(group, channel)
        if self._listener is not None and group not in self.groups:
            self._note_change(group)

    def _note_change(self, group: str) -> None:
        self._changed.add(group)
        self._has_changes.set()

    def _start_listening(self) -> None:
        # In protocol 2 a push is read like any reply. Silence is normal, so keepalives find a dead peer.
        pool = redis.asyncio.ConnectionPool.from_url(
            self._url, protocol=2, socket_timeout=None, socket_keepalive=True
        )
        self._has_changes, self._is_sent = asyncio.Event(), asyncio.Event()
        self._changed: set[str] = set()
        self._is_down = False
        connection = pool.make_connection()  # type: ignore[no-untyped-call]
        self._listener = asyncio.create_task(self._listen(connection))

    async def _listen(self, connection: AbstractConnection) -> None:
        while True:
            try:
                async with asyncio.timeout(self._time_limit):
                    await connection.connect()  # type: ignore[no-untyped-call]
                self._changed, self._is_down = set(self.groups), False
                self._has_changes.set()
                async with asyncio.TaskGroup() as tasks:
                    tasks.create_task(self._send_changes(connection))
                    tasks.create_task(self._deliver_pushes(connection))
            except* Exception as errors:
                if not self._is_down:
                    cause = str(errors.exceptions[0]) or "it does not answer"
                    _logger.warning("Pushes from Redis cannot be heard: %s", cause)
                self._is_down = True
                self._is_sent.set()
                self._is_sent = asyncio.Event()
            finally:
                await connection.disconnect(nowait=True)
            await asyncio.sleep(_RETRY_SECONDS)

    async def _send_changes(self, connection: AbstractConnection) -> None:
        """All that has changed since the last command goes together."""
        while await self._has_changes.wait():
            self._has_changes.clear()
            changed, self._changed = self._changed, set()
            joined = {group for group in changed if group in self.groups}
            is_sent, self._is_sent = self._is_sent, asyncio.Event()
            try:
                async with asyncio.timeout(self._time_limit):
                    for command, groups in (("SUBSCRIBE", joined), ("UNSUBSCRIBE", changed - joined)):
                        if groups:
                            await connection.send_command(command, *(self._prefix + name for name in groups))
            finally:
                is_sent.set()
            await asyncio.sleep(_GATHER_SECONDS)

    async def _deliver_pushes(self, connection: AbstractConnection) -> None:
        while True:
            kind, name, content = await connection.read_response()
            if kind == b"message":
                self._deliver(name.decode().removeprefix(self._prefix), json.loads(content))


class _Outbox:
    """The pushes that wait for Redis, in order."""

    def __init__(self) -> None:
        self._waiting: dict[Hashable, _Push] = {}
        self._numbers = itertools.count()
        self._arrival = threading.Condition()

    def put(self, group: str, message: dict[str, Any]) -> None:
        # A notice carries no data, so one that is still waiting also stands for the next.
        key = (group, message["type"]) if message.keys() == {"type"} else next(self._numbers)
        with self._arrival:
            if len(self._waiting) < _BACKLOG:
                self._waiting[key] = group, message
                self._arrival.notify()

    def take_all(self) -> list[_Push]:
        with self._arrival:
            self._arrival.wait_for(lambda: self._waiting)
            taken, self._waiting = self._waiting, {}
        return list(taken.values())
