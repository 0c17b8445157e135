"""Weighs a sheet's column, or a key of JSON cards, whose small numbers may be the count."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from deckcli.base import sheets
from deckcli.decklists.column_names import speaks_of_no_copies, title_words
from deckcli.decklists.headings import HeadingReader

MOST_USUAL_COPIES = 4
_MOST_LIKELY_COPIES = 99
_COUNT_WITH_WORDS = ("copies", "copy", "pcs", "枚")
_FEWEST_TELLING_ROWS = 6
"""So many numbers do not count up, or equal their cards' facts, by chance."""
_MOST_CARDS_COMPARED = 200
_SHARE_COUNTING_UP = 0.8


class NumberCell(NamedTuple):
    line: int
    card: str
    """The name or id on its row."""
    number: int


class NumberColumn(NamedTuple):
    title: str
    cells: Sequence[NumberCell]

    @property
    def numbers(self) -> list[int]:
        return [cell.number for cell in self.cells]


def count_in(cell: str) -> int | None:
    """The number in `3`, `3.0`, `x3` or `3 copies`."""
    if len(cell) == 1 and cell.isdecimal():
        return int(cell)
    for word in _COUNT_WITH_WORDS:
        cell = cell.removesuffix(word)
    return sheets.whole_number(cell.strip("xX× "))


def is_small(number: int | None) -> bool:
    """Whether a number could be anyone's copies of a card."""
    return number is not None and 0 <= number <= _MOST_LIKELY_COPIES


def are_row_numbers(numbers: Sequence[int], fewest: int = _FEWEST_TELLING_ROWS) -> bool:
    """They run 1, 2, 3; or, if they are many, mostly count up or are all different."""
    if len(numbers) >= fewest and list(numbers) == list(range(1, len(numbers) + 1)):
        return True
    if len(numbers) < _FEWEST_TELLING_ROWS or max(numbers) <= MOST_USUAL_COPIES:
        return False
    steps_up = sum(after == before + 1 for before, after in pairwise(numbers))
    is_shuffled_run = sorted(numbers) == list(range(1, len(numbers) + 1))
    return is_shuffled_run or steps_up >= _SHARE_COUNTING_UP * (len(numbers) - 1)


def cannot_be_count(column: NumberColumn, heading_reader: HeadingReader) -> bool:
    """Whether the numbers are plainly something else, or would change nothing."""
    if set(column.numbers) <= {1} or speaks_of_no_copies(column.title):
        return True
    return are_row_numbers(column.numbers) or _repeats_card_facts(column, heading_reader)


def _repeats_card_facts(column: NumberColumn, heading_reader: HeadingReader) -> bool:
    """A column that is titled as a field may have slips. Any other has to match throughout."""
    matches = []
    for cell in column.cells[:_MOST_CARDS_COMPARED]:
        cards = heading_reader.find_cards(cell.card)
        if cards and cell.number:
            matches.append(any(cell.number in card.fields.values() for card in cards))
    if _is_titled_as_a_field(column.title, heading_reader):
        return sum(matches) >= len(matches) / 2
    return len(matches) >= _FEWEST_TELLING_ROWS and all(matches)


def _is_titled_as_a_field(title: str, heading_reader: HeadingReader) -> bool:
    if not heading_reader.game:
        return False
    names: list[str] = []
    for field in heading_reader.game.fields.values():
        if field.kind == "number":
            names.extend([field.name, *field.aliases])
    return any(word.startswith(tuple(names)) for word in title_words(title))
