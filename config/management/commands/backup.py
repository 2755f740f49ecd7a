import errno
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from config.backups import archive
from config.backups.writing import write_backup
from core.damage import refuse_if_damaged
from core.database import database_name, has_user_data, prepare_database


class Command(BaseCommand):
    help = "Writes a consistent copy of everything stored, also while the server runs."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--salvage", action="store_true", help="copy a damaged database, if its rows can be read"
        )

    def handle(self, *args: Any, file: Path, salvage: bool, **options: Any) -> None:
        # After installing a new release, the useful backup is the one from before its migrations.
        prepare_database(upgrade=False)
        if not salvage:
            # Or the automatic backups of a damaged database would push the good ones out.
            refuse_if_damaged(
                "No backup was taken or replaced. --salvage tries all the same. / 没有生成备份。"
            )
        elif file.exists():
            raise CommandError(f"{file} exists, and --salvage replaces nothing. Choose another name.")
        try:
            self._check_overwrite(file)
            rows = write_backup(file)
        except OSError as error:
            advice = "\n磁盘已满。请腾出空间，或把备份存到别的磁盘。" if error.errno == errno.ENOSPC else ""
            raise CommandError(f"Cannot write {file}: {error.strerror}.{advice}") from error
        self.stdout.write(f"Saved {rows} rows to {file}")
        if not has_user_data():
            self.stderr.write(_nothing_stored())

    def _check_overwrite(self, file: Path) -> None:
        if file.is_dir():
            raise CommandError(f"{file} is a folder. Name a file, such as {file / 'club.zip'}.")
        if not file.exists() or (file.is_file() and not file.stat().st_size):
            return
        if not archive.is_backup(file):
            raise CommandError(f"{file} exists and is not a backup, so it was kept. Choose another name.")
        if not has_user_data():
            raise CommandError(f"{_nothing_stored()} The backup in {file} was kept.")


def _nothing_stored() -> str:
    return (
        f"The database {database_name()} holds no people or matches: check GUANDAN_DATA_DIR and DATABASE_URL."
    )
