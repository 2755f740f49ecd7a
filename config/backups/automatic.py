"""The backup after each round. The files' names are the only record of what has been backed up."""

import hashlib
import logging
import os
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.db.models import Count, Max
from django.utils import timezone
from filelock import FileLock, Timeout

from config.backups.child import back_up_in_subprocess
from core.datadir import make_folder
from core.subprocesses import SubprocessFailed
from tournaments.models import Round, Tournament

_logger = logging.getLogger(__name__)


def back_up_if_due() -> None:
    if not settings.BACKUPS_KEPT or not (digest := _progress_digest()):
        return
    folder = settings.DATA_DIR / "backups"
    # Before the lock too, because taking that writes to the disk.
    if _is_taken(folder, digest):
        return
    make_folder(folder)
    # A large backup may still be running when the task fires again.
    with suppress(Timeout), FileLock(settings.DATA_DIR / "backup.lock", timeout=0):
        if _is_taken(folder, digest):
            return
        _remove(list(folder.glob(".after-round-*.partial")))
        earlier = sorted(folder.glob("after-round-*.zip"), key=lambda old: old.stat().st_mtime, reverse=True)
        path = folder / f"after-round-{timezone.localtime():%Y%m%d-%H%M%S}-{digest}.zip"
        if _take(path):
            # Their dates say which to remove, so they keep their order though the clock is set back.
            if earlier and path.stat().st_mtime < (latest := earlier[0].stat().st_mtime):
                os.utime(path, (latest + 2, latest + 2))
            _remove(earlier[settings.BACKUPS_KEPT - 1 :])


def _is_taken(folder: Path, digest: str) -> bool:
    return any(folder.glob(f"after-round-*-{digest}.zip"))


def _progress_digest() -> str:
    """Changes when a round ends, and when a finished tournament is corrected. Empty before any round."""
    # Counted as well as timed, since a laptop's clock may have been ahead.
    rounds = Round.objects.aggregate(ended=Count("completed_at"), last=Max("completed_at"))
    finished = Tournament.objects.filter(status=Tournament.Status.FINISHED)
    progress = f"{rounds['ended']} {rounds['last']} {sum(finished.values_list('version', flat=True))}"
    return hashlib.sha256(progress.encode()).hexdigest()[:8] if rounds["ended"] else ""


def _take(path: Path) -> bool:
    try:
        back_up_in_subprocess(path)
    except SubprocessFailed as error:
        _logger.error("The automatic backup failed, and the server will take it again: %s", error)
        return False
    return True


def _remove(files: list[Path]) -> None:
    for file in files:
        # Windows cannot delete a file that is being copied. The next backup tries again.
        with suppress(OSError):
            file.unlink()
