"""Plain SQL, for the few queries that every move or every socket runs.

The ORM takes ten to twenty times as long to write a small query as the database takes to run it, and
PostgreSQL takes longer to plan one than to run it, so here it keeps the plans.
"""

import functools
from collections.abc import Callable, Collection, Sequence
from typing import Any, TypeVar, cast

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.utils import CursorWrapper
from django.db.models import Model

_M = TypeVar("_M", bound=Model)


def execute(sql: str, params: Sequence[Any]) -> CursorWrapper:
    database: Any = connections[DEFAULT_DB_ALIAS]
    if database.vendor == "postgresql":
        return cast(CursorWrapper, database.run_prepared(sql, params))
    cursor: CursorWrapper = database.cursor()
    cursor.execute(sql, params)
    return cursor


def fetch(sql: str, params: Sequence[Any]) -> list[tuple[Any, ...]]:
    """Name the columns: a kept plan of `SELECT *` fails once a migration has added one."""
    return list(execute(sql, params).fetchall())


def instances(model: type[_M], clauses: str, params: Sequence[Any], **extra: str) -> list[_M]:
    """The rows that the clauses after `FROM` find. `extra` gives them more attributes, as SQL."""
    database, (columns, converters) = connections[DEFAULT_DB_ALIAS], _columns_of(model)
    names, found = [field.attname for field in model._meta.concrete_fields], []
    sql = f"SELECT {', '.join([columns, *extra.values()])} FROM {model._meta.db_table} {clauses}"
    for row in fetch(sql, params):
        values = list(row[: len(names)])
        for index, column, convert in converters:
            values[index] = convert(values[index], column, database)
        found.append(instance := model.from_db(DEFAULT_DB_ALIAS, names, values))
        vars(instance).update(zip(extra, row[len(names) :], strict=True))
    return found


@functools.cache
def _columns_of(model: type[Model]) -> tuple[str, list[tuple[int, Any, Callable[..., Any]]]]:
    """As SQL, and what turns their stored values into the fields' own."""
    database, table = connections[DEFAULT_DB_ALIAS], model._meta.db_table
    columns = [field.get_col(table) for field in model._meta.concrete_fields]
    converters = [
        (index, column, convert)
        for index, column in enumerate(columns)
        for convert in database.ops.get_db_converters(column) + column.get_db_converters(database)
    ]
    return ", ".join(f'{table}."{column.target.column}"' for column in columns), converters


def placeholders(values: Collection[object]) -> str:
    """The placeholders of an SQL list, which cannot be empty."""
    return f"({', '.join(['%s'] * len(values)) or 'NULL'})"
