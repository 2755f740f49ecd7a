"""SQLite has one writer, so sockets have one thread. It serves in one turn all the calls that are waiting.

A crowd then waits for the disk once, and the thread and the event loop do not keep interrupting each other.
"""

import functools
import logging
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from django.db import Error, connection, transaction

_logger = logging.getLogger(__name__)
_R = TypeVar("_R")

# A move may have to wait for a whole turn, and pages and the sweep cannot write during its commit.
_CALLS_A_TURN = 32


class _Call(NamedTuple):
    work: Callable[[], Any]
    shares_commit: bool
    outcome: Future[Any]


class Turns:
    def __init__(self) -> None:
        self._waiting: deque[_Call] = deque()
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="database")

    def submit(self, work: Callable[[], _R], *, shares_commit: bool) -> Future[_R]:
        outcome: Future[_R] = Future()
        self._waiting.append(_Call(work, shares_commit, outcome))
        self._thread.submit(self._take_turn)
        return outcome

    def _take_turn(self) -> None:
        taken = [self._waiting.popleft() for _ in range(min(len(self._waiting), _CALLS_A_TURN))]
        calls = [call for call in taken if call.outcome.set_running_or_notify_cancel()]
        writes = [call for call in calls if call.shares_commit]
        if len(writes) > 1:
            _commit_together(writes)
        for write in writes:
            if not write.outcome.done():
                _run_alone(write)()
        for answer in [_run_alone(call) for call in calls if not call.shares_commit]:
            answer()


def _commit_together(writes: list[_Call]) -> None:
    """Leaves them unanswered if one of them fails, so that each has a try alone and only that one fails."""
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
            # Alone, each would only wait as long again for the same lock.
            for write in writes:
                write.outcome.set_exception(error)
    if committed.is_set():
        for write, result in zip(writes, results, strict=True):
            write.outcome.set_result(result)


def _run_alone(call: _Call) -> Callable[[], None]:
    """Gives what answers the caller."""
    try:
        return functools.partial(call.outcome.set_result, call.work())
    except Exception as error:
        _recover_from(error)
        return functools.partial(call.outcome.set_exception, error)


def _recover_from(error: Exception) -> None:
    if isinstance(error, Error):
        with suppress(Error):
            connection.close()
