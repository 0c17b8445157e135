"""A collection with a card to a line, and no header row."""

import re

from deckcli.base import limits, progress
from deckcli.decklists.collection.tally import READING, Tally
from deckcli.decklists.column_names import COLUMN_BY_TITLE
from deckcli.decklists.headings import is_total
from deckcli.decklists.number_columns import count_in
from deckcli.decklists.readings import is_comment
from deckcli.decklists.syntaxes.text.habits import WritingHabits, find_habits, split_lines
from deckcli.model import CardLine

_NO_WORDS = r"[\W_]*|\$\d+\$"  # `-----`, or a client's sleeves
_TIDY_LINE = r"(?P<count>[0-9]{1,3})x? (?P<name>[A-Z].*)"
_COUNT_OF_LINE_ABOVE = r"[xX×] ?\d+"
_CELL_SEPARATOR = r'"?\s*(?:[;\t|]|,(?! [a-z]))\s*"?'


def read_lines(text: str, tally: Tally) -> None:
    lines = split_lines(text)
    habits = find_habits(lines)
    for index in range(1, len(lines)):
        if re.fullmatch(_COUNT_OF_LINE_ABOVE, lines[index]) and lines[index - 1]:
            lines[index - 1] += f" {lines[index]}"
            lines[index] = ""

    for number, line in enumerate(progress.track(lines, READING), start=1):
        if len(line) > limits.LINE_CHARS:
            tally.add_unread(number, f"it is longer than {limits.LINE_CHARS:,} characters")
        elif not is_comment(line) and not re.fullmatch(_NO_WORDS, line):
            _read_line(number, line, habits, tally)


def _read_line(number: int, line: str, habits: WritingHabits, tally: Tally) -> None:
    heading_reader = tally.heading_reader
    tidy = None if habits.bare_counts else re.fullmatch(_TIDY_LINE, line)
    if tidy and tally.is_known([tidy["name"]]) and not heading_reader.is_card(line):
        # Much quicker, as a name is then looked up once whatever its count.
        tally.add([tidy["name"]], int(tidy["count"]))
        return

    card_line = habits.parse_card_line(line, None)
    if tally.names_a_card(card_line):
        tally.add_line(number, card_line)
        return
    if is_total(line) or line.lower() in COLUMN_BY_TITLE or heading_reader.header(line, False):
        return
    heading = heading_reader.heading(line)
    if not heading:
        tally.add_line(number, _card_among_cells(line, habits, tally) or card_line)
    elif heading.rest:
        tally.add_line(number, habits.parse_card_line(heading.rest, None))


def _card_among_cells(line: str, habits: WritingHabits, tally: Tally) -> CardLine | None:
    """The card of `Sangan,3,Blue binder`, if the row has one card and at most one number."""
    cells = [cell.strip('"') for cell in re.split(_CELL_SEPARATOR, line) if cell]
    counts = [cell for cell in cells if count_in(cell) is not None]
    names = []
    for cell in cells:
        if cell not in counts and tally.names_a_card(habits.parse_card_line(cell, None)):
            names.append(cell)
    if len(names) != 1 or len(counts) > 1:
        return None
    return habits.parse_card_line("\t".join(counts + names), None)
