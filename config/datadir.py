"""The folder that holds the SQLite file, the secret key and uploads."""

import functools
import os
import secrets
import tempfile
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured


def default_data_dir(project_root: Path) -> Path:
    is_checkout = (project_root / "manage.py").exists()
    return project_root / "data" if is_checkout else Path.home() / "guandan-data"


def ensure_writable(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot write to the data folder {folder}: {error.strerror}. "
            "Set GUANDAN_DATA_DIR to a folder that you can write to."
        ) from error


@functools.cache
def stored_secret_key(folder: Path) -> str:
    """The installation's own key, made on first use."""
    path = folder / "secret_key"
    if not path.exists():
        ensure_writable(folder)
        _create_once(path, secrets.token_urlsafe(50))
    key = path.read_text(encoding="ascii").strip()
    if not key:
        raise ImproperlyConfigured(f"{path} is empty. Restore it, or delete it to have a new key made.")
    return key


def _create_once(path: Path, text: str) -> None:
    """Of several processes that start together, the first one's text stays."""
    try:
        descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
    except FileExistsError:
        return
    with os.fdopen(descriptor, "w", encoding="ascii") as file:
        file.write(text)
