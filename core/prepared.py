"""Queries whose SQL is written once, for what a whole hall asks at once, or the sweep all day.

The ORM takes ten to twenty times as long to write a small query as the database takes to run it.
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
# Each length is a query of its own to keep, and in a long list the writing hardly counts.
_LONGEST_LIST = 8


class prepared(Generic[_P, _Row]):
    """Decorates a function that returns a queryset. Calling it then gives the rows, as a list.

    The function runs once, with blanks for its arguments. So it must hand them straight to lookups, and
    depend on nothing else that changes, such as the time. Numbers, text, UUIDs, times and short lists of
    one of those can be blanks. With any other argument the query is written afresh, as usual.
    """

    def __init__(self, build: Callable[_P, "QuerySet[Any, _Row]"]) -> None:
        functools.update_wrapper(self, build)
        self._build: Callable[..., QuerySet[Any, _Row]] = build
        self._written: dict[Hashable, _Written] = {}

    def __call__(self, *args: _P.args, **kwargs: _P.kwargs) -> list[_Row]:
        shapes = tuple(map(_shape_of, args))
        if kwargs or None in shapes:
            return list(self._build(*args, **kwargs))
        if shapes not in self._written:
            blanks = (_Blank(place, *shape) for place, shape in enumerate(shapes) if shape)
            self._written[shapes] = _Written(self._build(*blanks))
        return self._written[shapes].rows(args)

    def first(self, *args: _P.args, **kwargs: _P.kwargs) -> _Row | None:
        return next(iter(self(*args, **kwargs)), None)


def _shape_of(value: object) -> tuple[type, int | None] | None:
    """Its type, and its length if it is a list. None if no blank can stand for it."""
    if type(value) is not list:
        return (type(value), None) if type(value) in _FIELDS else None
    kinds = set(map(type, value))
    if len(kinds) == 1 and kinds <= _FIELDS.keys() and len(value) <= _LONGEST_LIST:
        return kinds.pop(), len(value)
    return None


class _Blank(models.Expression):
    """Leaves among the parameters, for each of its values, the function that picks that value."""

    def __init__(self, place: int, kind: type, length: int | None) -> None:
        super().__init__(_FIELDS[kind])
        self._place, self._length = place, length

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        if self._length is None:
            return "%s", (functools.partial(self._pick, None),)
        picks = tuple(functools.partial(self._pick, index) for index in range(self._length))
        return f"({', '.join(['%s'] * len(picks))})", picks

    def _pick(self, index: int | None, args: tuple[Any, ...], connection: Any) -> Any:
        value = args[self._place]
        return self.output_field.get_db_prep_value(value if index is None else value[index], connection)


class _Written:
    """Has Django run the query and build its rows as ever, but with a compiler that knows its answers.

    The compiler is not a public part of Django: tests/core/test_prepared.py is there for an upgrade.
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
