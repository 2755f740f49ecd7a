"""The backup's file format, shared by writing and restoring."""

import zipfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from django.db import connection, models
from django.db.migrations.loader import MigrationLoader

FORMAT = "guandan-backup"
VERSION = 1
MANIFEST = "manifest.json"
SECRET_KEY = "secret_key"
UPLOADS = "uploads/"


def is_backup(path: Path) -> bool:
    if not path.is_file():
        return False
    try:
        with zipfile.ZipFile(path) as backup:
            return {MANIFEST, SECRET_KEY} <= set(backup.namelist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        return False


def member_for(table: str) -> str:
    return f"tables/{table}.jsonl"


def models_as_of(migrations: Iterable[tuple[str, str]]) -> dict[str, Any]:
    """By table, the models as they were once these migrations had run, in whichever release that was."""
    apps = MigrationLoader(connection).project_state(list(migrations)).apps
    stored: list[type[models.Model]] = apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in stored if model._meta.managed and not model._meta.proxy}
