"""A transaction around work that first computes for long and only then writes, such as a large draw."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar

from django.db import transaction

_waiting: ContextVar[Callable[[], None] | None] = ContextVar("late_transaction", default=None)


@contextmanager
def late_transaction(on_begin: Callable[[], None]) -> Iterator[None]:
    """Like `atomic`, but begins only when the work calls `begin_writing`, and calls `on_begin` first."""
    with ExitStack() as stack:

        def begin() -> None:
            _waiting.set(None)
            stack.enter_context(transaction.atomic())
            on_begin()

        stack.callback(_waiting.reset, _waiting.set(begin))
        yield


def begin_writing() -> None:
    """Begins the late transaction, if one is waiting. The work must have no `atomic` of its own open."""
    if begin := _waiting.get():
        begin()
