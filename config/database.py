"""Bringing the database up to date before a command uses it."""

import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone, translation
from filelock import FileLock, Timeout

from config.datadir import ensure_writable
from config.errors import Refused

_MIGRATING = 0x6775616E  # Any number that no other program locks.


class DatabaseCommand(BaseCommand):
    """A command that creates and migrates the database first, and shows a refusal as a plain message."""

    requires_system_checks: list[str] = []

    def execute(self, *args: Any, **options: Any) -> str | None:
        with translation.override("en"):
            prepare_database()
            try:
                return super().execute(*args, **options)
            except Refused as refusal:
                raise CommandError(str(refusal)) from refusal


def prepare_database() -> None:
    with opened_for_migrating():
        executor = MigrationExecutor(connection)
        loader = executor.loader
        if unknown := loader.applied_migrations.keys() - loader.disk_migrations.keys():
            raise CommandError(
                f"The database is from a newer release (it has {'.'.join(min(unknown))}). Upgrade first."
            )
        if executor.migration_plan(loader.graph.leaf_nodes()):
            if connection.vendor == "sqlite" and loader.applied_migrations:
                _keep_sqlite_copy()
            call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


@contextmanager
def opened_for_migrating() -> Iterator[None]:
    """Of several processes that start together, one migrates and the others wait."""
    ensure_writable(settings.DATA_DIR)
    try:
        if connection.vendor == "postgresql":
            # The pool would only say that it had timed out, and not why.
            connection.Database.connect(**connection.get_connection_params()).close()  # type: ignore[attr-defined]
        connection.introspection.table_names()
    except (DatabaseError, connection.Database.Error) as error:  # type: ignore[attr-defined]
        raise CommandError(f"Cannot open the database {connection.settings_dict['NAME']}: {error}") from error
    if connection.vendor == "sqlite":
        with FileLock(settings.DATA_DIR / "migrating.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATING])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATING])


@contextmanager
def exclusive_use() -> Iterator[None]:
    """Two servers on one SQLite file would each keep their own players from seeing the other's moves."""
    ensure_writable(settings.DATA_DIR)
    if connection.vendor != "sqlite":
        yield
        return
    try:
        held = FileLock(settings.DATA_DIR / "server.lock").acquire(timeout=1)
    except Timeout:
        raise CommandError(
            f"A server is already running on the data folder {settings.DATA_DIR}. Stop it first, "
            "or set GUANDAN_DATA_DIR to another folder."
        ) from None
    with held:
        yield


def _keep_sqlite_copy() -> None:
    copy = settings.DATA_DIR / f"before-upgrade-{timezone.now():%Y%m%d-%H%M%S}.sqlite3"
    with closing(sqlite3.connect(copy)) as target:
        connection.connection.backup(target)
    print(f"Upgrading the database. A copy of it is kept as {copy}", file=sys.stderr)
