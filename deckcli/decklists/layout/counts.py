"""Numbers that may be no counts, and lines that may hold any number of cards."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from deckcli.base.words import quoted
from deckcli.decklists.identification import PoolForReading
from deckcli.decklists.layout import label_words
from deckcli.decklists.layout.mentions import find_mention, misspelt_card
from deckcli.decklists.layout.page import CardRow, TypedPage
from deckcli.model import MOST_USUAL_COPIES, Card, CardLine, Deck, Doubt, Entry, OtherReading

_MORE_THAN_A_NAME = r"(?i)\d|:$|\b(?:each|copies)\b"
_JOINER = r"(?i)[,;/&+]|\b(?:and|each)\b"
_NUMBER_IN_BRACKETS = r"[(\[]\d+[)\]]"
_FEWEST_FOOTNOTES = 5
"""Counts may well run 1, 2, 3, 4 from line to line."""


def with_unsure_counts_marked(deck: Deck, card_pool: PoolForReading) -> Deck:
    """Mark each line that was not understood. `3 Ash Blosom` is three cards, whichever they are."""
    decklist = deck.decklist
    card_lines = dict(zip(decklist.line_numbers, decklist.card_lines, strict=True))
    entries: list[Entry] = []
    for line, entry in deck.numbered_entries():
        is_named_but_unknown = not entry.card.known and not entry.written.isdecimal()
        if is_named_but_unknown and not entry.candidates:
            may_be_title = not entries and _may_begin_with_title(deck, card_pool)
            if _is_not_understood(entry, card_lines[line], may_be_title, card_pool):
                entry = replace(entry, has_unsure_count=True)
        entries.append(entry)
    return deck._replace(entries=entries)


def with_no_unknown_count_trusted(deck: Deck) -> Deck:
    entries = [replace(entry, has_unsure_count=not entry.card.known) for entry in deck.entries]
    return deck._replace(entries=entries)


def _may_begin_with_title(deck: Deck, card_pool: PoolForReading) -> bool:
    """Whether the first card line is set apart from the rest, or the deck is whole without it."""
    main_zone = card_pool.zones.get(deck.game.main_zone)
    if deck.decklist.syntax != "text" or len(deck.entries) == 1 or not main_zone:
        return False
    first_line, second_line = deck.line_numbers[:2]
    if any(line < first_line for line in deck.decklist.headings.values()):
        return False
    size_below = sum(entry.count for entry in deck.entries[1:] if entry.zone == main_zone.id)
    return second_line > first_line + 1 or size_below >= main_zone.min


def _is_not_understood(
    entry: Entry, card_line: CardLine, may_be_title: bool, card_pool: PoolForReading
) -> bool:
    catalogue = card_pool.catalogue
    name = entry.written
    if entry.may_be_no_card:
        return True
    if catalogue.find(name).keys:
        return False  # the name is right, and only the card's data falls short

    has_count = any(reading.has_count and reading.name == name for reading in card_line.readings)
    is_odd = (
        may_be_title
        or not has_count
        or entry.count > MOST_USUAL_COPIES
        or re.search(_MORE_THAN_A_NAME, name)
        or re.search(_NUMBER_IN_BRACKETS, card_line.readings[0].name)
        or card_pool.heading_reader.zone_mentioned_in(name)
        or label_words.is_worded_as_label(name, card_pool.heading_reader)
        or (re.search(_JOINER, name) and find_mention(name, catalogue))
    )
    return bool(is_odd) and not misspelt_card(name, catalogue)


def doubts(page: TypedPage) -> Iterator[Doubt]:
    """`Sangan [1]`, `Sangan [2]` and `Sangan [3]` may number three copies."""
    in_brackets = [row for row in page.rows if _has_count_in_brackets(row, page)]
    rows = _numbered_copies(page.rows, in_brackets) or _footnotes(in_brackets)
    if rows:
        yield Doubt(
            lines=[row.line for row in rows],
            message=(
                f"the number in {quoted(page.text_of(rows[0].line))} is read as a count, "
                "but the numbers may only count the lines, with one copy on each"
            ),
            fix='write each card once, with its count first, as in "3 Name"',
            other_readings=[OtherReading(counts={row.line: 1 for row in rows})],
        )


def _has_count_in_brackets(row: CardRow, page: TypedPage) -> bool:
    numbers = re.findall(_NUMBER_IN_BRACKETS, page.text_of(row.line))
    return any(number[1:-1] == str(row.entry.count) for number in numbers)


def _numbered_copies(rows: Sequence[CardRow], in_brackets: Sequence[CardRow]) -> list[CardRow]:
    """The later lines of each card whose lines count up from 1, starting within one zone."""
    rows_by_card: dict[Card, list[CardRow]] = {}
    for row in rows:
        rows_by_card.setdefault(row.entry.card, []).append(row)

    numbered: list[CardRow] = []
    for first, *later in rows_by_card.values():
        if later and later[0].entry.zone == first.entry.zone and _counts_up([first, *later]):
            numbered.extend(row for row in later if row in in_brackets)
    return numbered


def _footnotes(in_brackets: Sequence[CardRow]) -> Sequence[CardRow]:
    if len(in_brackets) >= _FEWEST_FOOTNOTES and _counts_up(in_brackets):
        return in_brackets[1:]
    return []


def _counts_up(rows: Sequence[CardRow]) -> bool:
    return all(row.entry.count == number for number, row in enumerate(rows, start=1))
