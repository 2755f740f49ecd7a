"""Queries that are compiled to SQL once, for those that every phone or every sweep runs.

The ORM takes ten to twenty times as long to compile a small query as the database takes to run it.
"""

import functools
from collections.abc import Callable, Hashable
from copy import copy
from datetime import datetime
from typing import Any, Generic, ParamSpec, TypeVar
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models import QuerySet

_P = ParamSpec("_P")
_Row = TypeVar("_Row")

_FIELDS: dict[type, "models.Field[Any, Any]"] = {
    int: models.BigIntegerField(),
    str: models.TextField(),
    UUID: models.UUIDField(),
    datetime: models.DateTimeField(),
}
# Each length of list is cached as a separate query, and for a long list compiling is a minor cost.
_MAX_LIST_LENGTH = 8


class prepared(Generic[_P, _Row]):
    """Decorates a function that returns a queryset. Calling it then gives the rows, as a list.

    The function runs once, with placeholders as arguments. So it must pass them straight to lookups, and
    depend on nothing else that changes, such as the time. Numbers, text, UUIDs, times and short lists of
    one of those can be placeholders. With any other argument the query is compiled on each call.
    """

    def __init__(self, build: Callable[_P, "QuerySet[Any, _Row]"]) -> None:
        functools.update_wrapper(self, build)
        self._build: Callable[..., QuerySet[Any, _Row]] = build
        self._compiled: dict[Hashable, _CompiledQuery] = {}

    def __call__(self, *args: _P.args, **kwargs: _P.kwargs) -> list[_Row]:
        shapes = tuple(map(_shape_of, args))
        if kwargs or None in shapes:
            return list(self._build(*args, **kwargs))
        if shapes not in self._compiled:
            placeholders = (_Placeholder(position, *shape) for position, shape in enumerate(shapes) if shape)
            self._compiled[shapes] = _CompiledQuery(self._build(*placeholders))
        return self._compiled[shapes].rows(args)

    def first(self, *args: _P.args, **kwargs: _P.kwargs) -> _Row | None:
        return next(iter(self(*args, **kwargs)), None)


def _shape_of(value: object) -> tuple[type, int | None] | None:
    """Its type, and its length if it is a list. None if no placeholder can stand for it."""
    if type(value) is not list:
        return (type(value), None) if type(value) in _FIELDS else None
    kinds = set(map(type, value))
    if len(kinds) == 1 and kinds <= _FIELDS.keys() and len(value) <= _MAX_LIST_LENGTH:
        return kinds.pop(), len(value)
    return None


class _Placeholder(models.Expression):
    """Compiles to SQL parameters that are functions, each picking its value from a call's arguments."""

    def __init__(self, position: int, kind: type, length: int | None) -> None:
        super().__init__(_FIELDS[kind])
        self._position, self._length = position, length

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        if self._length is None:
            return "%s", (functools.partial(self._pick, None),)
        picks = tuple(functools.partial(self._pick, index) for index in range(self._length))
        return f"({', '.join(['%s'] * len(picks))})", picks

    def _pick(self, index: int | None, args: tuple[Any, ...], connection: Any) -> Any:
        value = args[self._position]
        return self.output_field.get_db_prep_value(value if index is None else value[index], connection)


class _CompiledQuery:
    """Lets Django run the query and build its rows, with a compiler patched to return the cached SQL.

    The compiler is not a public part of Django: tests/core/test_prepared.py checks it after an upgrade.
    """

    def __init__(self, queryset: "QuerySet[Any, Any]") -> None:
        self._queryset = queryset
        self._compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self._sql, self._params = self._compiler.as_sql()
        columns = [column for column, *_ in self._compiler.select[: self._compiler.col_count]]
        converters = self._compiler.get_converters(columns)
        self._compiler.get_converters = lambda columns: converters

    def rows(self, args: tuple[Any, ...]) -> list[Any]:
        connection = connections[DEFAULT_DB_ALIAS]
        params = [each(args, connection) if callable(each) else each for each in self._params]
        # Copies, because threads share this and each has its own connection.
        compiler = copy(self._compiler)
        compiler.connection, compiler.as_sql = connection, lambda: (self._sql, params)
        queryset: Any = self._queryset.all()
        queryset.query.get_compiler = lambda *args, **kwargs: compiler
        return list(queryset)
