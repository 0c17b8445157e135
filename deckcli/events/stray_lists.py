"""`stray-list`: a decklist, or a change to one, in a column of a sign-up sheet that is not read."""

import re
from collections.abc import Collection, Sequence

from deckcli.base.sheets import SheetRow
from deckcli.base.words import fold, quoted
from deckcli.events import cells
from deckcli.events.signup_rows import CardColumns
from deckcli.events.upload_links import uploads_in
from deckcli.model import Finding

_TITLE_OF_CHANGES = r"(?i)\b(changes?|corrections?|swaps?|amendments?|edits?)\b"
_WORDS_OF_A_CHANGE = (
    r"(?i)\d|\n|->|→|\b(swap|switch|replac|remov|add|cut|drop|instead|use\b|take|out\b)"
)
_SIGNED_COUNT = re.compile(r"(?:^|[\s,;])[-+][1-4]x? ?[^\W\d]{2}")  # `-1 Jinzo, +1 Sangan`
_CHANGE_OF_COPIES = (  # `please add two Jinzo`
    r"\b(?:swap|switch|replace|remove|add|cut|drop) (?:out |in )?"
    r"(?:[1-4]x?|one|two|three) [^\W\d]{2}"
)
_EXCHANGE = r"\b(?:swap|switch|replace) (?!(?:my|me|our|us)\b)\S.{0,60} (?:for|with) \w"
_COPIES_IN_A_ZONE = r"\b(?:main|extra|side)(?: ?deck)? ?: ?[1-4]x? [^\W\d]{2}"  # `Side: 2 Jinzo`
_CHANGE_UNDER_ANY_TITLE = f"(?i){_CHANGE_OF_COPIES}|{_EXCHANGE}|{_COPIES_IN_A_ZONE}"


def unread_cells(
    row: SheetRow, header: SheetRow, card_columns: CardColumns, details: Collection[str]
) -> list[tuple[str, str]]:
    """Each after its title. `details` are those that were read as the player's name or the like."""
    of_cards = {*card_columns.whole_decklist, *card_columns.one_zone, *card_columns.several_zones}
    unread = []
    for column, title in enumerate(header.cells):
        cell = row.cell(column)
        if cell and cell not in details and column not in of_cards:
            unread.append((title, cell))
    return unread


def doubts_of_unread_cells(
    unread: Sequence[tuple[str, str]], row: SheetRow, card_columns: CardColumns
) -> list[Finding]:
    read_columns = {*card_columns.whole_decklist, *card_columns.one_zone}
    doubts = []
    for title, cell in unread:
        if not _has_cards(title, cell):
            continue
        is_copy = any(fold(cell) == fold(row.cell(other)) for other in read_columns)
        if not is_copy:
            doubts.append(_doubt(title))
    return doubts


def _has_cards(title: str, cell: str) -> bool:
    if cells.may_be_list_of_cards(cell) or _SIGNED_COUNT.search(cell):
        return True
    if " " in cell and re.search(_CHANGE_UNDER_ANY_TITLE, cell):
        return True
    if any(path.lower().endswith(cells.DECK_SUFFIXES) for path in uploads_in(cell)):
        return True
    if not re.search(_TITLE_OF_CHANGES, title):
        return False
    return cells.may_name_cards(cell) and bool(re.search(_WORDS_OF_A_CHANGE, cell))


def _doubt(title: str) -> Finding:
    column = f"the column {quoted(title)}" if title else "a column with no title"
    return Finding(
        rule="stray-list",
        severity="unverified",
        message=f"{column} seems to hold a decklist or a change to one, which was not read",
        fix="send the whole decklist again, as the answer to the question that asks for it",
    )
