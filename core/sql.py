"""Plain SQL, for the few queries that every move or every socket runs.

The ORM takes ten to twenty times as long to write a small query as the database takes to run it.
"""

from collections.abc import Collection, Sequence
from typing import Any, TypeAlias

from django.db import connection

Statement: TypeAlias = tuple[str, Sequence[Any]]


def fetch(sql: str, params: Sequence[Any]) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(sql, params)
        return list(cursor.fetchall())


def execute(*statements: Statement) -> None:
    """In one round trip, on a database that has them."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            script = "; ".join(sql for sql, _ in statements)
            statements = ((script, [value for _, params in statements for value in params]),)
        for sql, params in statements:
            cursor.execute(sql, params)


def placeholders(values: Collection[object]) -> str:
    """The placeholders of an SQL list, which cannot be empty."""
    return f"({', '.join(['%s'] * len(values)) or 'NULL'})"
