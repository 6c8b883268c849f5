"""JSON to records."""

import dataclasses
from collections.abc import Callable
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, Union, get_args, get_origin, get_type_hints

T = TypeVar("T")


def from_json(record: type[T], data: object) -> T:
    """The dataclass that parsed JSON stands for. Fields that this client does not know are left out."""
    built: T = _builder(record)(data)  # type: ignore[arg-type]
    return built


@cache
def _builder(hint: Any) -> Callable[[Any], Any]:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        present = _builder(next(argument for argument in arguments if argument is not NoneType))
        return lambda data: None if data is None else present(data)
    if origin is list:
        item = _builder(arguments[0])
        return lambda data: list(map(item, data))
    if isinstance(hint, type) and dataclasses.is_dataclass(hint):
        fields = {name: _builder(field) for name, field in get_type_hints(hint).items()}
        return lambda data: hint(
            **{name: build(data[name]) for name, build in fields.items() if name in data}
        )
    return lambda data: data
