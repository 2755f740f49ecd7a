from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser

from config.backups.writing import write_backup
from config.database import DatabaseCommand


class Command(DatabaseCommand):
    help = "Writes a consistent copy of everything stored, also while the server runs."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if file.resolve().parent == settings.DATA_DIR and file.exists() and file.suffix != ".zip":
            raise CommandError(f"{file} is part of the data folder itself. Choose another name.")
        try:
            rows = write_backup(file)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from error
        self.stdout.write(f"Saved {rows} rows to {file}")
