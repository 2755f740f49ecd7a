"""The folder that holds the SQLite file, the secret key and uploads."""

import errno
import functools
import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

from core.faults import DISK_FULL, fault_behind

# Whoever runs the server makes a file or a folder of this name, to give a lost key up. It needs no terminal.
NEW_KEY_CONSENT = "new_secret_key"
_LOST_KEY_NOTE = "secret_key-is-lost.txt"


def default_data_dir(project_root: Path) -> Path:
    is_checkout = (project_root / "manage.py").exists()
    return project_root / "data" if is_checkout else Path.home() / "guandan-data"


def ensure_writable(folder: Path) -> None:
    with _explaining_os_errors(folder):
        make_folder(folder)
        # Not tempfile, which on Windows retries without end in a folder that it may not write to.
        probe = folder / f".probe-{secrets.token_hex(8)}"
        probe.touch()
        probe.unlink()
        # An earlier run as root, or as another user, leaves files that only they can use.
        for used in (*folder.glob("*.lock"), *folder.glob("guandan.sqlite3*")):
            if not os.access(used, os.W_OK) and used.exists():
                raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(used))


def make_folder(folder: Path) -> None:
    """Makes it and its parents, so that a power cut does not take them back with the files in them."""
    missing = [each for each in (folder, *folder.parents) if not each.exists()]
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    for made in missing:
        _sync_folder(made.parent)


@contextmanager
def atomic_write(path: Path) -> Iterator[Path]:
    """Yields an empty temporary file that only its owner can read, then syncs it and renames it to `path`."""
    partial = path.with_name(f".{path.name}.{secrets.token_hex(4)}.partial")
    partial.touch(mode=0o600)
    try:
        yield partial
        with partial.open("rb+") as file:
            _sync(file.fileno())
        partial.replace(path)
        _sync_folder(path.parent)
    finally:
        partial.unlink(missing_ok=True)


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        # There, fsync leaves the data in the drive's cache. Some external drives cannot do better.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def _sync_folder(folder: Path) -> None:
    """A new name is on the disk only once its folder is. Windows, and some drives, cannot sync a folder."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)


@functools.cache
def stored_secret_key(folder: Path) -> str:
    """The installation's own key, made on first use and never again."""
    with _explaining_os_errors(folder):
        if is_secret_key_lost(folder):
            raise ImproperlyConfigured(lost_key_message(folder))
        return _read_secret_key(folder) or make_secret_key(folder)


def make_secret_key(folder: Path) -> str:
    ensure_writable(folder)
    # Of several processes that start together, the first one's key stays.
    with FileLock(folder / "secret_key.lock"):
        if not _read_secret_key(folder):
            store_secret_key(folder, secrets.token_urlsafe(50))
    return _read_secret_key(folder)


def store_secret_key(folder: Path, key: str) -> None:
    with atomic_write(folder / "secret_key") as partial:
        partial.write_text(key, encoding="utf-8")
    (folder / _LOST_KEY_NOTE).unlink(missing_ok=True)


def is_secret_key_lost(folder: Path) -> bool:
    """Whether there is no key, though there has been one."""
    # Before the key is read, since another process may be making it just now.
    had_key = any((folder / trace).exists() for trace in ("secret_key", "signing_keys.json", _LOST_KEY_NOTE))
    return had_key and not has_secret_key(folder)


def has_secret_key(folder: Path) -> bool:
    return bool(os.environ.get("GUANDAN_SECRET_KEY", "").strip() or _read_secret_key(folder))


def note_lost_key(folder: Path) -> None:
    """For a folder whose database depends on a key. The note stops every process from making another."""
    with _explaining_os_errors(folder):
        (folder / _LOST_KEY_NOTE).write_text(lost_key_message(folder), encoding="utf-8")


def lost_key_message(folder: Path) -> str:
    return (
        f"The secret key {folder / 'secret_key'} is missing or empty. Printed links and codes, sign-ins and "
        "the key that signs records all depend on it, so no new one was made.\n"
        f"To get it back, put any backup of this site into {folder} and start again, or copy secret_key "
        "out of the backup, which is a zip file.\n"
        f"To go on without it, make an empty folder named {NEW_KEY_CONSENT} there and start again. Results "
        "and passwords stay; every card must be printed again.\n"
        "密钥文件 secret_key 丢失或为空。已打印的链接和登录码、登录状态和记录签名都依赖它，"
        "因此没有自动换新。\n"
        f"找回密钥：把本站的任意一个备份放进 {folder}，再重新启动；"
        "也可以从备份（zip 文件）中复制出 secret_key。\n"
        f"放弃密钥：在该文件夹中新建名为 {NEW_KEY_CONSENT} 的文件夹，再重新启动。成绩和密码不受影响，"
        "但所有卡片都要重新打印。"
    )


def _read_secret_key(folder: Path) -> str:
    with _explaining_os_errors(folder), suppress(FileNotFoundError):
        # A power cut can leave a file full of zeros.
        return (folder / "secret_key").read_text(encoding="utf-8-sig", errors="replace").strip().strip("\0")
    return ""


@contextmanager
def _explaining_os_errors(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if fault_behind(error) is DISK_FULL:
            raise ImproperlyConfigured(f"{DISK_FULL.for_terminal()}\n{folder}: {error.strerror}") from error
        file = Path(error.filename or folder)
        which = f" ({file.name})" if file.parent == folder and not file.name.startswith(".") else ""
        raise ImproperlyConfigured(
            f"Cannot write to the data folder {folder}{which}: {error.strerror}. "
            "Set GUANDAN_DATA_DIR to a folder that you can write to.\n"
            "无法写入数据文件夹。请把 GUANDAN_DATA_DIR 设为可写入的文件夹。"
        ) from error
