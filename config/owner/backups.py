"""The backups in the data folder, as the owner's page shows and takes them."""

from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _
from filelock import FileLock, Timeout

from config.backups.child import back_up_in_subprocess
from core.datadir import make_folder
from core.errors import Refused
from core.subprocesses import SubprocessFailed

_KEPT_BY_HAND = 10


class Backup(NamedTuple):
    taken_at: datetime
    size: int
    path: Path


def folder() -> Path:
    return Path(settings.DATA_DIR) / "backups"


def new_path(kind: str) -> Path:
    make_folder(folder())
    return folder() / f"{kind}-{timezone.localtime():%Y%m%d-%H%M%S}.zip"


def stored() -> list[Backup]:
    """Newest first."""
    found = []
    for path in folder().glob("*.zip"):
        # An automatic backup may be removing it.
        with suppress(FileNotFoundError):
            status = path.stat()
            found.append(Backup(datetime.fromtimestamp(status.st_mtime, UTC), status.st_size, path))
    return sorted(found, reverse=True)


def take() -> None:
    try:
        with FileLock(settings.DATA_DIR / "backup.lock", timeout=5):
            path = new_path("by-hand")
            earlier = [old.path for old in stored() if old.path.match("by-hand-*") and old.path != path]
            back_up_in_subprocess(path)
    except Timeout:
        raise Refused("busy", _("A backup is being taken just now. Look again in a minute.")) from None
    except (OSError, SubprocessFailed) as error:
        message = _("No backup was taken. The earlier ones are kept. The cause: %(cause)s")
        raise Refused("backup_failed", message % {"cause": error}) from error
    for old in earlier[_KEPT_BY_HAND - 1 :]:
        # Windows cannot delete a file that is being downloaded. The next backup tries again.
        with suppress(OSError):
            old.unlink()
