from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.utils import translation

from config import environment
from config.backups.restoring import restore_backup
from core.errors import Refused


class Command(BaseCommand):
    help = "Fills an empty data folder or database from a backup, whichever database that was taken from."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            with translation.override("en"):
                backup = restore_backup(file)
        except Refused as refusal:
            raise CommandError(str(refusal)) from refusal
        except OSError as error:
            raise CommandError(f"Cannot use {error.filename or file}: {error.strerror}.") from error
        self.stdout.write(f"Restored {backup.rows} rows from {file}")
        if environment.string("GUANDAN_SECRET_KEY", backup.key) != backup.key:
            self.stderr.write(
                "GUANDAN_SECRET_KEY is not the backup's key. Unset it, or no personal link works "
                "and no record can be signed."
            )
