"""The table of syntaxes. A list's syntax is found from its content, never from its file name."""

import re
from importlib import import_module
from typing import Protocol, cast

from deckcli.base.errors import UnreadableError
from deckcli.base.words import without_fences
from deckcli.decklists.contents import DeckContents
from deckcli.decklists.headings import HeadingReader
from deckcli.decklists.syntaxes import ydk
from deckcli.model import Decklist

# Each syntax with a cheap sign that a text may be in it. The first whose parser accepts the text wins.
_SIGNS = {
    "json": r'\A(?:\s*+(?://|#).*+)*+\s*(?:\{|\[\s*[{\["])',
    "duelingbook": r"\A\s*<(?:[?!]|deck\b|\w[^<>]*>\s*<\w)",
    "ydke": "ydke:|YDKE:",
    "omega": r"\A\s*[A-Za-z0-9+/]{24,}={0,2}\s*\Z",
    "csv": r"(?m)^(?![0-9]|# ).*[,;\t|]",
    "text": "",
}
_CONFLICT = r"(?m)^(?:<{7}|>{7})(?: |$)"
WRITABLE = ("text", "ydk", "ydke", "json", "csv")


class Syntax(Protocol):
    HOLDS: frozenset[str]
    """What the syntax can store, of `names`, `headers`, `tags` and `zones` (any zone at all)."""

    def parse(self, text: str, heading_reader: HeadingReader) -> Decklist | None:
        """The list, or None if the text is in another syntax."""

    def write(self, contents: DeckContents) -> str: ...


def syntax(name: str) -> Syntax:
    return cast(Syntax, import_module(f"deckcli.decklists.syntaxes.{name}"))


def parse(text: str, heading_reader: HeadingReader) -> Decklist:
    if decklist := ydk.parse(
        text, heading_reader
    ):  # first and with no sign: most lists of a large event are these
        return decklist
    text = without_fences(text)
    if not text.strip():
        raise UnreadableError("the file is empty")
    if marker := re.search(_CONFLICT, text):
        line = text.count("\n", 0, marker.start()) + 1
        raise UnreadableError("this is a git conflict marker; finish the merge first", line)
    parsed = (
        syntax(name).parse(text, heading_reader)
        for name, sign in _SIGNS.items()
        if re.search(sign, text)
    )
    return next(filter(None, parsed))
