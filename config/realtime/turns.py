"""SQLite has one writer, so sockets have one thread. It serves in one turn all the calls that are waiting.

A crowd then waits for the disk once, and the thread and the event loop do not keep interrupting each other.
"""

import functools
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from django.db import Error, connection, transaction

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
            # Whatever goes wrong, each then has a try alone, and only the one at fault fails.
            with suppress(Exception):
                _commit_together(writes)
        for settle in [_run_alone(call) for call in calls if not call.outcome.done()]:
            settle()


def _commit_together(writes: list[_Call]) -> None:
    with transaction.atomic():
        results = [call.work() for call in writes]
        # Not after the block, which also ends quietly when something in it has asked for a rollback.
        for call, result in zip(writes, results, strict=True):
            transaction.on_commit(functools.partial(call.outcome.set_result, result))


def _run_alone(call: _Call) -> Callable[[], None]:
    """Gives what tells the caller."""
    try:
        return functools.partial(call.outcome.set_result, call.work())
    except Exception as error:
        if isinstance(error, Error):
            with suppress(Error):
                connection.close()
        return functools.partial(call.outcome.set_exception, error)
