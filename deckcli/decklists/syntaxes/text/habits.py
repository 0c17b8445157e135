"""How a whole decklist is written, which decides what some of its lines mean."""

import re
from typing import NamedTuple

from deckcli.decklists.readings import NUMBERING, parse_card_line
from deckcli.model import CardLine

HASH_NUMBER = r"#\d{1,3}(?:[.):,;]\s*|\s+)(?=\S)"  # `#12 `
RANGE_NUMBER = r"\d{1,3} ?[-–] ?\d{1,3}[.):]"  # `1-3.`
_COPY_NUMBERS = r"(?P<first>\d{1,3})(?: ?[-–] ?(?P<last>\d{1,3}))?(?:[.):]\s*|\s+)(?P<card>\S.*)"
_FEWEST_LINES_OF_COPY_NUMBERS = 5
_MARKS_OF_A_RANGE = ("1-", "2-", "3-", "4-", "1–", "2–", "3–", "4–", "1 - ")
"""Quicker to look for than a pattern. A decklist of ranges all but surely has one of these."""
_ROW_NUMBER = r"#?(\d{1,3})(?:[.):,;]\s*|\s+)(?=\S)"  # `12 `, `#12 `, `12:`, `12.`
_FEWEST_LOOSE_ROW_NUMBERS = 8
"""A shorter run, such as `1 Raigeki`, `2 Sangan`, `3 Kuriboh`, may well be one of counts."""
_SHARE_COUNTING_UP = 0.7


class WritingHabits(NamedTuple):
    numbered: bool
    """Whether `3. Sangan` is the third line, and not three copies."""
    bare_counts: bool
    """Whether `Sangan 3` is three copies. Many names end in a number."""
    cards_have_counts: bool
    """Whether most lines have a count, so that a bare word is more likely a heading."""

    def parse_card_line(self, text: str, zone: str | None) -> CardLine:
        return parse_card_line(text, zone, numbered=self.numbered, bare_counts=self.bare_counts)


def split_lines(text: str) -> list[str]:
    """The lines without space or empty cells at their ends, and any row numbers as `1. `."""
    lines = [line.strip().rstrip(",;\t ") for line in text.split("\n")]
    if any(mark in text for mark in _MARKS_OF_A_RANGE):
        lines = _with_ranges_as_counts(lines)
    if _lines_counting_up(lines, _ROW_NUMBER) < _FEWEST_LOOSE_ROW_NUMBERS:
        return lines
    return _with_plain_row_numbers(lines)


def _with_plain_row_numbers(lines: list[str]) -> list[str]:
    """Where few of the numbers have a `#`, those lines may be commented out, and stay."""
    numbered = [line for line in lines if re.match(_ROW_NUMBER, line)]
    with_hash = [line for line in numbered if line.startswith("#")]
    pattern = f"^{_ROW_NUMBER}"
    if len(with_hash) < len(numbered) / 2:
        pattern = f"^(?!#){_ROW_NUMBER}"
    return [re.sub(pattern, r"\1. ", line) for line in lines]


def _with_ranges_as_counts(lines: list[str]) -> list[str]:
    """`1-3. Sangan` and `4. Raigeki` number the copies, if no number is left out or repeated."""
    counted = {}
    has_range = False
    last_number = 0
    for index, line in enumerate(lines):
        if not line[:1].isdecimal():
            continue
        match = re.fullmatch(_COPY_NUMBERS, line)
        if not match:
            return lines
        first = int(match["first"])
        last = int(match["last"] or first)
        starts_again = first == 1 and index - 1 not in counted  # under a new heading
        if last < first or (first != last_number + 1 and not starts_again):
            return lines
        counted[index] = f"{last - first + 1} {match['card']}"
        has_range = has_range or last > first
        last_number = last
    if not has_range or len(counted) < _FEWEST_LINES_OF_COPY_NUMBERS:
        return lines
    return [counted.get(index, line) for index, line in enumerate(lines)]


def find_habits(lines: list[str]) -> WritingHabits:
    filled_lines = [line for line in lines if line]
    half = len(filled_lines) / 2
    with_bare_count = [line for line in filled_lines if _ends_in_bare_count(line)]
    with_count = [line for line in filled_lines if _begins_or_ends_with_digit(line)]
    return WritingHabits(
        numbered=_is_numbered(filled_lines),
        bare_counts=len(with_bare_count) > max(1, half),
        cards_have_counts=len(with_count) > half,
    )


def _is_numbered(lines: list[str]) -> bool:
    """The lines must count up even when those such as `3 Sangan` are taken for numbered too."""
    return _lines_counting_up(lines, _ROW_NUMBER) > 0 and _lines_counting_up(lines, NUMBERING) > 0


def _ends_in_bare_count(line: str) -> bool:
    return line[-1].isdigit() and " " in line[-3:] and not line[0].isdigit()


def _begins_or_ends_with_digit(line: str) -> bool:
    return line[0].isdigit() or line.rstrip(")")[-1:].isdigit()


def _lines_counting_up(lines: list[str], number_pattern: str) -> int:
    """How many lines have the number after the last one's, or 0 unless most numbered lines do."""
    numbered_lines = 0
    steps_up = 0
    restarts = 0
    last_number = 0
    follows_unnumbered_line = False
    for line in lines:
        if not line:
            continue
        match = re.match(number_pattern, line)
        number = int(match[1]) if match else 0
        if not number:
            follows_unnumbered_line = True
            continue
        numbered_lines += 1
        if number == last_number + 1:
            steps_up += 1
        elif number == 1 and follows_unnumbered_line:  # under a new heading
            restarts += 1
        last_number = number
        follows_unnumbered_line = False

    if steps_up + restarts > _SHARE_COUNTING_UP * numbered_lines:
        return steps_up
    return 0
