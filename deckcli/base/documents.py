"""TOML files checked against a schema.

pydantic takes longer to import than a whole check takes to run, so a file is validated when its text changes, and
the result is kept.
"""

import json
import re
import zlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from deckcli import __version__
from deckcli.base import files, places
from deckcli.base.errors import DeckcliError

Key = Sequence[str | int]


class Document(NamedTuple):
    """A validated file. `data` holds only the keys that the file sets, with dates as ISO strings."""

    path: Path
    text: str
    data: dict[str, Any]

    def describe(self, key: Key, problem: str) -> str:
        """`file:line: key: problem`."""
        line = self._line_of(key)
        dotted = ".".join(str(part) for part in key if not isinstance(part, int))
        return f"{places.shown(self.path)}{f':{line}' if line else ''}: {f'{dotted}: ' if dotted else ''}{problem}"

    def error(self, key: Key, problem: str) -> DeckcliError:
        return DeckcliError(self.describe(key, problem))

    def _line_of(self, key: Key) -> int | None:
        """Follow the key's parts through the text; tomllib keeps no positions."""
        text = re.sub(r"(?m)^[ \t]*#.*$", "", self.text)
        position = None
        for part in key:
            if isinstance(part, str):
                word = re.escape(part)
                pattern = re.compile(
                    rf"""(?<![\w-]){word}(?=[ \t]*[=.\]])|["']{word}["']|(?<=[\[ ,]){word}(?=,)"""
                )
                if found := pattern.search(text, position or 0):
                    position = found.end()
        return None if position is None else text.count("\n", 0, position) + 1


def load(path: Path, schema: str) -> Document:
    """Read a file against the pydantic model that `schema` names, as `module:Class`."""
    text = files.read_text(path)
    stamp = f"{__version__} {schema} {text}"
    kept = (
        places.home()
        / "cache"
        / f"{zlib.crc32(f'{schema} {path}'.encode(errors='replace')):08x}.json"
    )
    with suppress(OSError, ValueError, TypeError):
        kept_stamp, data = json.loads(kept.read_bytes())
        if kept_stamp == stamp:
            return Document(path, text, data)

    from deckcli.base.validation import validate

    document = validate(path, text, schema)
    with suppress(DeckcliError):  # a read-only home only makes the next run slower
        files.write(kept, json.dumps([stamp, document.data]))
    return document
