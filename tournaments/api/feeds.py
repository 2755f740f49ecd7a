"""One feed of standings for each tournament and language in a process, however many sockets follow it."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager, suppress

from channels.db import database_sync_to_async
from channels.layers import get_channel_layer
from django.utils import translation

from tournaments.api.standings import standings_reply
from tournaments.api.versions import TournamentVersion
from tournaments.models import Tournament

_logger = logging.getLogger(__name__)

# Results come in bursts, so refreshes are debounced.
_LEAST_SECONDS_BETWEEN = 0.25
# The feed also polls, because a push between processes can be lost.
_MAX_SECONDS_BETWEEN = 10


class Feed:
    def __init__(self, tournament_id: int, language: str) -> None:
        self.subscribers = 0
        self._tournament_id, self._language = tournament_id, language
        # Empty until the first is made, and None once the tournament is private.
        self._frame: str | None = ""
        self._is_due, self._is_newer = asyncio.Event(), asyncio.Event()
        self._task = asyncio.create_task(self._run())

    async def frames(self) -> AsyncIterator[str]:
        """A slow subscriber skips to the newest message, and blocks no other."""
        sent = ""
        while (frame := self._frame) is not None:
            if frame == sent:
                await self._is_newer.wait()
            else:
                yield (sent := frame)

    def stop(self) -> None:
        self._task.cancel()

    async def _run(self) -> None:
        listening = asyncio.create_task(self._listen())
        try:
            while True:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._is_due.wait(), _MAX_SECONDS_BETWEEN)
                self._is_due.clear()
                await self._refresh()
                await asyncio.sleep(_LEAST_SECONDS_BETWEEN)
        finally:
            listening.cancel()

    async def _listen(self) -> None:
        """While the channel layer is down, the feed relies on polling."""
        while True:
            try:
                await self._receive_changes()
            except Exception:
                _logger.exception("Changes to tournament %s cannot be heard.", self._tournament_id)
                self._is_due.set()
                await asyncio.sleep(_MAX_SECONDS_BETWEEN)

    async def _receive_changes(self) -> None:
        layer, group = get_channel_layer(), f"live.tournament.{self._tournament_id}"
        assert layer is not None
        channel = await layer.new_channel()
        await layer.group_add(group, channel)
        try:
            while True:
                # Also on the first pass, to catch changes made before the subscription.
                self._is_due.set()
                await layer.receive(channel)
        finally:
            await layer.group_discard(group, channel)

    async def _refresh(self) -> None:
        try:
            # Not on the sockets' database thread, where a large field would hold up the tables' moves.
            frame = await database_sync_to_async(self._read, thread_sensitive=False)()
        except Exception:
            _logger.exception("The standings of tournament %s could not be read.", self._tournament_id)
            return
        if frame != self._frame:
            self._frame = frame
            self._is_newer.set()
            self._is_newer = asyncio.Event()

    def _read(self) -> str | None:
        current = TournamentVersion(
            *Tournament.objects.values_list(*TournamentVersion._fields).get(pk=self._tournament_id)
        )
        if current.is_private:
            return None
        with translation.override(self._language):
            return '{"type":"standings",' + standings_reply(current).content.decode().removeprefix("{")


_feeds: dict[tuple[int, str], Feed] = {}


@contextmanager
def subscribe(tournament_id: int, language: str) -> Iterator[Feed]:
    key = tournament_id, language
    feed = _feeds[key] = _feeds.get(key) or Feed(*key)
    feed.subscribers += 1
    try:
        yield feed
    finally:
        feed.subscribers -= 1
        if not feed.subscribers:
            _feeds.pop(key).stop()
