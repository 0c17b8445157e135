"""The lines of a decklist that a report quotes under a fault."""

from typing import NamedTuple

from deckcli.base.words import clipped
from deckcli.decklists.syntaxes import SYNTAXES
from deckcli.model import Deck, Finding, Verdict

MOST_QUOTED_LINES = 6
_MOST_LINE_CHARS = 100


class QuotedLine(NamedTuple):
    number: int
    text: str
    card_name: str
    """The card's name, if the line gives only its id."""


class Excerpts:
    """Quotes from one verdict's decklist."""

    def __init__(self, verdict: Verdict) -> None:
        self._lines: list[str] = []
        self._card_line_numbers: set[int] = set()
        self._card_names_by_line: dict[int, str] = {}
        if verdict.deck and verdict.faults:
            self._read(verdict.deck)

    def _read(self, deck: Deck) -> None:
        if SYNTAXES[deck.decklist.syntax].is_deck_code:
            return
        if len(deck.decklist.worksheets) > 1:
            return  # each sheet has a row of that number
        self._card_line_numbers = set(deck.line_numbers)
        cards_share_lines = len(self._card_line_numbers) < len(deck.entries) / 2
        if cards_share_lines:
            return  # quoting a line would not point at a card

        self._lines = deck.decklist.text.split("\n")
        for number, entry in deck.numbered_entries():
            if entry.card.known and entry.written.isdecimal():
                self._card_names_by_line[number] = entry.card.name

    def quote(self, finding: Finding) -> list[QuotedLine]:
        """The first few of the lines that a finding is about."""
        numbers = finding.lines[:MOST_QUOTED_LINES]
        if finding.rule == "zone-size" and self._card_line_numbers.intersection(numbers):
            return []  # a zone with no heading is located by its first card, which is not at fault

        quoted_lines = []
        for number in numbers:
            if 0 < number <= len(self._lines):
                quoted_lines.append(self._quote_line(number))
        return quoted_lines

    def _quote_line(self, number: int) -> QuotedLine:
        text = self._lines[number - 1].strip()
        card_name = self._card_names_by_line.get(number, "")
        if card_name in text:
            card_name = ""
        return QuotedLine(number, clipped(text, _MOST_LINE_CHARS), card_name)
