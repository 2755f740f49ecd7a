"""Running the calls of many sockets together, in the way that suits each database."""

import functools
import logging
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple, TypeVar

from django.db import Error, connection, transaction

_logger = logging.getLogger(__name__)
_R = TypeVar("_R")

# A move may have to wait for a whole batch, and pages and the sweep cannot write during its commit.
_BATCH_SIZE = 32


class _Call(NamedTuple):
    work: Callable[[], Any]
    shares_commit: bool
    future: Future[Any]


class BatchingExecutor:
    """SQLite has one writer, so sockets have one thread. It runs the waiting calls as one batch.

    Many writes then share one disk sync, and the thread and the event loop switch less often.
    """

    def __init__(self) -> None:
        self._waiting: deque[_Call] = deque()
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="database")

    def submit(self, work: Callable[[], _R], *, shares_commit: bool) -> Future[_R]:
        future: Future[_R] = Future()
        self._waiting.append(_Call(work, shares_commit, future))
        self._thread.submit(self._run_batch)
        return future

    def _run_batch(self) -> None:
        taken = [self._waiting.popleft() for _ in range(min(len(self._waiting), _BATCH_SIZE))]
        calls = [call for call in taken if call.future.set_running_or_notify_cancel()]
        writes = [call for call in calls if call.shares_commit]
        if len(writes) > 1:
            _commit_together(writes)
        for write in writes:
            if not write.future.done():
                _run_alone(write)()
        for resolve in [_run_alone(call) for call in calls if not call.shares_commit]:
            resolve()


class PooledExecutor:
    """For PostgreSQL, which groups commits itself, and where a shared one would lock matches out of order.

    A thread keeps its connection while calls are waiting: a trip to the pool costs as much as a query.
    """

    def __init__(self) -> None:
        self._waiting: SimpleQueue[_Call] = SimpleQueue()
        self._threads = ThreadPoolExecutor(4, thread_name_prefix="database")

    def submit(self, work: Callable[[], _R], *, shares_commit: bool) -> Future[_R]:
        future: Future[_R] = Future()
        self._waiting.put(_Call(work, shares_commit, future))
        self._threads.submit(self._run_waiting)
        return future

    def _run_waiting(self) -> None:
        with suppress(Empty):
            while call := self._waiting.get_nowait():
                if call.future.set_running_or_notify_cancel():
                    _run_alone(call)()
        connection.close()  # Back to psycopg's pool.


def _commit_together(writes: list[_Call]) -> None:
    """If one write fails, no future is resolved, so that each is retried alone and only that one fails."""
    has_begun, committed = False, threading.Event()
    results: list[Any] = []
    try:
        with transaction.atomic():
            has_begun = True
            # The block also ends quietly when something in it has asked for a rollback.
            transaction.on_commit(committed.set)
            results = [write.work() for write in writes]
    except Exception as error:
        _logger.warning("A commit of %s writes met %s", len(writes), type(error).__name__)
        _recover_from(error)
        if not has_begun:
            # The database lock timed out. A retry would only wait as long again for each write.
            for write in writes:
                write.future.set_exception(error)
    if committed.is_set():
        for write, result in zip(writes, results, strict=True):
            write.future.set_result(result)


def _run_alone(call: _Call) -> Callable[[], None]:
    """Runs the call, and returns a function that resolves its future."""
    try:
        return functools.partial(call.future.set_result, call.work())
    except Exception as error:
        _recover_from(error)
        return functools.partial(call.future.set_exception, error)


def _recover_from(error: Exception) -> None:
    if isinstance(error, Error):
        with suppress(Error):
            connection.close()
