"""Bringing the database up to date before a command uses it."""

import sqlite3
import sys
from contextlib import closing
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone, translation

from config.datadir import ensure_writable
from config.errors import Refused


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
    ensure_writable(settings.DATA_DIR)
    try:
        executor = MigrationExecutor(connection)
    except DatabaseError as error:
        raise CommandError(f"Cannot open the database {connection.settings_dict['NAME']}: {error}") from error
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return
    if connection.vendor == "sqlite" and executor.loader.applied_migrations:
        _keep_sqlite_copy()
    call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


def _keep_sqlite_copy() -> None:
    copy = settings.DATA_DIR / f"before-upgrade-{timezone.now():%Y%m%d-%H%M%S}.sqlite3"
    with closing(sqlite3.connect(copy)) as target:
        connection.connection.backup(target)
    print(f"Upgrading the database. A copy of it is kept as {copy}", file=sys.stderr)
