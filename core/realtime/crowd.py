"""The phones that follow live pages. Each that is told to look again costs a page, so they take turns."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import TypeAlias

Tell: TypeAlias = Callable[[], Awaitable[None]]

# Turns are slowed while the process uses more than this share of a core, which leaves room for the moves.
_BUSY = 0.7
_SHORTEST_GAP, _LONGEST_GAP = 0.01, 0.2
_MEMORY_SECONDS = 1
# They also wait while this many pages are yet to be answered, or a ruling would queue behind all of those.
_MOST_LOOKING = 8
_POLLS_A_SECOND, _SHORTEST_POLL = 5, 30


class Crowd:
    """Of one process's sockets. Each is known by the call that tells it.

    `looking` is the number of their requests that the server has taken and not yet answered.
    """

    def __init__(self) -> None:
        self.looking = 0
        self._members: set[Tell] = set()
        # Topics take turns too, so that one table's news does not wait for all who watch the standings.
        self._queues: dict[str, dict[Tell, None]] = {}
        self._newcomers: dict[Tell, None] = {}
        self._task: asyncio.Task[None] | None = None

    @property
    def poll_seconds(self) -> int:
        """How long a page should wait before it looks unasked."""
        return max(_SHORTEST_POLL, len(self._members) // _POLLS_A_SECOND)

    def join(self, tell: Tell) -> None:
        """It may have missed a change, but most have not, so it is told after all who certainly have."""
        self._members.add(tell)
        self._newcomers[tell] = None
        self._keep_going()

    def queue(self, topic: str, tell: Tell) -> None:
        """Whoever is waiting already keeps their place, and is told once."""
        self._newcomers.pop(tell, None)
        self._queues.setdefault(topic, {})[tell] = None
        self._keep_going()

    def leave(self, tell: Tell) -> None:
        self._members.discard(tell)
        self._newcomers.pop(tell, None)

    def _keep_going(self) -> None:
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._give_turns())

    async def _give_turns(self) -> None:
        # A token bucket, in seconds of rest: work adds to what is owed, and idle time pays it off.
        owed, last = -float(_MEMORY_SECONDS), _overwork()
        while self._queues or self._newcomers:
            tell = self._next()
            if tell in self._members:
                await tell()
                now = _overwork()
                owed, last = min(_MEMORY_SECONDS, max(-_MEMORY_SECONDS, owed + now - last)), now
                gap = _LONGEST_GAP if self.looking >= _MOST_LOOKING else owed
                await asyncio.sleep(min(_LONGEST_GAP, max(_SHORTEST_GAP, gap)))

    def _next(self) -> Tell:
        if not self._queues:
            return _take_first(self._newcomers)
        topic = next(iter(self._queues))
        queue = self._queues.pop(topic)
        tell = _take_first(queue)
        if queue:
            self._queues[topic] = queue
        return tell


def _take_first(queue: dict[Tell, None]) -> Tell:
    tell = next(iter(queue))
    del queue[tell]
    return tell


def _overwork() -> float:
    """Rises, in seconds, while the process is busier than it should be, and falls while it is not."""
    return time.process_time() / _BUSY - time.monotonic()


phones = Crowd()
