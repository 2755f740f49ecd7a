"""A damaged database, a full disk and a lost key, as a volunteer meets them."""

import errno
import json
import shutil
import sqlite3
import zipfile
from contextlib import closing
from types import SimpleNamespace

import psycopg
import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command
from django.db import connection
from django.urls import reverse
from django.utils.functional import lazy

from accounts.links import issue_link, link_for_token
from accounts.models import User
from config.backups import archive
from config.backups.writing import write_backup
from config.server.lost_key import settle_secret_key
from core import damage, datadir, faults
from core.database import prepare_database
from games.replay import site_keys
from tests.support.api import Script
from tests.support.browser import session_cookie
from tests.support.installation import fetch
from tests.support.tournaments import make_tournament
from tournaments.api.tokens import issue_token


def zero_the_first_page_of(name, file):
    with closing(sqlite3.connect(file)) as database:
        query = "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = ?"
        page, size = database.execute(query, [name]).fetchone()
    with file.open("rb+") as raw:
        raw.seek((page - 1) * size)
        raw.write(bytes(size))


def test_a_zeroed_page_is_named_everywhere_and_replaces_no_backup(
    install, tmp_path, transactional_db, club, settings
):
    if connection.vendor != "sqlite":
        pytest.skip("it damages a copy of the tests' SQLite file")
    site, good = install(sqlite=True), tmp_path / "good.zip"
    make_tournament(club, 4, slug="cup")
    cookie = f"sessionid={session_cookie(User.objects.create_superuser('owner'))}"
    site.environment["GUANDAN_SECRET_KEY"] = str(settings.SECRET_KEY)
    site.folder.mkdir()
    with closing(sqlite3.connect(site.folder / "guandan.sqlite3")) as copy:
        connection.connection.backup(copy)
    good.write_bytes(b"")
    zero_the_first_page_of("tournaments_entry", site.folder / "guandan.sqlite3")

    for told in (site.refusal("verify"), site.refusal("backup", good)):
        assert ("is damaged" in told, "backups folder" in told, "已损坏" in told) == (True, True, True)
        assert "磁盘已满" not in told
    assert good.read_bytes() == b""
    with site.serving() as address:
        assert "The database is damaged" in site.printed()
        assert "数据库已损坏" in fetch(address + reverse("owner:home"), Cookie=cookie)[1]
        status, page = fetch(f"{address}/t/cup/")
        assert (status, "数据库已损坏" in page, "backups" in page) == (500, True, True)
        status, reply = fetch(f"{address}/api/v1/tournaments/cup/standings/")
        assert (status, json.loads(reply)["error"]["code"]) == (500, "database_damaged")


def test_salvage_copies_a_damaged_database_and_replaces_nothing(
    transactional_db, club, monkeypatch, tmp_path
):
    monkeypatch.setattr(damage, "damage_report", lambda thorough: "An index is damaged.")
    file = tmp_path / "saved.zip"
    with pytest.raises(CommandError, match="--salvage"):
        call_command("backup", file)
    call_command("backup", file, "--salvage")
    assert archive.is_backup(file)
    with pytest.raises(CommandError, match="replaces nothing"):
        call_command("backup", file, "--salvage")


@pytest.fixture
def full_database(transactional_db):
    """SQLite gives the same error at its own limit as on a full disk."""
    if connection.vendor != "sqlite":
        pytest.skip("only SQLite can be given a limit")

    def fill():
        with connection.cursor() as cursor:
            cursor.execute("VACUUM")
            cursor.execute("PRAGMA max_page_count = 1")

    yield fill
    connection.close()


def test_a_full_disk_is_named_by_the_api_and_the_pages(full_database, club, organiser, client):
    script = Script(issue_token(club, "t", by=organiser))
    client.force_login(organiser)
    script.call("post", "tournaments/", {"slug": "cup", "name": "Cup"})
    script.client.raise_request_exception = client.raise_request_exception = False
    full_database()
    long = "掼" * 1900
    assert script.refusal("patch", "tournaments/cup/", {"description": long}) == (507, "disk_full")
    for _until_a_page_is_full in range(10):
        page = client.post("/manage/cup/announce/", {"text": long[:400]}, HTTP_ACCEPT_LANGUAGE="zh-hans")
    assert (page.status_code, "磁盘已满" in page.text) == (507, True)
    assert "磁盘已满" in json.loads(page["HX-Trigger"])["server-fault"]["message"]


@pytest.mark.parametrize(
    ("error", "fault"),
    [
        (OSError(errno.ENOSPC, "No space left on device"), faults.DISK_FULL),
        (psycopg.errors.DiskFull(), faults.DISK_FULL),
        (psycopg.errors.DataCorrupted(), faults.POSTGRESQL_DAMAGED),
        (psycopg.errors.LockNotAvailable(), faults.UNAVAILABLE),
        (FileNotFoundError(errno.ENOENT, "No such file"), None),
        (sqlite3.OperationalError("no such table"), None),
    ],
)
def test_the_first_error_is_the_cause(error, fault):
    later = RuntimeError("the rollback failed")
    later.__context__ = error
    assert faults.fault_behind(later) is fault


@pytest.fixture
def folder(transactional_db, settings, tmp_path, club, organiser, players):
    """A data folder in use. `start()` reads the key afresh, as a new process would."""

    def start():
        prepare_database()
        settings.SECRET_KEY = lazy(datadir.stored_secret_key.__wrapped__, str)(tmp_path)
        settle_secret_key()

    settings.DATA_DIR = tmp_path
    start()
    return SimpleNamespace(path=tmp_path, start=start, link=issue_link(club, players[0], actor=organiser))


def test_a_lost_key_comes_back_from_a_backup_that_has_it(folder, capsys):
    key, token = (folder.path / "secret_key").read_text(), folder.link.path.rstrip("/").rpartition("/")[2]
    (folder.path / "backups").mkdir()
    write_backup(folder.path / "backups" / "a.zip")
    (folder.path / "backups" / "b.zip").write_text("cut short")
    with zipfile.ZipFile(folder.path / "backups" / "c.zip", "w") as other:
        other.writestr("secret_key", "another site's")
    (folder.path / "secret_key").write_bytes(bytes(len(key)))
    folder.start()
    assert (folder.path / "secret_key").read_text() == key
    assert "a.zip" in capsys.readouterr().err
    assert link_for_token(token) == folder.link
    assert not list(folder.path.glob("*lost*"))


def test_a_lost_key_is_replaced_only_when_someone_gives_it_up(folder, capsys):
    old = site_keys.current_key().public_key
    shutil.rmtree(folder.path)
    with pytest.raises(ImproperlyConfigured, match=r"no new one was made(.|\n)*new_secret_key"):
        folder.start()
    with pytest.raises(ImproperlyConfigured, match="no new one was made"):
        call_command("backup", folder.path / "a.zip")
    call_command("verify")
    assert "secret_key is missing" in capsys.readouterr().err
    assert not (folder.path / "secret_key").exists()

    (folder.path / "new_secret_key.txt").touch()
    folder.start()
    assert "Print all cards again" in capsys.readouterr().err
    assert site_keys.private_key()
    assert site_keys.site_keys()[old] == site_keys.Status.EARLIER

    (folder.path / "secret_key").write_text("yet another")
    folder.start()
    assert "not the one that this database was used with" in capsys.readouterr().err
    assert len(site_keys.site_keys()) == 2
