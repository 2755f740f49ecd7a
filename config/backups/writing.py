import json
import zipfile
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Case, DateTimeField, F, Value, When
from django.db.models.lookups import GreaterThan
from django.utils import timezone

from config.backups import archive
from core.database import time_limit
from core.datadir import atomic_write
from core.snapshot import snapshot
from games.replay.models import SigningKey
from games.replay.site_keys import current_key


def write_backup(path: Path) -> int:
    """Returns the number of rows. The file is written atomically, and only its owner can read it."""
    # A key made only after the backup would be lost with the site. A database not yet upgraded has none.
    if SigningKey._meta.db_table in connection.introspection.table_names():
        current_key()
    with (
        atomic_write(path) as partial,
        zipfile.ZipFile(
            partial, "w", zipfile.ZIP_DEFLATED, compresslevel=3, strict_timestamps=False
        ) as backup,
    ):
        return _fill(backup)


def _fill(backup: zipfile.ZipFile) -> int:
    with time_limit(), snapshot():
        migrations = sorted(MigrationRecorder(connection).applied_migrations())
        tables = {
            name: _write_table(backup, name, model)
            for name, model in archive.models_as_of(migrations).items()
        }
    uploads = Path(settings.MEDIA_ROOT)
    for upload in sorted(uploads.rglob("*")):
        # Somebody may be replacing their picture just now.
        with suppress(FileNotFoundError):
            if upload.is_file():
                backup.write(upload, archive.UPLOADS + upload.relative_to(uploads).as_posix())
    # Personal links, sessions and the signing key are derived from it.
    backup.writestr(archive.SECRET_KEY, str(settings.SECRET_KEY))
    manifest = {"format": archive.FORMAT, "version": archive.VERSION, "taken_at": timezone.now().isoformat()}
    backup.writestr(
        archive.MANIFEST, json.dumps(manifest | {"migrations": migrations, "tables": tables}, indent=1)
    )
    return sum(table["rows"] for table in tables.values())


def _write_table(backup: zipfile.ZipFile, name: str, model: Any) -> dict[str, Any]:
    fields = model._meta.concrete_fields
    encode = json.JSONEncoder(separators=(",", ":"), default=str).encode
    count = 0
    with backup.open(archive.member_for(name), "w", force_zip64=True) as member:
        for row in model._base_manager.order_by("pk").values_list(*map(_readable, fields)).iterator():
            member.write(f"{encode(row)}\n".encode())
            count += 1
    return {"columns": [field.attname for field in fields], "rows": count}


def _readable(field: Any) -> Any:
    """Earlier releases let PostgreSQL store a time past the end of Python's calendar."""
    if not isinstance(field, DateTimeField):
        return field.attname
    last = datetime.max.replace(tzinfo=UTC)
    return Case(When(GreaterThan(F(field.attname), last), then=Value(last)), default=F(field.attname))
