"""Checkpoints for the versions of SQLite that have the WAL-reset fault (sqlite.org/wal.html#walresetbug).

There, a checkpoint that starts just as another connection's commit resets the log can later skip committed
pages. SQLite's automatic checkpoint runs after its commit has released the write lock, so it can meet that
race. Ours runs while it holds the write lock, which keeps out the commits of every process.
"""

import functools
import logging
import os
import sqlite3
import threading
import time
from contextlib import closing, suppress
from pathlib import Path

_logger = logging.getLogger(__name__)

# About SQLite's own threshold of 1,000 pages.
LOG_BYTES = 4 * 1024 * 1024
_LOOK_EVERY_SECONDS = 0.25


def has_wal_reset_fault(version: tuple[int, ...]) -> bool:
    has_backport = (3, 44, 6) <= version < (3, 45) or (3, 50, 7) <= version < (3, 51)
    return version < (3, 51, 3) and not has_backport


def take_over(connection: sqlite3.Connection, database: Path, turn: threading.Lock) -> None:
    """`turn` is the lock at which this process's writers queue."""
    connection.execute("PRAGMA wal_autocheckpoint=0")
    # A log that starts again is cut back to this size, so a larger one is due for a checkpoint.
    connection.execute(f"PRAGMA journal_size_limit={LOG_BYTES}")
    _start_watching(database, turn, os.getpid())


def checkpoint(database: Path, turn: threading.Lock) -> bool:
    """Says whether the whole log was copied, which a long reader can prevent. Raises if a writer is slow."""
    with closing(_open(database)) as holder, closing(_open(database)) as copier, turn:
        # Not a FULL checkpoint: that waits for readers, and goes on without the lock if it cannot get it.
        holder.execute("BEGIN IMMEDIATE")
        is_busy, frames, copied = copier.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
        holder.rollback()
    return not is_busy and copied == frames


def _open(database: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(f"{database.as_uri()}?mode=rw", uri=True, timeout=0.5, isolation_level=None)
    connection.executescript("PRAGMA synchronous=FULL; PRAGMA checkpoint_fullfsync=ON")
    return connection


@functools.cache
def _start_watching(database: Path, turn: threading.Lock, process_id: int) -> None:
    """Keyed by process, because a forked worker does not inherit the thread."""
    threading.Thread(target=_watch, args=(database, turn), name="checkpoints", daemon=True).start()


def _watch(database: Path, turn: threading.Lock) -> None:
    log, copied, complaint = Path(f"{database}-wal"), None, ""
    while True:
        time.sleep(_LOOK_EVERY_SECONDS)
        try:
            with suppress(FileNotFoundError):
                size = log.stat().st_size
                if size > LOG_BYTES and size != copied and checkpoint(database, turn):
                    copied = size
        except (OSError, sqlite3.Error) as error:
            if getattr(error, "sqlite_errorcode", None) != sqlite3.SQLITE_BUSY and str(error) != complaint:
                complaint = str(error)
                _logger.warning("A checkpoint failed, and will be tried again: %s", complaint)
