"""Django's SQLite backend, with the writers of one process taking turns."""

import threading

from django.db.backends.sqlite3 import base

_next_to_write = threading.Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    def _start_transaction_under_autocommit(self) -> None:
        # SQLite's waiters only sleep and look again, so a thread that writes without pause would keep the
        # sweep out. Held while waiting, this stops that thread's next transaction from going first.
        is_next = _next_to_write.acquire(timeout=1)
        try:
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        finally:
            if is_next:
                _next_to_write.release()
