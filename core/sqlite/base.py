"""Django's SQLite backend, with fair queueing for the writers of one process."""

import threading

from django.db.backends.sqlite3 import base

_next_to_write = threading.Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    def _start_transaction_under_autocommit(self) -> None:
        # SQLite's busy handler only sleeps and retries, so a thread that writes without pause would starve
        # the sweep. A waiter holds this lock, which stops that thread's next transaction from going first.
        is_next = _next_to_write.acquire(timeout=1)
        try:
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        finally:
            if is_next:
                _next_to_write.release()
