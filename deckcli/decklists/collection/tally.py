"""Adds up a collection's rows, looking each different one up once."""

import re
from collections import Counter
from collections.abc import Sequence

from deckcli.base import limits
from deckcli.base.errors import UnreadableError
from deckcli.base.memo import Memo
from deckcli.base.words import clipped
from deckcli.decklists.identification import CardIdentifier, PoolForReading
from deckcli.model import Card, CardLine, Entry, Reading

READING = "Reading the collection"
"""What the progress bar says."""

_PRINTING_IN_BRACKETS = r"(?: \([^()]*\))+$"  # `Sangan (UR)`, `Sangan (V.1 - Rare)`


def too_large() -> UnreadableError:
    return UnreadableError(
        f"the collection is larger than the limit of {limits.SHEET_ROWS:,} rows "
        f"or {limits.SHEET_CELLS:,} cells"
    )


class Tally:
    def __init__(self, card_pool: PoolForReading) -> None:
        self.heading_reader = card_pool.heading_reader
        self.copies: Counter[Card] = Counter()
        self.unknown_names: dict[str, None] = {}
        """An ordered set."""
        self.unread: list[str] = []
        self.remarks: list[str] = []
        self.place = "line"
        """What stands before a row's number in a message."""
        self._entries = CardIdentifier(card_pool, ()).entries
        self._entry_by_names = Memo(self._identify_names)

    def add(self, names: Sequence[str], count: int) -> None:
        """Copies of the card that has these for its id and its name."""
        if count:
            self._add_copies(self._entry_by_names[tuple(names)], count)

    def add_line(self, line: int, card_line: CardLine) -> None:
        try:
            entry = self._entries[card_line]
        except UnreadableError as error:
            self.add_unread(line, error.cause)
            return
        if not entry.card.known and any(reading.has_count for reading in card_line.readings):
            self.add([entry.written], entry.count)
        elif entry.count:
            self._add_copies(entry, entry.count)

    def add_unread(self, line: int, cause: str) -> None:
        without_advice = cause.partition("; ")[0]
        self.unread.append(f"{self.place} {line} ({without_advice})")

    def is_known(self, names: Sequence[str]) -> bool:
        """Whether they name a card just as they are written."""
        entry = self._entry_by_names[tuple(names)]
        return entry.card.known and entry.written in names

    def names_a_card(self, card_line: CardLine) -> bool:
        try:
            return self._entries[card_line].card.known
        except UnreadableError:
            return False

    def _add_copies(self, entry: Entry, count: int) -> None:
        self.copies[entry.card] += count
        if not entry.card.known:
            self.unknown_names[clipped(entry.written)] = None

    def _identify_names(self, names: tuple[str, ...]) -> Entry:
        entry = self._entry_of(names)
        without_printing = re.sub(_PRINTING_IN_BRACKETS, "", names[-1])
        if entry.card.known or entry.candidates or without_printing == names[-1]:
            return entry
        second_try = self._entry_of([without_printing])
        return second_try if second_try.card.known else entry

    def _entry_of(self, names: Sequence[str]) -> Entry:
        readings = [Reading(name, has_count=True) for name in names]
        return self._entries[CardLine(tuple(readings))]
