import sqlite3
import zipfile
from contextlib import closing

_DYING = """
import os
from unittest.mock import patch
from core.database import prepare_database
with patch("{}", side_effect=lambda *args: os._exit(9)):
    prepare_database()
"""
_ROWS_THEN_COLUMNS = """
from django.db import connection
from core.database import atomic_migrations
with atomic_migrations(), connection.cursor() as cursor:
    cursor.execute(
        "CREATE TABLE kin (id int PRIMARY KEY, parent int REFERENCES kin DEFERRABLE INITIALLY DEFERRED)"
    )
    cursor.execute("INSERT INTO kin VALUES (1, 1)")
    cursor.execute("ALTER TABLE kin ADD COLUMN name text")
    cursor.execute("SELECT * FROM kin")
    print(cursor.fetchall())
"""
_DESCRIBE = "from tests.support.schema import print_schema; print_schema()"


def test_sqlite_is_copied_before_it_is_migrated(install):
    site = install(sqlite=True)
    site.folder.mkdir()
    site.output("migrate", "accounts", "0001")
    site.output("backup", site.folder / "old.zip")
    with zipfile.ZipFile(site.folder / "old.zip") as backup:
        assert "tables/games_match.jsonl" not in backup.namelist()
    assert "after keeping a copy" in site.run("verify").stderr
    (copy,) = site.folder.glob("before-upgrade-*.sqlite3")
    with closing(sqlite3.connect(copy)) as database:
        apps = {app for (app,) in database.execute("SELECT app FROM django_migrations")}
    assert apps == {"accounts", "auth", "contenttypes"}


def test_an_upgrade_that_is_cut_short_runs_again_whole_and_gives_what_a_new_site_has(install):
    site = install()
    site.folder.mkdir()
    site.output("migrate", "accounts", "0001")
    for step in (
        "django.db.migrations.recorder.MigrationRecorder.record_applied",
        "core.append_only.install_triggers",
    ):
        done = site.run("shell", "-c", _DYING.format(step))
        assert done.returncode == 9, done.stderr
    assert site.output("verify").startswith("OK: 0 matches")
    upgraded, new = (each.output("shell", "-v0", "-c", _DESCRIBE).splitlines() for each in (site, install()))
    assert "games_event column seq" in "".join(new)
    assert sorted(upgraded) == sorted(new)


def test_one_upgrade_can_change_rows_and_then_their_table(install):
    site = install()
    site.folder.mkdir()
    assert "[(1, 1, None)]" in site.output("shell", "-c", _ROWS_THEN_COLUMNS)
