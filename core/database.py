"""Bringing the database up to date before a command uses it."""

import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone, translation
from filelock import FileLock, Timeout

from core.damage import refuse_if_damaged
from core.datadir import atomic_write, ensure_writable, has_secret_key, note_lost_key
from core.errors import Refused
from core.faults import UNAVAILABLE, fault_behind

_MIGRATION_LOCK_KEY = 0x6775616E  # The key of a PostgreSQL advisory lock.
_LONG_TIME_LIMIT_SECONDS = 30 * 60
# If these are empty, the database holds only what the first start of the server put there.
_USER_DATA_TABLES = ("accounts_user", "accounts_club", "games_match")
# Rows that are of no use without the secret key.
_KEYED_TABLES = ("accounts_personallink", "replay_signingkey")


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


def prepare_database(*, upgrade: bool = True) -> None:
    """Without `upgrade`, a database that an earlier release made is left as it is."""
    # Waits for an upgrade or a restore, and then holds nothing: a frozen command must not stop a start.
    with migration_lock():
        pass
    if not has_secret_key(settings.DATA_DIR) and _has_rows(_KEYED_TABLES) and has_user_data():
        note_lost_key(settings.DATA_DIR)
    if not _needs_migrating(upgrade):
        return
    with migration_lock():
        if _needs_migrating(upgrade):
            if connection.vendor == "sqlite" and MigrationRecorder(connection).applied_migrations():
                refuse_if_damaged("It was not upgraded. / 数据库没有升级。")
                _copy_sqlite_before_upgrade()
            migrate()


def _needs_migrating(upgrade: bool) -> bool:
    executor = MigrationExecutor(connection)
    loader = executor.loader
    if unknown := loader.applied_migrations.keys() - loader.disk_migrations.keys():
        raise CommandError(
            f"The database is from a newer release (it has {'.'.join(min(unknown))}). Upgrade first.\n"
            "数据库来自更新的版本。请安装新版本；如需退回，见 docs/running.md 的 Upgrading 一节。"
        )
    is_behind = bool(executor.migration_plan(loader.graph.leaf_nodes()))
    return is_behind and (upgrade or not loader.applied_migrations)


@contextmanager
def time_limit(seconds: float = _LONG_TIME_LIMIT_SECONDS) -> Iterator[None]:
    """Replaces DATABASE_TIMEOUT on PostgreSQL. The default is for work that goes through all the data."""
    if connection.vendor != "postgresql":
        yield
        return
    database: Any = connection
    before = database.time_limit
    database.set_time_limit(seconds)
    try:
        yield
    finally:
        database.set_time_limit(before)


def migrate() -> None:
    with atomic_migrations():
        if not MigrationRecorder(connection).applied_migrations():
            create_latest_tables()
        # Also when nothing is left to apply, since it sends `post_migrate`.
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


def create_latest_tables() -> None:
    """Gives an empty database what all the migrations would, in a tenth of the time that running them takes.

    So a row that every site needs is added on `post_migrate`, never by a migration.
    """
    loader, recorder = MigrationLoader(None), MigrationRecorder(connection)
    with connection.schema_editor() as editor:
        for model in loader.project_state().apps.get_models():
            if model._meta.can_migrate(connection):
                editor.create_model(model)
    for app, name in sorted(loader.disk_migrations):
        recorder.record_applied(app, name)


@contextmanager
def atomic_migrations() -> Iterator[None]:
    """One transaction for all. Django commits a migration before it records it, which a crash could split."""
    with connection.constraint_checks_disabled(), transaction.atomic():
        if connection.vendor == "postgresql":
            # PostgreSQL refuses to alter a table that has deferred constraint checks pending.
            with connection.cursor() as cursor:
                cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
        yield


def database_name() -> str:
    return str(connection.settings_dict["NAME"])


def has_user_data() -> bool:
    """Whether the database holds people, clubs or matches. Works on any release's schema."""
    return _has_rows(_USER_DATA_TABLES)


def _has_rows(tables: tuple[str, ...]) -> bool:
    with connection.cursor() as cursor:
        for table in set(connection.introspection.table_names()).intersection(tables):
            cursor.execute(f"SELECT 1 FROM {table} LIMIT 1")
            if cursor.fetchone():
                return True
    return False


def has_other_processes() -> bool:
    """Whether a web process or a worker is connected to PostgreSQL, from whichever machine."""
    if connection.vendor != "postgresql":
        return False
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() "
            "AND application_name LIKE 'guandan %' "
            "AND application_name <> current_setting('application_name')"
        )
        return cursor.fetchone() is not None


@contextmanager
def migration_lock() -> Iterator[None]:
    """Of several processes that start together, one migrates and the others wait."""
    ensure_writable(settings.DATA_DIR)
    try:
        if connection.vendor == "postgresql":
            # The pool would only say that it had timed out, and not why.
            connection.Database.connect(**connection.get_connection_params()).close()  # type: ignore[attr-defined]
        connection.introspection.table_names()
    except (DatabaseError, connection.Database.Error) as error:  # type: ignore[attr-defined]
        fault = fault_behind(error)
        advice = "" if fault is None or fault is UNAVAILABLE else f"\n{fault.for_terminal()}"
        raise CommandError(f"Cannot open the database {database_name()}: {error}{advice}") from error
    if connection.vendor == "sqlite":
        with FileLock(settings.DATA_DIR / "migrating.lock"):
            yield
        return
    with time_limit(), connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK_KEY])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATION_LOCK_KEY])


@contextmanager
def server_lock() -> Iterator[None]:
    """Allows one server on a data folder. Only with PostgreSQL and Redis can several share their pushes."""
    ensure_writable(settings.DATA_DIR)
    if connection.vendor != "sqlite" and settings.REDIS_URL:
        yield
        return
    try:
        held = FileLock(settings.DATA_DIR / "server.lock").acquire(timeout=1)
    except Timeout:
        raise CommandError(
            f"A server is already running on the data folder {settings.DATA_DIR}. Stop it first, "
            "or set GUANDAN_DATA_DIR to another folder.\n"
            "已有服务器在使用这个数据文件夹。请继续使用它，或先在它的窗口中按 Ctrl-C 停止。"
        ) from None
    with held:
        yield


def _copy_sqlite_before_upgrade() -> None:
    copy = settings.DATA_DIR / f"before-upgrade-{timezone.localtime():%Y%m%d-%H%M%S}.sqlite3"
    try:
        with atomic_write(copy) as partial, closing(sqlite3.connect(partial)) as target:
            connection.connection.backup(target)
    except (OSError, sqlite3.Error) as error:
        raise CommandError(
            f"The database was not upgraded, because its copy {copy} cannot be written: {error}\n"
            "无法保存数据库副本，因此没有升级。请检查磁盘是否已满。"
        ) from error
    print(
        f"Upgrading the database, after keeping a copy / 正在升级数据库，副本已存为: {copy}", file=sys.stderr
    )
