"""The backup after each round. The files' names are the only record of what has been backed up."""

import hashlib
import logging
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.db.models import Count, Max
from django.utils import timezone
from filelock import FileLock, Timeout

from tournaments.models import Round, Tournament

_logger = logging.getLogger(__name__)

_MOST_SECONDS = 60 * 60


def back_up_if_due() -> None:
    if not settings.BACKUPS_KEPT or not (mark := _mark_of_progress()):
        return
    folder = settings.DATA_DIR / "backups"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    # A large backup outlasts the wait for the next call.
    with suppress(Timeout), FileLock(settings.DATA_DIR / "backup.lock", timeout=0):
        if any(folder.glob(f"after-round-*-{mark}.zip")):
            return
        _remove(list(folder.glob(".after-round-*.partial")))
        earlier = sorted(folder.glob("after-round-*.zip"), key=lambda old: old.stat().st_mtime, reverse=True)
        if _take(folder / f"after-round-{timezone.localtime():%Y%m%d-%H%M%S}-{mark}.zip"):
            _remove(earlier[settings.BACKUPS_KEPT - 1 :])


def _mark_of_progress() -> str:
    """Changes when a round ends, and when a finished tournament is corrected. Empty before any round."""
    # Counted as well as timed, since a laptop's clock may have been ahead.
    rounds = Round.objects.aggregate(ended=Count("completed_at"), last=Max("completed_at"))
    finished = Tournament.objects.filter(status=Tournament.Status.FINISHED).aggregate(last=Max("version"))
    progress = f"{rounds['ended']} {rounds['last']} {finished['last']}"
    return hashlib.sha256(progress.encode()).hexdigest()[:8] if rounds["ended"] else ""


def _take(path: Path) -> bool:
    """In a process of its own, where it cannot keep the interpreter from the tables."""
    taken = subprocess.run(
        [sys.executable, "-m", "config", "backup", str(path)],
        cwd=settings.BASE_DIR,
        # In full, since the folder may have been named relative to another working folder.
        env=os.environ | {"GUANDAN_DATA_DIR": str(settings.DATA_DIR)},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=_MOST_SECONDS,
        check=False,
    )
    if taken.returncode:
        cause = taken.stderr.strip() or "it was stopped"
        _logger.error("The automatic backup failed, and the server will take it again: %s", cause)
    return not taken.returncode


def _remove(files: list[Path]) -> None:
    for file in files:
        # Windows keeps a file that somebody is copying. It goes after the next round.
        with suppress(OSError):
            file.unlink()
