"""Events to and from JSON values, by their type annotations."""

import dataclasses
import functools
import reprlib
import types
from collections.abc import Callable
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from games.flow.events import Event

_Reader = Callable[[Any], Any]

_TYPES: dict[str, type] = {kind.__name__: kind for kind in get_args(Event)}

# By event type: the nth function turns the data of version n into that of version n + 1.
_UPCASTERS: dict[str, list[Callable[[dict[str, Any]], dict[str, Any]]]] = {}


def version_of(name: str) -> int:
    return 1 + len(_UPCASTERS.get(name, ()))


def fields_of(value: Any) -> dict[str, Any]:
    """One level of a dataclass. As the `default` of a JSON encoder it reaches the nested ones too."""
    return {name: getattr(value, name) for name in value.__dataclass_fields__}


def decode(name: str, version: int, data: Any) -> Event:
    """Raises ValueError, naming the field, for data of the wrong shape."""
    if name not in _TYPES or not 1 <= version <= version_of(name):
        raise ValueError(f"{reprlib.repr(name)} version {version} is not an event that this release knows")
    for upcast in _UPCASTERS.get(name, [])[version - 1 :]:
        data = upcast(data)
    event: Event = _reader(_TYPES[name])(data)
    return event


@functools.cache
def _reader(annotation: Any) -> _Reader:
    origin, parts = get_origin(annotation), get_args(annotation)
    if isinstance(annotation, type) and dataclasses.is_dataclass(annotation):
        return _dataclass_reader(annotation)
    if origin in (Union, types.UnionType):
        (present,) = (_reader(part) for part in parts if part is not type(None))
        return lambda value: None if value is None else present(value)
    if origin is tuple:
        return _tuple_reader(parts)
    if origin is Literal:
        return lambda value: value if value in parts else _reject(value, f"one of {', '.join(parts)}")
    kind = origin or annotation
    accepted = (int, float) if kind is float else (kind,)
    return lambda value: value if type(value) in accepted else _reject(value, f"of type {kind.__name__}")


def _dataclass_reader(kind: type) -> _Reader:
    readers = {name: _reader(annotation) for name, annotation in get_type_hints(kind).items()}

    def read(data: Any) -> Any:
        if type(data) is not dict:
            _reject(data, "an object")
        values = {}
        for name, value in data.items():
            if name not in readers:
                raise ValueError(f"{kind.__name__} has no field {reprlib.repr(name)} in this release")
            try:
                values[name] = readers[name](value)
            except ValueError as error:
                raise ValueError(f"{name}: {error}") from None
        try:
            return kind(**values)
        except TypeError:
            raise ValueError(
                f"{kind.__name__} lacks one of {', '.join(sorted(readers.keys() - values))}"
            ) from None

    return read


def _tuple_reader(parts: tuple[Any, ...]) -> _Reader:
    if parts[-1] is Ellipsis:
        item = _reader(parts[0])
        return lambda value: tuple(map(item, value)) if type(value) is list else _reject(value, "a list")
    items = [_reader(part) for part in parts]

    def read(value: Any) -> Any:
        if type(value) is not list or len(value) != len(items):
            _reject(value, f"a list of {len(items)}")
        return tuple(item(each) for item, each in zip(items, value, strict=True))

    return read


def _reject(value: Any, expected: str) -> Any:
    raise ValueError(f"{reprlib.repr(value)} is not {expected}")
