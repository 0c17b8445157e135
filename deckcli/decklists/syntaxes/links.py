"""What the links that spell out a deck share: reading the words that stand around one."""

import re
from typing import NamedTuple

from deckcli.base import limits
from deckcli.base.errors import UnreadableError
from deckcli.base.words import quoted
from deckcli.decklists.headings import HeadingReader
from deckcli.decklists.readings import is_comment
from deckcli.model import CardLine, Decklist, reading_note

ZONES = ("main", "extra", "side")

_ANOTHER_LINK = r"(?i)ydke:/*[\w+/=]*!|ygo://deck|ygotype=deck"
_COUNT = r"^\W*\d|(?<![^\W\d])[xX×*] ?\d|\d[xX×]"  # `3 Sangan`, `Sangan x3`, `and 3x Sangan`
_QUOTES_AND_MARKUP = " \t<\"'`"
_CELL_SEPARATORS = (",", ";", "\t", ',"', ';"')
_MOST_WORDS_IN_A_NAME = 8
_MOST_LINES_AROUND = 20


class _Words(NamedTuple):
    """A line around a link, or the part of the link's own line before or after it."""

    line: int
    text: str
    is_after_link: bool


class FoundLink(NamedTuple):
    """Where a link stands in a text."""

    text: str
    start: int
    end: int

    @property
    def line(self) -> int:
        return self.text.count("\n", 0, self.start) + 1

    @property
    def begins_its_line(self) -> bool:
        return not self._before_on_its_line.strip(_QUOTES_AND_MARKUP)

    @property
    def is_in_comment_or_cell(self) -> bool:
        before = self._before_on_its_line.lstrip()
        return is_comment(before) or before.endswith(_CELL_SEPARATORS)

    @property
    def _before_on_its_line(self) -> str:
        return self.text[: self.start].rpartition("\n")[2]

    def replaced_by(self, new_link: str) -> str:
        return self.text[: self.start] + new_link + self.text[self.end :]


def line_with_more_cards(link: FoundLink, heading_reader: HeadingReader) -> int | None:
    """The first line around a link that may add to its deck, or change it."""
    for place, words in enumerate(_words_around(link)):
        if _is_header_or_comment(words.text, heading_reader):
            continue
        if place >= _MOST_LINES_AROUND and words.is_after_link:
            return words.line
        if re.search(_ANOTHER_LINK, words.text) or re.search(_COUNT, words.text):
            return words.line
        may_be_a_title = not words.is_after_link and words.line < link.line
        if not may_be_a_title and _speaks_of_cards(words, heading_reader):
            return words.line
    return None


def decklist_of(
    syntax: str, link: FoundLink, card_lines: list[CardLine], heading_reader: HeadingReader
) -> Decklist:
    """A link's cards, with the headers around it and a note for any other words."""
    headers = {}
    notes = []
    for words in _words_around(link):
        header = heading_reader.header(words.text, is_comment(words.text))
        if header:
            headers[header.key] = header.value
        elif not is_comment(words.text):
            what = "a remark" if words.line >= link.line else "a title"
            message = f"{quoted(words.text)} is read as {what}, and skipped"
            notes.append(reading_note(message, words.line))
    return Decklist(
        syntax=syntax,
        text=link.text,
        card_lines=card_lines,
        line_numbers=[link.line] * len(card_lines),
        headings=dict.fromkeys(ZONES, link.line),
        headers=headers,
        notes=notes,
        ids_only=not notes,  # words are looked at again, once the game's cards are known
    )


def more_than_a_link_error(kind: str, line: int) -> UnreadableError:
    return UnreadableError(f"the file has more than a {kind}; keep one deck to a file", line)


def _words_around(link: FoundLink) -> list[_Words]:
    before = link.text[: link.start].split("\n")
    after = link.text[link.end :].split("\n")
    last_line_of_link = link.text.count("\n", 0, link.end) + 1
    around = []
    for number, line in enumerate(before, start=1):
        around.append(_Words(number, line.strip(), is_after_link=False))
    for number, line in enumerate(after, start=last_line_of_link):
        around.append(_Words(number, line.strip(), is_after_link=True))
    return [words for words in around if re.search(r"[^\W_]", words.text)]


def _is_header_or_comment(text: str, heading_reader: HeadingReader) -> bool:
    if is_comment(text):
        return True
    if re.search(_ANOTHER_LINK, text):
        return False
    return heading_reader.header(text, is_comment=False) is not None


def _speaks_of_cards(words: _Words, heading_reader: HeadingReader) -> bool:
    """A card's name before a link may be the deck's name. After it, it may be an addition."""
    if len(words.text) > limits.LINE_CHARS or heading_reader.zone_mentioned_in(words.text):
        return True
    if not words.is_after_link:
        return False
    parts = words.text.split()
    for start in range(len(parts)):
        last_end = min(len(parts), start + _MOST_WORDS_IN_A_NAME)
        for end in range(start + 1, last_end + 1):
            name = " ".join(parts[start:end])
            is_plain_word = end == start + 1 and name.islower() and len(parts) > 1
            if not is_plain_word and not name.isdecimal() and heading_reader.is_card(name):
                return True
    return False
