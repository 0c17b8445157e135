"""Takes from a deck what the text report shows of it, so that a large check need not keep decks."""

from functools import lru_cache

from deckcli.base.words import clipped
from deckcli.decklists.syntaxes import SYNTAXES
from deckcli.model import Deck, Entry, Excerpt, Finding, QuotedLine, Verdict

MOST_QUOTED_LINES = 6
_MOST_LINE_CHARS = 100


def excerpt_of(verdict: Verdict) -> Excerpt | None:
    """None if the decklist could not be read, or nothing of it has been kept."""
    deck = verdict.deck
    if not deck:
        return verdict.excerpt
    zone_headings = {zone: deck.game.zone(zone).heading for zone in verdict.counts}
    return Excerpt(zone_headings, _lines_of_faults(deck, verdict.faults))


class Quoter:
    """Quotes from one verdict's decklist."""

    def __init__(self, verdict: Verdict) -> None:
        excerpt = excerpt_of(verdict)
        self._lines = {line.number: line for line in excerpt.lines} if excerpt else {}

    def quote(self, fault: Finding) -> list[QuotedLine]:
        """The first few of the lines that a fault is about."""
        numbers = fault.lines[:MOST_QUOTED_LINES]
        lines = [self._lines[number] for number in numbers if number in self._lines]
        if fault.rule == "zone-size" and any(line.is_card for line in lines):
            return []  # a zone with no heading is located by its first card, which is not at fault
        return lines


def _lines_of_faults(deck: Deck, faults: list[Finding]) -> list[QuotedLine]:
    if not faults or SYNTAXES[deck.decklist.syntax].is_deck_code:
        return []
    if len(deck.decklist.worksheets) > 1:
        return []  # each sheet has a row of that number
    entries_by_line = dict(deck.numbered_entries())
    cards_share_lines = len(entries_by_line) < len(deck.entries) / 2
    if cards_share_lines:
        return []  # quoting a line would not point at a card

    texts = deck.text.split("\n")
    lines = []
    for fault in faults:
        for number in fault.lines[:MOST_QUOTED_LINES]:
            if 0 < number <= len(texts):
                lines.append(_quoted_line(number, texts[number - 1], entries_by_line.get(number)))
    return lines


@lru_cache(maxsize=16_384)  # the decks of a large event then share most of these
def _quoted_line(number: int, text: str, entry: Entry | None) -> QuotedLine:
    card_name = ""
    if entry and entry.card.known and entry.written.isdecimal() and entry.card.name not in text:
        card_name = entry.card.name
    return QuotedLine(number, clipped(text.strip(), _MOST_LINE_CHARS), card_name, entry is not None)
