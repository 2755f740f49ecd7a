"""What is wrong with the machine, told from an error, in the words that pages, the API and commands share."""

import errno
import shutil
import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass

import psycopg
from django.conf import settings
from django.utils import translation
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

# With less than this free, the next write may fail.
_LEAST_FREE_BYTES = 1024 * 1024


@dataclass(frozen=True)
class Fault:
    code: str
    status: int
    cause: str | Promise
    next_step: str | Promise

    def __str__(self) -> str:
        return f"{self.cause} {self.next_step}"

    def for_terminal(self) -> str:
        """In English and Chinese, since nobody has chosen a language there."""
        lines = []
        for language in ("en", "zh-hans"):
            with translation.override(language):
                lines.append(str(self))
        return "\n".join(lines)


DISK_FULL = Fault(
    "disk_full",
    507,
    _("The server's disk is full."),
    _("What was saved before is safe. Whoever runs the server must free some space. Then try again."),
)
DISK_FAILED = Fault(
    "disk_failed",
    500,
    _("The server cannot read or write its disk."),
    _(
        "Whoever runs the server should check that the disk is connected and can be written to, "
        "and copy the backups folder, in the data folder, to another disk."
    ),
)
DAMAGED = Fault(
    "database_damaged",
    500,
    _("The database is damaged."),
    _(
        "Whoever runs the server should stop it, rename the data folder, start it again, and on the first "
        "page restore the newest file from the old folder's backups folder. Keep the old folder."
    ),
)
POSTGRESQL_DAMAGED = Fault(
    DAMAGED.code,
    DAMAGED.status,
    DAMAGED.cause,
    _("Whoever runs the server should restore the newest file in the backups folder into an empty database."),
)
UNAVAILABLE = Fault(
    "database_unavailable",
    503,
    _("The database is busy or does not answer."),
    _("Wait a moment, and reload the page to see whether your change was saved."),
)

_SQLITE_FAULTS = {
    sqlite3.SQLITE_FULL: DISK_FULL,
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: DAMAGED,
    sqlite3.SQLITE_BUSY: UNAVAILABLE,
    **dict.fromkeys([sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY], DISK_FAILED),
}
_OS_FAULTS = {
    errno.ENOSPC: DISK_FULL,
    errno.EDQUOT: DISK_FULL,
    errno.EIO: DISK_FAILED,
    errno.EROFS: DISK_FAILED,
}


def disk_is_full() -> bool:
    try:
        return shutil.disk_usage(settings.DATA_DIR).free < _LEAST_FREE_BYTES
    except OSError:
        return False


def fault_behind(error: BaseException | None) -> Fault | None:
    """Goes by the earliest error that it knows, since the rollback after a failed write fails too."""
    fault = next(filter(None, map(_fault_of, reversed(list(_chain(error))))), None)
    # SQLite has a plain I/O error for some of the files that it cannot extend.
    return DISK_FULL if fault is DISK_FAILED and disk_is_full() else fault


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    while error is not None:
        yield error
        error = error.__context__


def _fault_of(error: BaseException) -> Fault | None:
    if isinstance(error, sqlite3.Error):
        # The low byte is the primary code. Errors that Python's module raises itself have none.
        return _SQLITE_FAULTS.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
    if isinstance(error, OSError):
        return _OS_FAULTS.get(error.errno or 0)
    if isinstance(error, psycopg.errors.DiskFull):
        return DISK_FULL
    if isinstance(error, psycopg.errors.DataCorrupted | psycopg.errors.IndexCorrupted):
        return POSTGRESQL_DAMAGED
    if isinstance(error, psycopg.OperationalError | psycopg.errors.IdleInTransactionSessionTimeout):
        return UNAVAILABLE
    return None
