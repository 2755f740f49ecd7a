"""The phones that follow live pages. Each that is told to look again costs a page, so they take turns."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import TypeAlias

Tell: TypeAlias = Callable[[], Awaitable[None]]

# Turns are given while the process uses less than this share of a core, which leaves room for the moves.
_BUSY = 0.7
_SHORTEST_GAP, _LONGEST_GAP = 0.01, 0.5
_SAVED_SECONDS = 1
_POLLS_A_SECOND, _SHORTEST_POLL = 5, 30


class Crowd:
    def __init__(self) -> None:
        self._members: set[Tell] = set()
        # Topics take turns too, so that a ruling for one table does not wait for a hall's standings.
        self._queues: dict[str, dict[Tell, None]] = {}
        self._task: asyncio.Task[None] | None = None

    @property
    def poll_seconds(self) -> int:
        """How long a page should wait before it looks unasked."""
        return max(_SHORTEST_POLL, len(self._members) // _POLLS_A_SECOND)

    @property
    def is_large(self) -> bool:
        return self.poll_seconds > _SHORTEST_POLL

    def join(self, tell: Tell) -> None:
        self._members.add(tell)

    def queue(self, topic: str, tell: Tell) -> None:
        """Whoever is waiting already keeps their place, and is told once."""
        self._queues.setdefault(topic, {})[tell] = None
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._give_turns())

    def leave(self, tell: Tell) -> None:
        self._members.discard(tell)

    async def _give_turns(self) -> None:
        owed, last = -float(_SAVED_SECONDS), _overwork()
        while self._queues:
            tell = self._next()
            if tell in self._members:
                await tell()
                now = _overwork()
                owed, last = min(_SAVED_SECONDS, max(-_SAVED_SECONDS, owed + now - last)), now
                await asyncio.sleep(min(_LONGEST_GAP, max(_SHORTEST_GAP, owed)))

    def _next(self) -> Tell:
        topic = next(iter(self._queues))
        queue = self._queues.pop(topic)
        tell = next(iter(queue))
        del queue[tell]
        if queue:
            self._queues[topic] = queue
        return tell


def _overwork() -> float:
    """Rises, in seconds, while the process is busier than it should be, and falls while it is not."""
    return time.process_time() / _BUSY - time.monotonic()


phones = Crowd()
