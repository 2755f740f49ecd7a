"""The threads on which sockets use the database."""

import asyncio
import functools
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from django.db import connection

from core.realtime.batching import BatchingExecutor

_P = ParamSpec("_P")
_R = TypeVar("_R")


async def in_database_thread(function: Callable[_P, _R], *args: _P.args, **kwargs: _P.kwargs) -> _R:
    work = functools.partial(function, *args, **kwargs)
    return await asyncio.wrap_future(_executor().submit(work, shares_commit=False))


async def in_shared_commit(function: Callable[_P, _R], *args: _P.args, **kwargs: _P.kwargs) -> _R:
    """For a write that many sockets make at once. Returns after a commit that others may share.

    The function may be rolled back and run again, so it must change nothing but the database.
    """
    work = functools.partial(function, *args, **kwargs)
    return await asyncio.wrap_future(_executor().submit(work, shares_commit=True))


class _PostgresExecutor:
    """No batching: PostgreSQL groups commits itself, and a batch would lock matches out of order."""

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(4, thread_name_prefix="database")

    def submit(self, work: Callable[[], _R], *, shares_commit: bool) -> Future[_R]:
        return self._threads.submit(self._run, work)

    @staticmethod
    def _run(work: Callable[[], _R]) -> _R:
        try:
            return work()
        finally:
            connection.close()  # Back to psycopg's pool.


@functools.cache
def _executor() -> BatchingExecutor | _PostgresExecutor:
    return BatchingExecutor() if connection.vendor == "sqlite" else _PostgresExecutor()
