"""The tables are built as they were when the backup was taken, filled, and then migrated like any others."""

import itertools
import json
import lzma
import shutil
import zipfile
import zlib
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.exceptions import FieldDoesNotExist, ValidationError
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from config.backups import archive
from core.append_only import install_triggers
from core.database import (
    atomic_migrations,
    database_name,
    has_other_processes,
    has_user_data,
    migrate,
    migration_lock,
    server_lock,
)
from core.datadir import store_secret_key
from core.errors import Refused
from games.replay import site_keys

_BATCH_SIZE = 2000
_CORRUPTION_ERRORS = (
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError),
    *(ValueError, LookupError, TypeError, AttributeError, ValidationError, FieldDoesNotExist),
    *(DataError, IntegrityError),
)


def restore_backup(path: Path) -> tuple[int, str]:
    """Returns the number of rows and the backup's secret key. Rows are stored all together or not at all."""
    try:
        with zipfile.ZipFile(path) as backup:
            manifest = _checked_manifest(backup)
            uploads = _checked_uploads(backup)
            key = backup.read(archive.SECRET_KEY).decode().strip()
            if not key:
                raise ValueError("its secret key is empty")
            with server_lock(), migration_lock():
                _require_unused_database()
                with atomic_migrations():
                    _drop_tables()
                    _build_tables(manifest["migrations"])
                with transaction.atomic():
                    rows = _fill_tables(backup, manifest)
                    # Before the commit: rows stored without their secret key would block a second attempt.
                    _write_files(backup, uploads, key)
                migrate()
                site_keys.copy_to_folder()
    except _CORRUPTION_ERRORS as error:
        raise Refused("damaged", f"{path} is not a whole Guandan backup: {error}") from error
    return rows, key


def _checked_manifest(backup: zipfile.ZipFile) -> dict[str, Any]:
    try:
        damaged = backup.testzip()
    except OSError as error:
        raise ValueError("its list of members is damaged") from error
    if damaged:
        raise ValueError(f"{damaged} fails its checksum")
    manifest: dict[str, Any] = json.loads(backup.read(archive.MANIFEST))
    if manifest["format"] != archive.FORMAT:
        raise ValueError("its manifest names another format")
    manifest["migrations"] = [(app, name) for app, name in manifest["migrations"]]
    known = MigrationLoader(None).disk_migrations.keys()
    if manifest["version"] > archive.VERSION or set(manifest["migrations"]) - known:
        raise Refused("newer", "The backup is from a newer release. Upgrade, and restore it then.")
    return manifest


def _checked_uploads(backup: zipfile.ZipFile) -> dict[str, Path]:
    folder = Path(settings.MEDIA_ROOT).resolve()
    names = [
        name for name in backup.namelist() if name.startswith(archive.UPLOADS) and not name.endswith("/")
    ]
    places = {name: (folder / name.removeprefix(archive.UPLOADS)).resolve() for name in names}
    for name, place in places.items():
        if not place.is_relative_to(folder):
            raise ValueError(f"{name} lies outside the uploads")
    return places


def _require_unused_database() -> None:
    if has_user_data():
        raise Refused(
            "not_empty",
            f"The database {database_name()} is in use, and nothing was changed. "
            "Restore into an empty data folder (GUANDAN_DATA_DIR) or database (DATABASE_URL).",
        )
    if has_other_processes():
        raise Refused(
            "running", f"The site is running on the database {database_name()}. Stop all its processes first."
        )


def _drop_tables() -> None:
    present = set(connection.introspection.table_names())
    recorded = (
        MigrationRecorder(connection).applied_migrations().keys() & MigrationLoader(None).disk_migrations
    )
    ours = {MigrationRecorder.Migration._meta.db_table, *(archive.models_as_of(recorded) if recorded else ())}
    cascade = " CASCADE" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        for table in present & ours:
            cursor.execute(f"DROP TABLE {connection.ops.quote_name(table)}{cascade}")


def _build_tables(migrations: list[tuple[str, str]]) -> None:
    executor = MigrationExecutor(connection)
    applied = set(migrations)
    children = {
        node: {child.key for child in executor.loader.graph.node_map[node].children} for node in applied
    }
    executor.migrate(sorted(node for node in applied if not children[node] & applied))
    # Now, because if the restore stops here no later command would migrate, and so none would add them.
    install_triggers()


def _fill_tables(backup: zipfile.ZipFile, manifest: dict[str, Any]) -> int:
    models = archive.models_as_of(manifest["migrations"])
    with connection.cursor() as cursor:
        rows = sum(
            _fill_table(backup, name, model, manifest["tables"][name]) for name, model in models.items()
        )
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)
    connection.check_constraints()
    return rows


def _fill_table(backup: zipfile.ZipFile, name: str, model: Any, listed: dict[str, Any]) -> int:
    """Uses plain INSERTs, because the ORM would overwrite `auto_now` fields."""
    fields = [model._meta.get_field(column) for column in listed["columns"]]
    quote = connection.ops.quote_name
    columns, places = ", ".join(quote(field.column) for field in fields), ", ".join(["%s"] * len(fields))
    count = 0
    with backup.open(archive.member_for(name)) as lines, connection.cursor() as cursor:
        while batch := [_values(fields, line) for line in itertools.islice(lines, _BATCH_SIZE)]:
            cursor.executemany(f"INSERT INTO {quote(name)} ({columns}) VALUES ({places})", batch)
            count += len(batch)
    if count != listed["rows"]:
        raise ValueError(f"{name} has {count} rows, not {listed['rows']}")
    return count


def _values(fields: list[Any], line: bytes) -> list[Any]:
    pairs = zip(fields, json.loads(line), strict=True)
    return [field.get_db_prep_save(field.to_python(value), connection) for field, value in pairs]


def _write_files(backup: zipfile.ZipFile, uploads: dict[str, Path], key: str) -> None:
    for name, place in uploads.items():
        place.parent.mkdir(parents=True, exist_ok=True)
        with backup.open(name) as source, place.open("wb") as target:
            shutil.copyfileobj(source, target)
    old = settings.DATA_DIR / "secret_key"
    if old.exists() and old.read_bytes().strip() != key.encode():
        # The folder may also be that of another database, whose links depend on it.
        old.replace(old.with_name(f"secret_key-before-{timezone.localtime():%Y%m%d-%H%M%S}"))
    store_secret_key(settings.DATA_DIR, key)
