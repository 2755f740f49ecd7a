"""Running the calls of many sockets together, in the way that suits each database."""

import functools
import logging
import threading
from collections import deque
from collections.abc import Callable, Container, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, suppress
from contextvars import ContextVar
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple, TypeAlias, TypeVar

from django.db import Error, connection, transaction

from core import sql

_logger = logging.getLogger(__name__)
_R = TypeVar("_R")
_Results: TypeAlias = list[tuple[Future[Any], Any]]

_last_steps: ContextVar[dict[int, Callable[[], None]] | None] = ContextVar("last_steps", default=None)


class Row(NamedTuple):
    """What a write locks. `hold` locks those of many that are free, and gives their ids."""

    id: int
    hold: Callable[[list[int]], AbstractContextManager[Container[int]]]


def before_commit(key: int, step: Callable[[], None]) -> None:
    """Takes the step now. Writes that share a commit take it once, at the end, in the order of the keys.

    It is for locks that they share, which two batches could otherwise take in opposite orders.
    """
    if (steps := _last_steps.get()) is None:
        step()
    else:
        steps[key] = step


class _Call(NamedTuple):
    work: Callable[[], Any]
    shares_commit: bool
    future: Future[Any]
    row: Row | None = None


class BatchingExecutor:
    """SQLite has one writer, so sockets have one thread. It runs the waiting calls as one batch.

    Many writes then share one disk sync, and the thread and the event loop switch less often.
    """

    # A move may have to wait for a whole batch, and pages and the sweep cannot write during its commit.
    batch_size = 32

    def __init__(self) -> None:
        self._waiting: deque[_Call] = deque()
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="database")

    def submit(self, work: Callable[[], _R], *, shares_commit: bool, row: Row | None = None) -> Future[_R]:
        future: Future[_R] = Future()
        self._waiting.append(_Call(work, shares_commit, future, row))
        self._thread.submit(self._run_batch)
        return future

    def _run_batch(self) -> None:
        taken = [self._waiting.popleft() for _ in range(min(len(self._waiting), self.batch_size))]
        calls = list(filter(_is_wanted, taken))
        self._write([call for call in calls if call.shares_commit])
        for resolve in [_run_alone(call) for call in calls if not call.shares_commit]:
            resolve()

    def _write(self, writes: list[_Call]) -> None:
        if len(writes) > 1:
            _commit_together(writes, _run_all)
        for write in writes:
            if not write.future.done():
                _run_alone(write)()


class PooledExecutor:
    """For PostgreSQL, which has many writers. Each call has its own commit, and may wait for any lock.

    A thread keeps its connection while calls are waiting: a trip to the pool costs as much as a query.
    """

    def __init__(self) -> None:
        self._waiting: SimpleQueue[_Call] = SimpleQueue()
        self._threads = ThreadPoolExecutor(4, thread_name_prefix="database")

    def submit(self, work: Callable[[], _R], *, shares_commit: bool) -> Future[_R]:
        future: Future[_R] = Future()
        self.take_over(_Call(work, shares_commit, future))
        return future

    def take_over(self, call: _Call) -> None:
        self._waiting.put(call)
        self._threads.submit(self._run_waiting)

    def _run_waiting(self) -> None:
        with suppress(Empty):
            while call := self._waiting.get_nowait():
                if _is_wanted(call):
                    _run_alone(call)()
        connection.close()  # Back to psycopg's pool.


class CrowdExecutor(BatchingExecutor):
    """Batches for PostgreSQL. Each write names its row, and a batch never waits for one that is busy.

    In the pool, the four seats of one table would have all its threads wait for each other.
    """

    # Only the moves at a batch's own tables wait for it.
    batch_size = 128

    def __init__(self, pool: PooledExecutor) -> None:
        super().__init__()
        self._pool = pool

    def _run_batch(self) -> None:
        while self._waiting:
            super()._run_batch()
        connection.close()

    def _write(self, writes: list[_Call]) -> None:
        is_committed = len(writes) > 1 and _commit_together(writes, _run_where_free)
        left = [write for write in writes if not write.future.done()]
        if is_committed and len(left) == len(writes):
            # One waits for its row, so that the others do not try again for ever.
            self._pool.take_over(left.pop(0))
        for write in left:
            (self._waiting.append if is_committed else self._pool.take_over)(write)


def _is_wanted(call: _Call) -> bool:
    return call.future.running() or call.future.set_running_or_notify_cancel()


def _run_all(writes: list[_Call]) -> _Results:
    return [(write.future, write.work()) for write in writes]


def _run_where_free(writes: list[_Call]) -> _Results:
    # Any other lock is waited for in the pool, where it holds up neither the crowd nor these rows.
    sql.fetch("SELECT set_config('lock_timeout', '500ms', true)", [])
    rows = [write.row for write in writes if write.row]
    with rows[0].hold([row.id for row in rows]) as held:
        return _run_all([write for write, row in zip(writes, rows, strict=True) if row.id in held])


def _commit_together(writes: list[_Call], run: Callable[[list[_Call]], _Results]) -> bool:
    """If one write fails, no future is resolved, so that each is retried alone and only that one fails."""
    has_begun, committed = False, threading.Event()
    results: _Results = []
    try:
        with transaction.atomic():
            has_begun = True
            # The block also ends quietly when something in it has asked for a rollback.
            transaction.on_commit(committed.set)
            with _last_steps_together():
                results = run(writes)
    except Exception as error:
        _logger.warning("A commit of %s writes met %s", len(writes), type(error).__name__)
        _recover_from(error)
        if not has_begun:
            # The database lock timed out. A retry would only wait as long again for each write.
            for write in writes:
                write.future.set_exception(error)
    if committed.is_set():
        for future, result in results:
            future.set_result(result)
    return committed.is_set()


@contextmanager
def _last_steps_together() -> Iterator[None]:
    steps: dict[int, Callable[[], None]] = {}
    token = _last_steps.set(steps)
    try:
        yield
    finally:
        _last_steps.reset(token)
    for key in sorted(steps):
        steps[key]()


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
