"""No key is passed over that may hold a count, a zone or cards."""

import re
from collections.abc import Iterator
from itertools import islice

from deckcli.base import limits
from deckcli.base.errors import UnreadableError
from deckcli.base.words import fold, quoted
from deckcli.decklists.column_names import COLUMN_BY_TITLE, speaks_of_count
from deckcli.decklists.headings import HeadingReader
from deckcli.decklists.number_columns import NumberCell, NumberColumn, cannot_be_count, is_small
from deckcli.decklists.outline import Outline
from deckcli.decklists.readings import parse_card_line
from deckcli.decklists.syntaxes.json.cards import CardObject, count_of, number_in
from deckcli.decklists.syntaxes.json.loading import CHARS_TO_NEXT_ZONE, LineFinder
from deckcli.model import Doubt, reading_note

_KEYS_OF_NO_ZONE = (
    "tags",
    "headers",
    "tokens",
    "maybe",
    "maybeboard",
    "considering",
    "wishlist",
    "cover",
    "covers",
    "covercard",
    "pickcards",
    "archetypes",
)
"""Folded. What they hold may name cards, but none that are played."""
_MOST_VALUES_SEARCHED = 500
_FEWEST_ID_DIGITS = 7
_MOST_ID_DIGITS = 9
_COUNT_AND_NAME = r"[1-4]x? [A-Z]"


class CardKeys:
    """Looks at the keys of each card that are not read."""

    def __init__(self, heading_reader: HeadingReader) -> None:
        self._heading_reader = heading_reader
        self._cells_by_key: dict[str, list[NumberCell]] = {}

    def add(self, card: CardObject, line: int) -> None:
        """Keep the small numbers of a card that has no count."""
        if card.counts:
            return
        for key, value in card.other_keys.items():
            self._add_number(key, value, card, line)
            for inner_key, inner_value in islice(_nested(value), _MOST_VALUES_SEARCHED):
                if speaks_of_count(inner_key):
                    self._add_number(inner_key, inner_value, card, line)

    def refuse_possible_counts(self) -> None:
        """Once every card is added: only together do they show what a key holds."""
        if not self._heading_reader.game:
            return  # the deck is read again once its cards can be looked up
        for key, cells in self._cells_by_key.items():
            above_one = [cell for cell in cells if cell.number > 1]
            if above_one and not cannot_be_count(NumberColumn(key, cells), self._heading_reader):
                raise UnreadableError(
                    f"{quoted(key)} may hold the number of copies; "
                    'rename it "count" if it does, or else give each card a "count"',
                    above_one[0].line,
                )

    def refuse_other_zone(self, card: CardObject, zone: str) -> None:
        for key, value in card.other_keys.items():
            if self._says_other_zone(key, value, card, zone):
                raise UnreadableError(
                    f"the card is under {quoted(zone)}, but its {quoted(key)} says otherwise"
                )

    def _add_number(self, key: str, value: object, card: CardObject, line: int) -> None:
        number = number_in(value)
        if number is not None and is_small(number):
            self._cells_by_key.setdefault(key, []).append(NumberCell(line, card.names[-1], number))

    def _says_other_zone(self, key: str, value: object, card: CardObject, zone: str) -> bool:
        """`"board": "side"`, `"inSideboard": true` or `"side": 2`."""
        heading_reader = self._heading_reader
        if value is True or number_in(value):
            heading = heading_reader.zone_mentioned_in(_with_spaces(key))
            heading = heading or heading_reader.zone_named(key)
            if not heading or not heading.starts_zone:
                return False
            if heading.zone == zone:
                return value is not True and number_in(value) != count_of(card)
            return "side" in (heading.zone, zone) and (heading.zone == "side" or value is not True)

        heading = heading_reader.zone_named(value) if isinstance(value, str) else None
        if not heading or not heading.starts_zone or heading.zone == zone:
            return False
        return heading.zone == "side" or COLUMN_BY_TITLE.get(fold(key)) == "zone"


def weigh_deck_key(key: str, value: object, line_finder: LineFinder, outline: Outline) -> None:
    """A key of the deck itself that is no zone gets a doubt if it may hold cards."""
    message = f"{quoted(key)} is not a zone, so what it holds is skipped"
    if _may_hold_cards(key, value, outline.heading_reader):
        line = line_finder.line_of(key, within=CHARS_TO_NEXT_ZONE)
        fix = 'move its cards to a zone such as "side", or remove it if they are not played'
        outline.doubts.append(Doubt(lines=[line], message=message, fix=fix))
    elif isinstance(value, list) and value:
        outline.notes.append(reading_note(message))


def _may_hold_cards(key: str, value: object, heading_reader: HeadingReader) -> bool:
    if fold(key) in _KEYS_OF_NO_ZONE:
        return False
    if isinstance(value, str):
        # A bare name is the deck's, or its cover card's.
        return bool(heading_reader.zone_mentioned_in(_with_spaces(key))) and (
            "ydke:" in value or _is_card(value.split("\n")[0], heading_reader)
        )
    if not isinstance(value, list | dict):
        return is_small(number_in(value)) and heading_reader.is_card(key)
    if isinstance(value, list) and value and heading_reader.zone_resembling(key):
        return True

    for inner_key, inner_value in islice(_nested(value), _MOST_VALUES_SEARCHED):
        if is_small(number_in(inner_value)):
            if _is_card(inner_key, heading_reader):
                return True
        elif _is_card(str(inner_value), heading_reader) or (
            not inner_key and _looks_like_card(inner_value)
        ):
            return True
    return False


def _is_card(text: str, heading_reader: HeadingReader) -> bool:
    text = text.strip()[: limits.LINE_CHARS]
    if not text or (text.isdecimal() and len(text) < _FEWEST_ID_DIGITS):
        return False
    readings = parse_card_line(text, None).readings
    return any(heading_reader.find_cards(reading.name) for reading in readings)


def _looks_like_card(value: object) -> bool:
    """An id, or a name with a count, though the card is unknown."""
    if isinstance(value, str):
        return re.match(_COUNT_AND_NAME, value) is not None
    return type(value) is int and _FEWEST_ID_DIGITS <= len(str(value)) <= _MOST_ID_DIGITS


def _nested(value: object) -> Iterator[tuple[str, object]]:
    """The strings and numbers within a list or an object, each with its key if it has one."""
    waiting = [value] if isinstance(value, list | dict) else []
    while waiting:
        container = waiting.pop()
        if isinstance(container, dict):
            pairs = list(container.items())
        else:
            pairs = [("", item) for item in container]
        for key, item in pairs:
            if isinstance(item, list | dict):
                waiting.append(item)
            else:
                yield key, item


def _with_spaces(key: str) -> str:
    """`in Side` for `inSide`."""
    return "".join(f" {letter}" if letter.isupper() else letter for letter in key)
