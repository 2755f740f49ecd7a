"""The threads on which sockets use the database."""

import asyncio
import functools
from collections.abc import Callable
from typing import ParamSpec, TypeVar

from django.db import connection

from core.realtime.batching import BatchingExecutor, CrowdExecutor, PooledExecutor, Row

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


async def in_crowd(row: Row | None, function: Callable[_P, _R], *args: _P.args, **kwargs: _P.kwargs) -> _R:
    """For a short call of a socket that is sitting down, as a whole hall does at once. A read has no row.

    A write is as for `in_shared_commit`, and shares a commit on PostgreSQL too. It should lock only its row.
    """
    work = functools.partial(function, *args, **kwargs)
    return await asyncio.wrap_future(_crowd_executor().submit(work, shares_commit=row is not None, row=row))


def crowd_size() -> int:
    """How many calls of a crowd are run together."""
    return _crowd_executor().batch_size


@functools.cache
def _crowd_executor() -> BatchingExecutor:
    executor = _executor()
    return CrowdExecutor(executor) if isinstance(executor, PooledExecutor) else executor


@functools.cache
def _executor() -> BatchingExecutor | PooledExecutor:
    return BatchingExecutor() if connection.vendor == "sqlite" else PooledExecutor()
