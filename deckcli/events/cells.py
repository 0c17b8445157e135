"""What a cell of a sign-up sheet or a roster seems to hold."""

import re
from collections.abc import Sequence

from deckcli.base.sheets import SheetRow
from deckcli.base.words import clipped, fold

DECK_SUFFIXES = (".ydk", ".ydke", ".cod", ".o8d")
"""The endings of files that hold nothing but decks."""

_LEAST_DECKLIST_LINES = 4
_MOST_EXAMPLE_LINES = 5
_LEAST_LINES_WITHOUT_COUNTS = 10
_MOST_DETAIL_CHARS = 200

_COUNT_THEN_CARD = r"^[xX]?[1-9] ?[xX×]? \D"  # 3 Jinzo, 3x Jinzo, x3 Jinzo
_CARD_THEN_COUNT = r"\D [xX×] ?[1-9]$"  # Jinzo x3
_COUNTED_CARD = f"{_COUNT_THEN_CARD}|{_CARD_THEN_COUNT}"
_CARD_ID = r"^\d{5,}$"  # 77585513
DECK_LINK = r"(?i)ydke:|ygo://deck|ygotype=deck"
"""A link that spells out a deck."""
_LINK_WITH_CARDS = r"(?i)ydke://[\w+/=]{16}|(?:ygo://deck|ygotype=deck)\S{16}"
_NO_CARDS = r"none|na|no|\d{0,2}"
"""Matched against folded text. A small number by itself only says how many cards there are."""
_NO_CHANGES = (
    r"(nochanges?|unchanged|(the)?same(deck|list|decklist)?(as(before|above|lasttime))?|asbefore)"
    r"(thanks|thankyou)?"
)
"""Matched against folded text."""


def says_no_deck(cell: str) -> bool:
    """True for an empty cell, and for answers such as `N/A` or `no changes`."""
    if "\n" in cell:
        return False
    return not may_name_cards(cell) or bool(re.fullmatch(_NO_CHANGES, fold(cell)))


def looks_like_decklist(cell: str) -> bool:
    line_count = cell.count("\n") + 1
    return line_count >= _LEAST_DECKLIST_LINES or bool(re.search(DECK_LINK, cell))


def is_surely_decklist(cell: str) -> bool:
    """Stricter than `looks_like_decklist`: a title may mention `ydke://`, or show a few lines."""
    card_lines = re.findall(f"{_COUNTED_CARD}|{_CARD_ID}", cell, flags=re.MULTILINE)
    if len(card_lines) > _MOST_EXAMPLE_LINES:
        return True
    return bool(re.search(_LINK_WITH_CARDS, cell))


def may_be_list_of_cards(cell: str) -> bool:
    """For an answer to a question that asks for no cards, where a few lines are only a remark."""
    if ":" in cell and re.search(_LINK_WITH_CARDS, cell):
        return True
    if "\n" not in cell:
        return False
    card_lines = re.findall(f"{_COUNTED_CARD}|{_CARD_ID}", cell, flags=re.MULTILINE)
    return len(card_lines) > 1 or len(re.findall(r"(?m)^.", cell)) >= _LEAST_LINES_WITHOUT_COUNTS


def has_counted_card(cell: str) -> bool:
    return bool(re.search(_COUNTED_CARD, cell, flags=re.MULTILINE))


def may_name_cards(cell: str) -> bool:
    """False for an empty cell, and for answers such as `none`, `N/A` or `6`."""
    return not re.fullmatch(_NO_CARDS, fold(cell))


def detail_text(row: SheetRow, columns: Sequence[int]) -> str:
    """These cells as one short line, such as a first and a last name."""
    words = []
    for column in columns:
        words.extend(row.cell(column).split())
    return clipped(" ".join(words), _MOST_DETAIL_CHARS)
