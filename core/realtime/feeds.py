"""Values that many sockets follow. Each process loads one once for each change, however many follow it."""

import asyncio
import functools
import logging
import time
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, Generic, TypeVar

from django.db import Error, close_old_connections

from core.realtime.consumer import SocketConsumer
from core.realtime.layer import site_layer

_logger = logging.getLogger(__name__)
_V = TypeVar("_V")

GONE = 4404
_TRY_AGAIN = 4000

# Changes come in bursts, so a feed rests after a load.
_MIN_REST_SECONDS = 0.2
# A feed also loads this often with no notice, because a push between processes can be lost.
_CHECK_SECONDS = 10
# Followers are woken a few at a time, so that a move never waits for a whole hall's frames.
_BATCH_SIZE, _BATCH_GAP_SECONDS = 8, 0.002


def group_of(topic: str) -> str:
    return f"live.{topic}"


class Gone(Exception):
    """Raised by `Source.load` when there is nothing to follow any more, or it may no longer be seen."""


class Source(ABC, Generic[_V]):
    """What a feed loads. Subclass it as a frozen dataclass: equal sources share one feed."""

    @abstractmethod
    def topics(self) -> Iterable[str]: ...

    @abstractmethod
    def load(self, previous: _V | None) -> _V:
        """Only reads, and never returns None. If nothing has changed, it should return `previous` cheaply."""

    @property
    def thread_name(self) -> str:
        """Sources with one name load in turn, and hold up neither the others nor a move."""
        return type(self).__name__

    @property
    def rest_factor(self) -> float:
        """The thread then rests this many times as long as the load took, however many feeds wait for it."""
        return 0


async def follow(source: Source[_V], receive: Callable[[_V], Awaitable[None]]) -> None:
    """Calls `receive` with the current value and each different one, and returns when the source is gone.

    A slow follower skips to the newest value, and blocks no other. Values are shared: only read them.
    """
    feed = _feeds.get(source) or _feeds.setdefault(source, _Feed(source))
    is_due = asyncio.Event()
    feed.followers.add(is_due)
    try:
        received = None
        while not feed.is_gone:
            if feed.value is None or feed.value is received:
                await is_due.wait()
                is_due.clear()
            else:
                await receive(received := feed.value)
    finally:
        feed.followers.remove(is_due)
        if not feed.followers:
            feed.stop()


class FeedConsumer(SocketConsumer):
    """A socket that follows feeds for as long as it is open."""

    def __init__(self) -> None:
        super().__init__()
        self._following: set[asyncio.Task[None]] = set()

    async def wind_up(self) -> None:
        for task in self._following:
            task.cancel()

    def start_following(
        self, source: Source[_V], receive: Callable[[_V], Awaitable[None]]
    ) -> asyncio.Task[None]:
        """Cancel the task to stop sooner. `receive` may raise `Gone` for this socket alone."""

        async def relay() -> None:
            # The server raises these when the other end has just gone.
            with suppress(OSError, RuntimeError):
                try:
                    with suppress(Gone):
                        await follow(source, receive)
                except Error:
                    # Left open, the socket would pass for one on which nothing changes.
                    await self.close(_TRY_AGAIN)
                else:
                    await self.source_gone()

        task = asyncio.create_task(relay())
        self._following.add(task)
        task.add_done_callback(self._following.discard)
        return task

    async def source_gone(self) -> None:
        await self.close(GONE)


class _Feed(Generic[_V]):
    def __init__(self, source: Source[_V]) -> None:
        self.value: _V | None = None
        self.is_gone = False
        self.followers: set[asyncio.Event] = set()
        self._source = source
        self._is_due = asyncio.Event()
        self._tasks = [asyncio.create_task(self._listen()), asyncio.create_task(self._run())]

    def stop(self) -> None:
        if _feeds.get(self._source) is self:
            del _feeds[self._source]
        # A cancelled task refers back to the feed, and would keep its value in memory.
        while self._tasks:
            self._tasks.pop().cancel()

    async def _listen(self) -> None:
        layer, groups = site_layer(), [group_of(topic) for topic in self._source.topics()]
        channel = await layer.new_channel()
        try:
            for group in groups:
                await layer.group_add(group, channel)
            while True:
                # Also on the first pass, so that the first load misses nothing.
                self._is_due.set()
                await layer.receive(channel)
        finally:
            for group in groups:
                await layer.group_discard(group, channel)

    async def _run(self) -> None:
        loop = asyncio.get_running_loop()
        while not self.is_gone:
            with suppress(TimeoutError):
                async with asyncio.timeout(_CHECK_SECONDS):
                    await self._is_due.wait()
            self._is_due.clear()
            previous = self.value
            try:
                self.value = await _loader(self._source.thread_name).load(self._source, previous)
            except Gone:
                # Whoever comes next starts a new feed, and so asks again.
                self.is_gone = True
                del _feeds[self._source]
            except Exception:
                _logger.exception("%s could not be loaded.", self._source)
            rested_at = loop.time() + _MIN_REST_SECONDS
            if self.is_gone or self.value is not previous:
                await self._wake_followers()
            await asyncio.sleep(rested_at - loop.time())

    async def _wake_followers(self) -> None:
        for count, is_due in enumerate(list(self.followers), 1):
            is_due.set()
            if count % _BATCH_SIZE == 0:
                await asyncio.sleep(_BATCH_GAP_SECONDS)


_feeds: dict[Source[Any], _Feed[Any]] = {}


class _Loader:
    def __init__(self, name: str) -> None:
        self._thread = ThreadPoolExecutor(1, thread_name_prefix=f"feed-{name}")
        self._rested_at = 0.0

    async def load(self, source: Source[_V], previous: _V | None) -> _V:
        """An equal value comes back as the old object."""
        return await asyncio.wrap_future(self._thread.submit(self._load, source, previous))

    def _load(self, source: Source[_V], previous: _V | None) -> _V:
        time.sleep(max(0, self._rested_at - time.monotonic()))
        began = time.thread_time()
        try:
            value = source.load(previous)
        finally:
            close_old_connections()
            self._rested_at = time.monotonic() + source.rest_factor * (time.thread_time() - began)
        return previous if previous is not None and value == previous else value


_loader = functools.cache(_Loader)
