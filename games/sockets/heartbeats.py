"""Batches the pings of all of a process's table sockets into one periodic database call."""

import asyncio
import logging
from collections import Counter

from django.db import Error

from core.realtime.threads import in_shared_commit
from games import store
from games.services import presence

_logger = logging.getLogger(__name__)
_PERIOD_SECONDS = 2


class Heartbeats:
    """Stores which connections were heard from, and learns each match's latest seq, to expose lost pushes."""

    def __init__(self) -> None:
        self._sockets: Counter[int] = Counter()
        self._heard: dict[str, int] = {}
        self._latest: dict[int, int] = {}
        self._task: asyncio.Task[None] | None = None

    def opened(self, match_id: int) -> None:
        self._sockets[match_id] += 1
        if self._task is None:
            self._task = asyncio.create_task(self._run())

    def closed(self, match_id: int) -> None:
        self._sockets[match_id] -= 1
        if not self._sockets[match_id]:
            del self._sockets[match_id]
            self._latest.pop(match_id, None)
        if not self._sockets and self._task is not None:
            self._task.cancel()
            self._task = None

    def heard(self, match_id: int, connection: str) -> None:
        self._heard[connection] = match_id

    def latest_seq(self, match_id: int) -> int:
        return self._latest.get(match_id, 0)

    async def _run(self) -> None:
        while True:
            await asyncio.sleep(_PERIOD_SECONDS)
            heard, self._heard = self._heard, {}
            try:
                self._latest = await in_shared_commit(_exchange, heard, list(self._sockets))
            except Error as error:
                _logger.warning("Heartbeats could not be stored: %s", error)
                self._heard |= heard


def _exchange(heard: dict[str, int], match_ids: list[int]) -> dict[int, int]:
    if heard:
        presence.note_heard(set(heard.values()), list(heard))
    return store.latest_seqs(match_ids)


heartbeats = Heartbeats()
