"""The table of syntaxes. A decklist's syntax is found from its content, never from its file name.

To add one, write a module here that fits `Syntax`, and give it a line in `SYNTAXES`.
"""

import re
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple, Protocol, cast

from deckcli.base import files, limits
from deckcli.base.errors import UnreadableError
from deckcli.base.words import without_fences
from deckcli.decklists.headings import HeadingReader
from deckcli.decklists.syntaxes import ydk
from deckcli.model import Deck, Decklist

if TYPE_CHECKING:
    from deckcli.decklists.contents import DeckContents, PoolForWriting
    from deckcli.decklists.editing.rewriter import Rewriter


class Syntax(Protocol):
    """What the module of a syntax has."""

    HOLDS: frozenset[str]
    """What it can store: `names`, `ids`, `headers`, `tags`, `printings`, `zones` (any at all).

    With `versions`, its ids are EDOPro's, and a format's `simulator_ids` choose among them.
    With `escapes`, a name or a tag may have control characters.
    """

    def parse(self, text: str, heading_reader: HeadingReader) -> Decklist | None:
        """The decklist, or None if the text is in another syntax."""

    def write(self, contents: "DeckContents") -> str:
        """A new file's text."""

    def rewriter(self, text: str, deck: Deck, card_pool: "PoolForWriting") -> "Rewriter":
        """What edits and tidies a file. A big syntax loads that code only when this is called."""


class SyntaxFacts(NamedTuple):
    """What is known of a syntax without loading its module."""

    sign: str | None
    """A cheap pattern that any text in the syntax has. None where no pattern is used."""
    suffix: str | None = None
    """A new file whose name ends so is written in this syntax."""
    menu_place: int | None = None
    """Its place among the choices of `--to`, if it is one of them."""
    is_deck_code: bool = False
    """Whether the whole deck is on one line, which is not worth quoting in a report."""
    is_free_form: bool = False
    """Whether people type it as they like, and so may have left a heading out."""


_OPENING_BRACE = r'\A(?:\s*+(?://|#).*+)*+\s*(?:\{|\[\s*[{\["])'  # after any comments
_OPENING_TAG = r"\A\s*<(?:[?!]|deck\b|\w[^<>]*>\s*<\w)"  # `<?xml`, `<deck`, but not `<Main>`
_ONLY_BASE64 = r"\A\s*[A-Za-z0-9+/]{24,}={0,2}\s*\Z"
_POSSIBLE_HEADER_ROW = r"(?m)^(?![0-9]|# (?!in deck|of c)).*[,;\t|]"

SYNTAXES = {
    "ydk": SyntaxFacts(sign=None, suffix=".ydk", menu_place=2),
    "workbook": SyntaxFacts(sign=None),
    "json": SyntaxFacts(sign=_OPENING_BRACE, suffix=".json", menu_place=4),
    "cockatrice": SyntaxFacts(sign=_OPENING_TAG),
    "octgn": SyntaxFacts(sign=_OPENING_TAG),
    "duelingbook": SyntaxFacts(sign=_OPENING_TAG),
    "ydke": SyntaxFacts(sign="ydke:|YDKE:", suffix=".ydke", menu_place=3, is_deck_code=True),
    "mobile_link": SyntaxFacts(sign="ygo[:t]", is_deck_code=True),
    "omega": SyntaxFacts(sign=_ONLY_BASE64, is_deck_code=True),
    "csv": SyntaxFacts(sign=_POSSIBLE_HEADER_ROW, suffix=".csv", menu_place=5),
    "text": SyntaxFacts(sign="", suffix=".txt", menu_place=1, is_free_form=True),
}
"""By the name of their module, in the order that they are tried. The last accepts any text."""

_CONFLICT_MARKER = r"(?m)^(?:<{7}|>{7})(?: |$)"


def _writable_names() -> tuple[str, ...]:
    names_by_place = {}
    for name, facts in SYNTAXES.items():
        if facts.menu_place is not None:
            names_by_place[facts.menu_place] = name
    return tuple(names_by_place[place] for place in sorted(names_by_place))


WRITABLE_SYNTAXES = _writable_names()
"""The syntaxes that a user can ask for."""


def load_syntax(name: str) -> Syntax:
    return cast(Syntax, import_module(f"{__name__}.{name}"))


def parse_file(data: bytes, heading_reader: HeadingReader) -> Decklist:
    """Read a file's content, be it text or a workbook. Raises `UnreadableError`."""
    try:
        text = files.decode(data)
    except UnreadableError:
        from deckcli.decklists.syntaxes import workbook

        worksheets = workbook.open_sheets(data, most_chars=limits.FILE_BYTES)
        if not worksheets:
            raise
        return workbook.parse_sheets(worksheets, heading_reader)
    return parse(text, heading_reader)


def parse_again(decklist: Decklist, heading_reader: HeadingReader) -> Decklist:
    """Read a decklist with other headings and cards than it was read with."""
    if decklist.worksheets:
        from deckcli.decklists.syntaxes import workbook

        return workbook.parse_sheets(decklist.worksheets, heading_reader)
    return parse(decklist.text, heading_reader)


def parse(text: str, heading_reader: HeadingReader) -> Decklist:
    """Read a text in the first syntax that accepts it. Raises `UnreadableError`."""
    # Most decklists of a large event are .ydk files, so nothing at all is done before trying that.
    decklist = ydk.parse(text, heading_reader)
    if decklist:
        return decklist

    text = without_fences(text)
    if not text.strip():
        raise UnreadableError("the file is empty")
    _refuse_merge_conflict(text)
    for name, facts in SYNTAXES.items():
        if facts.sign is not None and re.search(facts.sign, text):
            decklist = load_syntax(name).parse(text, heading_reader)
            if decklist:
                return decklist
    raise AssertionError("the last syntax accepts any text")


def _refuse_merge_conflict(text: str) -> None:
    if "<<<" not in text and ">>>" not in text:
        return
    marker = re.search(_CONFLICT_MARKER, text)
    if marker:
        line = text.count("\n", 0, marker.start()) + 1
        raise UnreadableError("this is a git conflict marker; finish the merge first", line)
