"""The shapes that a card has in JSON, for decks and collections alike."""

from functools import lru_cache
from typing import Any, NamedTuple

from deckcli.base import limits
from deckcli.base.errors import UnreadableError
from deckcli.base.words import fold, quoted
from deckcli.decklists.column_names import COLUMN_BY_TITLE, VAGUE_COUNT_TITLES, speaks_of_count
from deckcli.decklists.number_columns import count_in
from deckcli.decklists.readings import id_line, parse_card_line
from deckcli.model import CardLine, Reading

JsonObject = dict[str, Any]
"""An object as the user wrote it, with any keys and values."""

_ID_LIMIT = 10**15
_PLACE_OF_TITLE = {title: place for place, title in enumerate(COLUMN_BY_TITLE)}
_MOST_REMEMBERED_KEYS = 10_000


class CardObject(NamedTuple):
    """A card that is written as more than an id or a line of text."""

    names: list[str]
    """Its id and its name, if it has them."""
    counts: JsonObject
    """Whatever is given as its count, by key. A count with no key is under `count`."""
    other_keys: JsonObject


def card_object(value: object) -> CardObject | None:
    """`{"name": "Sangan"}`, `{"card": {...}, "qty": 3}`, `{"Sangan": 3}` or `[3, "Sangan"]`."""
    if isinstance(value, list):
        return _card_of_pair(value)
    if not isinstance(value, dict):
        return None
    card = _card_of_keys(value)
    if card.names:
        return card
    if len(value) == 1 and not card.counts:
        [(name, details)] = value.items()
        return card_under_name(name, details)
    return None


def card_under_name(name: str, details: object) -> CardObject | None:
    """`"Sangan": 3` or `"Sangan": {"qty": 3}`."""
    name = name[: limits.LINE_CHARS]
    if isinstance(details, dict):
        card = _card_of_keys(details)
        return card._replace(names=card.names or [name])
    if number_in(details) is None or not name.strip():
        return None
    return CardObject([name], counts={"count": details}, other_keys={})


def count_keys(keys: JsonObject) -> list[str]:
    return [key for key in keys if _column_of(key) == "count"]


def number_in(value: object) -> int | None:
    """`3` or `"3"`."""
    if type(value) is int:  # to isinstance, `true` is an int too
        return value
    if isinstance(value, str):
        return count_in(value.strip())
    return None


def count_of(card: CardObject) -> int:
    counts = {}
    for key, value in card.counts.items():
        count = number_in(value)
        if count is None or not 0 <= count <= limits.COUNT:
            raise UnreadableError(
                f"{quoted(key)} should be a whole number from 0 to {limits.COUNT:,}"
            )
        counts[count] = key
    if len(counts) > 1:
        first, second, *_ = map(quoted, counts.values())
        raise UnreadableError(f"{first} and {second} give different numbers of copies; keep one")
    return next(iter(counts), 1)


def card_line_of(value: object, card: CardObject | None, zone: str | None) -> CardLine:
    """`card` is the value's `card_object`."""
    if card:
        count = count_of(card)
        tags = _tags_of(card)
        readings = [Reading(name, count=count, tags=tags, has_count=True) for name in card.names]
        return CardLine(tuple(readings), zone)
    if type(value) is int and 0 <= value < _ID_LIMIT:
        return id_line(value, zone)
    if isinstance(value, str) and 0 < len(value.strip()) <= limits.LINE_CHARS:
        return parse_card_line(value, zone)
    raise UnreadableError('a card should be an id, a name, or an object with a "name" or an "id"')


def _tags_of(card: CardObject) -> tuple[str, ...]:
    tags = card.other_keys.get("tags") or []
    if not isinstance(tags, list) or not all(isinstance(tag, str) for tag in tags):
        raise UnreadableError('"tags" should be a list of strings')
    return tuple(tags)


def _card_of_pair(pair: list[object]) -> CardObject | None:
    if sorted(type(value).__name__ for value in pair) != ["int", "str"]:
        return None
    count, name = sorted(pair, key=lambda value: isinstance(value, str))
    if not isinstance(count, int) or count > limits.COUNT:
        return None  # an id and a name: two cards
    return card_under_name(str(name), count)


def _card_of_keys(keys: JsonObject) -> CardObject:
    counts = {key: keys[key] for key in count_keys(keys)}
    naming_keys = [_plainest_key(keys, "id"), _plainest_key(keys, "name")]
    names = [str(keys[key])[: limits.LINE_CHARS] for key in naming_keys if key]
    other_keys = {key: keys[key] for key in keys if key not in counts and key not in naming_keys}

    for key, value in keys.items():
        if fold(key) == "card" and isinstance(value, dict):
            # An id beside the card is that of a row in some database.
            inner = _card_of_keys(value)
            del other_keys[key]
            return CardObject(
                names=inner.names or names,
                counts={**inner.counts, **counts},
                other_keys={**inner.other_keys, **other_keys},
            )
    return CardObject(names, counts, other_keys)


def _plainest_key(keys: JsonObject, column: str) -> str | None:
    fitting = []
    for key, value in keys.items():
        if _column_of(key) == column and type(value) in (str, int) and value != "":
            fitting.append(key)
    return min(fitting, key=lambda key: _PLACE_OF_TITLE[fold(key)], default=None)


@lru_cache(maxsize=_MOST_REMEMBERED_KEYS)
def _column_of(key: str) -> str | None:
    """Remembered, as every card of a collection has the same keys."""
    if speaks_of_count(key):
        return "count"
    if fold(key) in VAGUE_COUNT_TITLES:
        return None
    return COLUMN_BY_TITLE.get(fold(key))
