"""The folder that holds the SQLite file, the secret key and uploads."""

import errno
import functools
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock


def default_data_dir(project_root: Path) -> Path:
    is_checkout = (project_root / "manage.py").exists()
    return project_root / "data" if is_checkout else Path.home() / "guandan-data"


def ensure_writable(folder: Path) -> None:
    with _explaining_os_errors(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Not tempfile, which on Windows retries without end in a folder that it may not write to.
        probe = folder / f".probe-{secrets.token_hex(8)}"
        probe.touch()
        probe.unlink()
        # An earlier run as root, or as another user, leaves files that only they can use.
        for used in (*folder.glob("*.lock"), *folder.glob("guandan.sqlite3*")):
            if not os.access(used, os.W_OK) and used.exists():
                raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(used))


@contextmanager
def atomic_write(path: Path) -> Iterator[Path]:
    """Yields an empty temporary file that only its owner can read, then syncs it and renames it to `path`."""
    partial = path.with_name(f".{path.name}.{secrets.token_hex(4)}.partial")
    partial.touch(mode=0o600)
    try:
        yield partial
        with partial.open("rb+") as file:
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


@functools.cache
def stored_secret_key(folder: Path) -> str:
    """The installation's own key, made on first use."""
    path = folder / "secret_key"
    with _explaining_os_errors(folder):
        if not path.exists():
            ensure_writable(folder)
            # Of several processes that start together, the first one's key stays.
            with FileLock(folder / "secret_key.lock"):
                if not path.exists():
                    store_secret_key(folder, secrets.token_urlsafe(50))
        key = path.read_text(encoding="utf-8-sig", errors="replace").strip()
    if not key:
        raise ImproperlyConfigured(f"{path} is empty. Restore it, or delete it to have a new key made.")
    return key


def store_secret_key(folder: Path, key: str) -> None:
    with atomic_write(folder / "secret_key") as partial:
        partial.write_text(key, encoding="utf-8")


@contextmanager
def _explaining_os_errors(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        file = Path(error.filename or folder)
        which = f" ({file.name})" if file.parent == folder and not file.name.startswith(".") else ""
        raise ImproperlyConfigured(
            f"Cannot write to the data folder {folder}{which}: {error.strerror}. "
            "Set GUANDAN_DATA_DIR to a folder that you can write to.\n"
            "无法写入数据文件夹。请检查磁盘是否已满，或把 GUANDAN_DATA_DIR 设为可写入的文件夹。"
        ) from error
