import os
import runpy
import sqlite3
import sys
import threading
from contextlib import closing

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db.utils import ConnectionHandler

from core.sqlite import checkpoints
from tests.support.browser import wait_until


@pytest.fixture
def database(settings, tmp_path, monkeypatch, django_db_blocker):
    """A cursor with the product's own settings, which the tests' differ from, on a version with the fault."""
    monkeypatch.delenv("DATABASE_URL", raising=False)
    monkeypatch.setenv("GUANDAN_DATA_DIR", str(tmp_path))
    monkeypatch.setattr(checkpoints, "has_wal_reset_fault", lambda version: True)
    loaded = runpy.run_path(settings.BASE_DIR / "config" / "settings.py")
    with (
        django_db_blocker.unblock(),
        closing(ConnectionHandler(loaded["DATABASES"])["default"]) as connection,
    ):
        yield connection.cursor()


def test_a_commit_is_synced_through_to_the_drive(database):
    names = ["synchronous", "fullfsync", "checkpoint_fullfsync", "wal_autocheckpoint"]
    assert [database.execute(f"PRAGMA {name}").fetchone()[0] for name in names] == [2, 1, 1, 0]


def test_the_versions_with_the_wal_reset_fault():
    faulty = [(3, 31, 1), (3, 44, 5), (3, 45, 0), (3, 50, 6), (3, 51, 0), (3, 51, 2)]
    mended = [(3, 44, 6), (3, 50, 7), (3, 51, 3), (3, 52, 0), (3, 53, 1)]
    assert list(filter(checkpoints.has_wal_reset_fault, faulty + mended)) == faulty


def test_no_connection_can_commit_during_a_checkpoint(database, tmp_path, monkeypatch):
    file, met, real_open = tmp_path / "guandan.sqlite3", [], checkpoints._open
    database.execute("CREATE TABLE moves (move)")

    def try_to_write(statement):
        if "wal_checkpoint" in statement:
            with closing(sqlite3.connect(file, timeout=0, isolation_level=None)) as other:
                try:
                    other.execute("INSERT INTO moves VALUES (1)")
                except sqlite3.OperationalError as error:
                    met.append(error.sqlite_errorname)

    def traced(path):
        connection = real_open(path)
        connection.set_trace_callback(try_to_write)
        return connection

    monkeypatch.setattr(checkpoints, "_open", traced)
    assert checkpoints.checkpoint(file, threading.Lock())
    assert set(met) == {"SQLITE_BUSY"}


@pytest.mark.slow
def test_a_long_log_is_copied_and_starts_again(database, tmp_path):
    file, log = tmp_path / "guandan.sqlite3", tmp_path / "guandan.sqlite3-wal"
    database.execute("CREATE TABLE moves (move)")
    database.execute(f"INSERT INTO moves VALUES (zeroblob({checkpoints.LOG_BYTES}))")
    wait_until(lambda: file.stat().st_size > checkpoints.LOG_BYTES)
    database.execute("INSERT INTO moves VALUES (1)")
    assert log.stat().st_size == checkpoints.LOG_BYTES


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot sync a folder")
def test_an_upload_is_synced_before_it_has_its_name_and_its_folders_too(settings, tmp_path, monkeypatch):
    settings.MEDIA_ROOT, synced = tmp_path / "uploads", []
    file = settings.MEDIA_ROOT / "logos" / "a.png"
    monkeypatch.setattr(
        os, "fsync", lambda descriptor: synced.append((os.fstat(descriptor).st_ino, file.exists()))
    )
    default_storage.save("logos/a.png", ContentFile(b"picture"))
    assert file.read_bytes() == b"picture"
    wanted = [(file.parent.parent, False), (tmp_path, False), (file, False), (file.parent, True)]
    assert synced == [(path.stat().st_ino, is_named) for path, is_named in wanted]
