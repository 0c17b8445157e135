"""Loads JSON that people may have typed, and finds the lines of its values."""

import json
import re
from collections import Counter
from typing import Any

from deckcli.base.errors import UnreadableError
from deckcli.base.words import quoted
from deckcli.decklists.syntaxes.json.cards import JsonObject

_COMMENT_LINE = r"(?m)^[ \t]*(?://|#).*"
_CHARS_TO_NEXT_CARD = 2_000
CHARS_TO_NEXT_ZONE = 20_000


class LineFinder:
    """Follows values through the text to tell their lines, which the json module does not keep."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._position = 0
        self._line = 1

    def line_of(self, value: object, within: int = _CHARS_TO_NEXT_CARD) -> int:
        """The line of a value that comes soon, or else that of the last one found."""
        if not isinstance(value, str | int):
            return self._line
        token = json.dumps(value, ensure_ascii=False)
        if token.strip('"').isdecimal():
            token = token.strip('"')  # an id may be a number or a string
        start = self._text.find(token, self._position, self._position + within)
        if start >= 0:
            self._line += self._text.count("\n", self._position, start)
            self._position = start + len(token)
        return self._line


def load(text: str) -> object:
    try:
        document = json.loads(
            re.sub(_COMMENT_LINE, "", text),
            parse_float=_parse_number,
            object_pairs_hook=_object_without_repeats,
        )
        # Half of a surrogate pair loads, but could never be printed.
        json.dumps(document, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        raise UnreadableError(f"not valid JSON: {error.msg}", error.lineno) from None
    except (ValueError, RecursionError):
        raise UnreadableError(
            "not valid JSON: it has too long a number, an invalid character or too deep nesting"
        ) from None
    return document


def _parse_number(text: str) -> float | int:
    """`3.0` is a whole number."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _object_without_repeats(pairs: list[tuple[str, Any]]) -> JsonObject:
    json_object = dict(pairs)
    if len(json_object) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise UnreadableError(
            f"{quoted(key)} appears twice in one JSON object, so one of its values would be lost"
        )
    return json_object
