"""Tables whose rows the database itself refuses to change or delete."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.apps import AppConfig, apps
from django.db import connection, models

_POSTGRES_FUNCTION = """
CREATE OR REPLACE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION '% is append-only', TG_TABLE_NAME USING ERRCODE = 'integrity_constraint_violation';
END $$
"""


class AppendOnlyModel(models.Model):
    """Gets triggers against UPDATE and DELETE, so its foreign keys must PROTECT."""

    class Meta:
        abstract = True


def install_after_migrate(sender: AppConfig, **kwargs: Any) -> None:
    # SQLite drops a table's triggers whenever a migration rebuilds it.
    if sender.label == "accounts":
        install_triggers()


def install_triggers() -> None:
    missing = missing_triggers()
    with connection.cursor() as cursor:
        if missing and connection.vendor == "postgresql":
            cursor.execute(_POSTGRES_FUNCTION)
        for name, table, action in _triggers():
            if name in missing:
                cursor.execute(_drop_statement(name, table))
                cursor.execute(_create_statement(name, table, action))


def missing_triggers() -> list[str]:
    """The names of the triggers that are absent or switched off."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SELECT tgname FROM pg_trigger WHERE tgenabled <> 'D'")
        else:
            cursor.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'")
        present = {name for (name,) in cursor.fetchall()}
    return [name for name, _, _ in _triggers() if name not in present]


@contextmanager
def triggers_dropped() -> Iterator[None]:
    """For emptying a test database, and for tests that tamper with stored rows."""
    with connection.cursor() as cursor:
        for name, table, _ in _triggers():
            cursor.execute(_drop_statement(name, table))
    try:
        yield
    finally:
        install_triggers()


def _triggers() -> list[tuple[str, str, str]]:
    existing = set(connection.introspection.table_names())
    tables = [model._meta.db_table for model in apps.get_models() if issubclass(model, AppendOnlyModel)]
    actions = ["UPDATE", "DELETE", *(["TRUNCATE"] if connection.vendor == "postgresql" else [])]
    return [(f"{t}_no_{a.lower()}", t, a) for t in tables if t in existing for a in actions]


def _create_statement(name: str, table: str, action: str) -> str:
    head = f'CREATE TRIGGER "{name}" BEFORE {action} ON "{table}"'
    if connection.vendor == "postgresql":
        return f"{head} FOR EACH STATEMENT EXECUTE FUNCTION refuse_change()"
    return f"{head} BEGIN SELECT RAISE(ABORT, '{table} is append-only'); END"


def _drop_statement(name: str, table: str) -> str:
    on_table = f' ON "{table}"' if connection.vendor == "postgresql" else ""
    return f'DROP TRIGGER IF EXISTS "{name}"{on_table}'
