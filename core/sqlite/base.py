"""Django's SQLite backend, with fair queueing for the writers of one process, and safe checkpoints."""

import sqlite3
import threading
from pathlib import Path
from typing import Any

from django.db.backends.sqlite3 import base

from core.sqlite import checkpoints

_next_to_write = threading.Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection = super().get_new_connection(conn_params)
        if checkpoints.has_wal_reset_fault(sqlite3.sqlite_version_info):
            checkpoints.take_over(connection, Path(self.settings_dict["NAME"]).absolute(), _next_to_write)
        return connection

    def _start_transaction_under_autocommit(self) -> None:
        # SQLite's busy handler only sleeps and retries, so a thread that writes without pause would starve
        # the sweep. A waiter holds this lock, which stops that thread's next transaction from going first.
        is_next = _next_to_write.acquire(timeout=1)
        try:
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        finally:
            if is_next:
                _next_to_write.release()
