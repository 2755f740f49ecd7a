"""Paces the notices that make live pages refresh, because each notice costs the server a page render."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import TypeAlias

Notify: TypeAlias = Callable[[], Awaitable[None]]

# Notices slow down while the process uses more than this share of a core, which leaves room for moves.
_TARGET_CPU_SHARE = 0.7
_MIN_GAP, _MAX_GAP = 0.01, 0.2
_BUCKET_SECONDS = 1
# They also slow down while this many refreshes are unanswered, or a ruling would queue behind them all.
_MAX_PENDING_REQUESTS = 8
_POLLS_PER_SECOND, _MIN_POLL_SECONDS = 5, 30


class RefreshPacer:
    """Queues one process's sockets. Each is identified by the function that notifies it.

    `pending_requests` counts the refreshes that the server has received and not yet answered.
    """

    def __init__(self) -> None:
        self.pending_requests = 0
        self._members: set[Notify] = set()
        # Topics are served round-robin, so that one table's change does not wait behind the standings.
        self._queues: dict[str, dict[Notify, None]] = {}
        self._newcomers: dict[Notify, None] = {}
        self._task: asyncio.Task[None] | None = None

    @property
    def poll_seconds(self) -> int:
        """How long a page should wait before it refreshes without a notice."""
        return max(_MIN_POLL_SECONDS, len(self._members) // _POLLS_PER_SECOND)

    def join(self, notify: Notify) -> None:
        """A new socket may have missed a change, but seldom has, so it is notified last."""
        self._members.add(notify)
        self._newcomers[notify] = None
        self._ensure_running()

    def queue(self, topic: str, notify: Notify) -> None:
        """A socket that is already queued keeps its place, and is notified once."""
        self._newcomers.pop(notify, None)
        self._queues.setdefault(topic, {})[notify] = None
        self._ensure_running()

    def leave(self, notify: Notify) -> None:
        self._members.discard(notify)
        self._newcomers.pop(notify, None)

    def _ensure_running(self) -> None:
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._notify_queued())

    async def _notify_queued(self) -> None:
        # A token bucket, in seconds: CPU use above the target adds to the delay, and idle time reduces it.
        delay, last = -float(_BUCKET_SECONDS), _excess_cpu_seconds()
        while self._queues or self._newcomers:
            notify = self._next()
            if notify in self._members:
                await notify()
                now = _excess_cpu_seconds()
                delay, last = min(_BUCKET_SECONDS, max(-_BUCKET_SECONDS, delay + now - last)), now
                gap = _MAX_GAP if self.pending_requests >= _MAX_PENDING_REQUESTS else delay
                await asyncio.sleep(min(_MAX_GAP, max(_MIN_GAP, gap)))

    def _next(self) -> Notify:
        if not self._queues:
            return _pop_first(self._newcomers)
        topic = next(iter(self._queues))
        queue = self._queues.pop(topic)
        notify = _pop_first(queue)
        if queue:
            self._queues[topic] = queue
        return notify


def _pop_first(queue: dict[Notify, None]) -> Notify:
    notify = next(iter(queue))
    del queue[notify]
    return notify


def _excess_cpu_seconds() -> float:
    """Rises, in seconds, while the process is busier than it should be, and falls while it is not."""
    return time.process_time() / _TARGET_CPU_SHARE - time.monotonic()


pacer = RefreshPacer()
