"""The tables are built as they were when the backup was taken, filled, and then migrated like any others."""

import itertools
import json
import lzma
import shutil
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import datetime
from pathlib import Path
from typing import IO, Any, NamedTuple

from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import FieldDoesNotExist, ValidationError
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone
from django.utils.translation import gettext as _

from config.backups import archive
from core.database import (
    atomic_migrations,
    create_latest_tables,
    database_name,
    has_other_processes,
    has_user_data,
    migrate,
    migration_lock,
    server_lock,
)
from core.datadir import atomic_write, ensure_writable, make_folder, store_secret_key, stored_secret_key
from core.errors import Refused
from games.replay import site_keys

_BATCH_SIZE = 2000
_CORRUPTION_ERRORS = (
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError),
    *(ValueError, LookupError, TypeError, AttributeError, ValidationError, FieldDoesNotExist),
    *(DataError, IntegrityError),
)


class Backup(NamedTuple):
    """An open backup whose checksums and manifest have been checked."""

    file: zipfile.ZipFile
    manifest: dict[str, Any]
    uploads: dict[str, Path]
    key: str
    taken_at: datetime

    @property
    def rows(self) -> int:
        return sum(table["rows"] for table in self.manifest["tables"].values())


def restore_backup(path: Path) -> Backup:
    """Fills a database that is empty and that no server is using."""
    with path.open("rb") as file, opened(file, str(path)) as backup, server_lock(), migration_lock():
        replace_everything(backup, check=_require_unused_database)
    return backup


@contextmanager
def opened(file: IO[bytes], name: str) -> Iterator[Backup]:
    """Damage that shows only inside the block, as the rows are read, is refused in the same words."""
    try:
        if not zipfile.is_zipfile(file):
            raise ValueError(_("it is cut short, or is no zip file"))
        with zipfile.ZipFile(file) as zipped:
            if archive.MANIFEST not in zipped.namelist():
                raise _other_zip_error(name)
            # The database and its log each take about as much as the rows do as text.
            if 2 * sum(member.file_size for member in zipped.infolist()) > _free_bytes():
                raise no_room_error()
            manifest = _checked_manifest(zipped)
            key = zipped.read(archive.SECRET_KEY).decode().strip()
            if not key:
                raise ValueError("its secret key is empty")
            taken_at = timezone.localtime(datetime.fromisoformat(manifest["taken_at"]))
            yield Backup(zipped, manifest, _checked_uploads(zipped), key, taken_at)
    except _CORRUPTION_ERRORS as error:
        message = _(
            "%(name)s is not a whole Guandan backup, and nothing was changed. Copy it again, or choose "
            "another. (%(cause)s)"
        )
        raise Refused("damaged", message % {"name": name, "cause": error}) from error


def replace_everything(backup: Backup, *, check: Callable[[], None]) -> None:
    """One transaction, so a failure changes nothing and a running server sees either site whole.

    `check` runs first inside it, and may refuse. The caller holds the migration lock.
    """
    try:
        with ExitStack() as until_committed, atomic_migrations():
            check()
            _drop_tables()
            _build_tables(backup.manifest["migrations"])
            _fill_tables(backup.file, backup.manifest)
            # Before the commit: rows stored without their secret key would block a second attempt.
            _write_uploads(backup)
            until_committed.enter_context(_secret_key_replaced(backup.key))
            migrate()
    finally:
        ContentType.objects.clear_cache()
    site_keys.copy_to_folder()


def no_room_error() -> Refused:
    return Refused("no_room", _("The disk has no room for this backup. Free some space, and try again."))


def _other_zip_error(name: str) -> Refused:
    message = _(
        "%(name)s is not a Guandan backup, and nothing was changed. Results saved as a website cannot be "
        "restored: use the file from “Download the last backup”. If that was packed again, choose the "
        "original, or zip the files in its folder and not the folder itself."
    )
    return Refused("not_a_backup", message % {"name": name})


def _free_bytes() -> int:
    ensure_writable(settings.DATA_DIR)
    return shutil.disk_usage(settings.DATA_DIR).free


def _checked_manifest(backup: zipfile.ZipFile) -> dict[str, Any]:
    try:
        damaged = backup.testzip()
    except OSError as error:
        raise ValueError(_("its list of members is damaged")) from error
    if damaged:
        raise ValueError(_("%(member)s fails its checksum") % {"member": damaged})
    manifest: dict[str, Any] = json.loads(backup.read(archive.MANIFEST))
    if manifest["format"] != archive.FORMAT:
        raise ValueError("its manifest names another format")
    manifest["migrations"] = [(app, name) for app, name in manifest["migrations"]]
    known = MigrationLoader(None).disk_migrations.keys()
    if manifest["version"] > archive.VERSION or set(manifest["migrations"]) - known:
        message = _("The backup is from a newer release. Install that release here, and restore it then.")
        raise Refused("newer", message)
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
    if applied == executor.loader.disk_migrations.keys():
        create_latest_tables()
        return
    children = {
        node: {child.key for child in executor.loader.graph.node_map[node].children} for node in applied
    }
    executor.migrate(sorted(node for node in applied if not children[node] & applied))


def _fill_tables(backup: zipfile.ZipFile, manifest: dict[str, Any]) -> None:
    models = archive.models_as_of(manifest["migrations"])
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SET CONSTRAINTS ALL DEFERRED")
        for name, model in models.items():
            _fill_table(backup, name, model, manifest["tables"][name])
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)
    connection.check_constraints()


def _fill_table(backup: zipfile.ZipFile, name: str, model: Any, listed: dict[str, Any]) -> None:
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


def _values(fields: list[Any], line: bytes) -> list[Any]:
    pairs = zip(fields, json.loads(line), strict=True)
    return [field.get_db_prep_save(field.to_python(value), connection) for field, value in pairs]


def _write_uploads(backup: Backup) -> None:
    for name, place in backup.uploads.items():
        make_folder(place.parent)
        with backup.file.open(name) as source, atomic_write(place) as partial, partial.open("wb") as target:
            shutil.copyfileobj(source, target)


@contextmanager
def _secret_key_replaced(key: str) -> Iterator[None]:
    """This process uses the new key at once. After a failure it has the old one again."""
    path = settings.DATA_DIR / "secret_key"
    # The folder may also be that of another database, whose links depend on it.
    kept = path.with_name(f"secret_key-before-{timezone.localtime():%Y%m%d-%H%M%S}")
    if is_replaced := path.exists() and path.read_bytes().strip() != key.encode():
        shutil.copy(path, kept)
    try:
        store_secret_key(settings.DATA_DIR, key)
        stored_secret_key.cache_clear()
        yield
    except BaseException:
        if is_replaced:
            kept.replace(path)
            stored_secret_key.cache_clear()
        raise
