import logging
import os
import subprocess
import sys

from celery import shared_task
from django.conf import settings
from django.db.models import Max

from tournaments.models import Round

_logger = logging.getLogger(__name__)


@shared_task(name="config.back_up")
def back_up() -> None:
    """Takes a backup if a round has ended since the last. The file's name is the only record of that."""
    if not settings.BACKUPS_KEPT:
        return
    ended_at = Round.objects.aggregate(last=Max("completed_at"))["last"]
    if ended_at is None:
        return
    folder = settings.DATA_DIR / "backups"
    path = folder / f"after-round-{ended_at:%Y%m%d-%H%M%S}.zip"
    if path.exists():
        return
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    # In a process of its own, where it cannot keep the interpreter from the tables.
    command = [sys.executable, "-m", "config", "backup", str(path)]
    # In full, since the folder may have been named relative to another working folder.
    environment = os.environ | {"GUANDAN_DATA_DIR": str(settings.DATA_DIR)}
    taken = subprocess.run(
        command, cwd=settings.BASE_DIR, env=environment, capture_output=True, encoding="utf-8", check=False
    )
    if taken.returncode:
        _logger.error("The automatic backup failed: %s", taken.stderr.strip())
        return
    for old in sorted(folder.glob("after-round-*.zip"))[: -settings.BACKUPS_KEPT]:
        old.unlink(missing_ok=True)
