"""The editing half of a syntax. It proposes new texts, and a `Draft` checks what they say."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

from deckcli.decklists.contents import DeckContents, PoolForWriting, deck_contents, tidy_order
from deckcli.decklists.editing.edits import DeckEdit, entries_after
from deckcli.model import Deck, Entry

_COMMENT_LINE = r"\s*(?://|#(?!created by|main|extra|side|\d+\s*$))"
"""`# a remark`, but no heading or cosmetic, though those begin with `#` too."""


class Rewriter(ABC):
    """Changes one decklist, keeping as much of its comments, order and style as it can."""

    def __init__(self, text: str, deck: Deck, card_pool: PoolForWriting) -> None:
        self.text = text
        self.deck = deck
        self.card_pool = card_pool

    @abstractmethod
    def edited_texts(self, edit: DeckEdit) -> Iterator[str]:
        """Texts that may be the decklist with the edit made, the most faithful first."""

    @abstractmethod
    def tidied_text(self) -> str:
        """The decklist as `deckcli fmt` leaves it."""

    def respelt_text(self) -> str:
        """The decklist with only its card lines tidied, each where it stands, if that can be."""
        return self.text

    def has_comments(self) -> bool:
        heading_reader = self.card_pool.heading_reader
        comments = [line for line in self.text.split("\n") if re.match(_COMMENT_LINE, line)]
        return not all(heading_reader.header(line.strip(), is_comment=True) for line in comments)


class WholeDeckRewriter(Rewriter):
    """Writes the whole deck afresh. That suits a deck code, which has no comments or style."""

    @abstractmethod
    def write(self, contents: DeckContents) -> str:
        """The file's new text."""

    def edited_texts(self, edit: DeckEdit) -> Iterator[str]:
        yield self._write_entries(entries_after(edit, self.deck))

    def tidied_text(self) -> str:
        sort_key = tidy_order(self.deck.game)
        entries = sorted(self.deck.entries, key=lambda entry: sort_key(entry.card))
        return self._write_entries(entries)

    def _write_entries(self, entries: Sequence[Entry]) -> str:
        deck = self.deck._replace(entries=entries)
        return self.write(deck_contents(deck, self.card_pool))
