"""Effects to and from the tables of a file. `schema` checks the tables; this trusts them."""

from collections.abc import Iterable, Mapping
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from typing import Any, get_args, get_origin, get_type_hints

from deckcli.effects.language import Effect

Table = Mapping[str, Any]


def effects_from_tables(tables: Iterable[Table]) -> tuple[Effect, ...]:
    return tuple(_value_from(table, Effect) for table in tables)


def tables_of(effects: Iterable[Effect]) -> list[dict[str, Any]]:
    """Defaults are left out, and a list of one word is that word."""
    return [_plain(effect) for effect in effects]


def key_of(field_name: str) -> str:
    """`from_` is written `from`."""
    return field_name.removesuffix("_")


@cache
def types_by_field(language_class: type) -> dict[str, Any]:
    return get_type_hints(language_class)


def _value_from(written: Any, annotation: Any) -> Any:
    if get_origin(annotation) is tuple:
        items = written if isinstance(written, list | tuple) else [written]
        return tuple(_value_from(item, get_args(annotation)[0]) for item in items)
    if not isinstance(written, Mapping):
        return written
    [language_class] = [each for each in (annotation, *get_args(annotation)) if is_dataclass(each)]
    assert isinstance(language_class, type)
    values = {
        name: _value_from(written[key_of(name)], field_type)
        for name, field_type in types_by_field(language_class).items()
        if key_of(name) in written
    }
    return language_class(**values)


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        if len(value) == 1 and isinstance(value[0], str):
            return value[0]
        return [_plain(item) for item in value]
    if not is_dataclass(value):
        return value
    table = {}
    for field in fields(value):
        content = getattr(value, field.name)
        if field.default is MISSING or content != field.default:
            table[key_of(field.name)] = _plain(content)
    return table
