"""An Excel or OpenDocument workbook. It is read, and never written.

`fmt` and the editing commands import this module, so the code that reads is loaded later.
"""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NoReturn

from deckcli.base.errors import DeckcliError, UnreadableError
from deckcli.decklists.contents import DeckContents, PoolForWriting
from deckcli.decklists.editing.edits import DeckEdit
from deckcli.decklists.editing.rewriter import Rewriter
from deckcli.decklists.headings import HeadingReader
from deckcli.model import Deck, Decklist

if TYPE_CHECKING:
    from deckcli.base.workbooks import Worksheet

HOLDS = frozenset({"names", "ids", "tags", "zones"})

_ONLY_READ = (
    "a workbook can be read but not changed; "
    "edit it in a spreadsheet program, or make a copy to work on with `deckcli convert -o deck.txt`"
)


def open_sheets(data: bytes, most_chars: int) -> "list[Worksheet] | None":
    """None if the file is no workbook."""
    from deckcli.base import workbooks

    if not workbooks.may_be_workbook(data):
        return None
    worksheets = workbooks.read_workbook(data, most_chars)
    if not worksheets:
        raise UnreadableError("the workbook is empty")
    return worksheets


def parse_sheets(worksheets: "Sequence[Worksheet]", heading_reader: HeadingReader) -> Decklist:
    from deckcli.decklists.syntaxes.workbook.reader import read_deck

    return read_deck(worksheets, heading_reader)


def refuse_workbook(data: bytes) -> None:
    """For a file that is about to be changed."""
    if data.isascii() and b"\0" not in data:
        return
    from deckcli.base import workbooks

    if workbooks.may_be_workbook(data):
        raise UnreadableError(_ONLY_READ)


def parse(text: str, heading_reader: HeadingReader) -> None:
    """No text is a workbook."""


def write(contents: DeckContents) -> NoReturn:
    raise DeckcliError(_ONLY_READ)


def rewriter(text: str, deck: Deck, card_pool: PoolForWriting) -> Rewriter:
    return _RefusingRewriter(text, deck, card_pool)


class _RefusingRewriter(Rewriter):
    def edited_texts(self, edit: DeckEdit) -> Iterator[str]:
        raise DeckcliError(f"{self.deck.source}: {_ONLY_READ}")

    def tidied_text(self) -> str:
        raise DeckcliError(f"{self.deck.source}: {_ONLY_READ}")
