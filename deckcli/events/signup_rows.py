"""Finds the decklists in one row of a sign-up sheet. One may be spread over several cells."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from deckcli.base.errors import UnreadableError
from deckcli.base.sheets import SheetRow
from deckcli.base.words import fold, quoted
from deckcli.decklists.headings import HeadingReader
from deckcli.events import cells, columns
from deckcli.events.upload_links import uploads_in

_LINK = r"https?://"
_ONE_LINE_OF_WORDS = r"[^\n{\[<][^\n ]* [^\n]*"
"""Such as `will send it later`. A line that starts like JSON or XML may be a whole decklist."""
_DECKLIST_OF_IDS = f"{cells.DECK_LINK}|#main"
"""A `ydke://` URL or the text of a `.ydk`, to which lines of card names cannot be added."""
_REST_OF_A_HEADING = r"(deck|board|card|cards|zone)?(\d+(cards)?)?"
"""What may follow a zone's id in a folded heading, such as `sidedeck15cards`."""


class CardColumns(NamedTuple):
    """The columns of a sheet that hold cards, or may, and the game's way to read them."""

    whole_decklist: Sequence[int]
    one_zone: Mapping[int, str]
    """The zone's id, by column."""
    several_zones: Sequence[int]
    """Such as `Side/Extra`."""
    doubtful: Sequence[int]
    """Those whose title mentions a zone among other words, such as `Side monsters`."""
    heading_reader: HeadingReader


class DeckInRow(NamedTuple):
    """A decklist's text, or an upload, or why there is neither."""

    text: str = ""
    upload: str | None = None
    """As `uploads_in` gives it."""
    problem: str = ""
    headers: Mapping[str, str] = {}


def decks_in_row(
    row: SheetRow, header: SheetRow, card_columns: CardColumns, decks_per_player: int
) -> list[DeckInRow]:
    """At least one, so that a row is never passed over."""
    try:
        _refuse_stray_cards(row, header, card_columns)
        has_column_for_each = decks_per_player > 1 and len(card_columns.whole_decklist) > 1
        if has_column_for_each:
            decks = _deck_in_each_column(row, header, card_columns)
        else:
            decks = _decks_in_columns(row, card_columns)
    except UnreadableError as error:
        return [DeckInRow(problem=error.cause)]
    return decks or [DeckInRow(problem="the row has no decklist")]


def has_no_deck(row: SheetRow, header: SheetRow, card_columns: CardColumns) -> bool:
    """Whether every cell that may hold cards is empty, or says no more than `no changes`."""
    if any(row.cells[len(header.cells) :]):
        return False
    all_columns = [*card_columns.whole_decklist, *card_columns.one_zone]
    all_columns += [*card_columns.several_zones, *card_columns.doubtful]
    return all(cells.says_no_deck(row.cell(column)) for column in all_columns)


def _deck_in_each_column(
    row: SheetRow, header: SheetRow, card_columns: CardColumns
) -> list[DeckInRow]:
    if _zone_texts(row, card_columns.one_zone):
        raise UnreadableError(
            "the row has columns for several decks and for single zones; "
            "ask for each deck as one decklist"
        )
    decks: list[DeckInRow] = []
    for column in card_columns.whole_decklist:
        if not cells.may_name_cards(row.cell(column)):
            continue
        try:
            in_column = _decks_in_columns(row, card_columns._replace(whole_decklist=[column]))
        except UnreadableError as error:
            in_column = [DeckInRow(problem=error.cause)]
        number = columns.deck_number_in(header.cells[column])
        headers = {"deck number": number} if number else {}
        decks.extend(deck._replace(headers=headers) for deck in in_column)
    return decks


def _decks_in_columns(row: SheetRow, card_columns: CardColumns) -> list[DeckInRow]:
    """The one decklist that is pasted, and each file that is uploaded."""
    uploads: list[DeckInRow] = []
    pasted_columns = []
    for column in card_columns.whole_decklist:
        paths = uploads_in(row.cell(column))
        uploads.extend(DeckInRow(upload=path) for path in paths)
        if not paths:
            pasted_columns.append(column)
    if uploads:  # a short answer such as `see the file` is then only a remark
        pasted_columns = [each for each in pasted_columns if _holds_cards(row.cell(each))]
    if uploads and not pasted_columns and _zone_texts(row, card_columns.one_zone):
        raise UnreadableError(
            "the row has an upload, and more cards in another column; "
            "send the whole deck as one decklist"
        )
    text = _pasted_decklist(row, card_columns._replace(whole_decklist=pasted_columns))
    return [DeckInRow(text=text), *uploads] if text else uploads


def _holds_cards(cell: str) -> bool:
    return cells.looks_like_decklist(cell) or cells.has_counted_card(cell)


def _pasted_decklist(row: SheetRow, card_columns: CardColumns) -> str:
    """Empty if the row has none. Raises `UnreadableError` if the row leaves it in doubt."""
    zone_texts = _zone_texts(row, card_columns.one_zone)
    decklist = _whole_decklist(row, card_columns.whole_decklist, zones_filled=len(zone_texts))
    if not decklist and not zone_texts:
        return ""
    _refuse_non_decklist(decklist)

    reader = card_columns.heading_reader
    zones_to_add = {}
    for zone_id, zone_text in zone_texts.items():
        if _already_has(decklist, zone_id, zone_text):
            continue
        if not _lists_its_one_card(decklist, zone_id, zone_text, reader):
            zones_to_add[zone_id] = zone_text
        elif len(reader.find_cards(zone_text)) > 1:
            raise UnreadableError(
                f"{quoted(zone_text)} is in two columns, and may be one card or two of that name; "
                f'in the decklist, put the {zone_id} under the heading "{zone_id.title()}"'
            )
    if not zones_to_add:
        return decklist
    return _add_zones(decklist, zones_to_add)


def _refuse_stray_cards(row: SheetRow, header: SheetRow, card_columns: CardColumns) -> None:
    """Cards that no zone would get must not be silently ignored."""
    if any(row.cells[len(header.cells) :]):
        raise UnreadableError("the row has more cells than the sheet has columns")
    for column in card_columns.several_zones:
        if cells.may_name_cards(row.cell(column)):
            raise _stray_cards_error(header.cells[column])
    for column in card_columns.doubtful:
        if cells.has_counted_card(row.cell(column)):
            raise _stray_cards_error(header.cells[column])


def _stray_cards_error(title: str) -> UnreadableError:
    return UnreadableError(
        f"the column {quoted(title)} seems to hold cards; "
        "give each zone a column that is named for it"
    )


def _zone_texts(row: SheetRow, zones_by_column: Mapping[int, str]) -> dict[str, str]:
    """The cards in the columns for single zones, by the zone's id."""
    zone_cells: dict[str, list[str]] = {}
    for column, zone_id in zones_by_column.items():
        cell = row.cell(column)
        if cells.may_name_cards(cell):
            zone_cells.setdefault(zone_id, []).append(cell)
    return {zone_id: "\n".join(texts) for zone_id, texts in zone_cells.items()}


def _whole_decklist(row: SheetRow, deck_columns: Sequence[int], zones_filled: int) -> str:
    """The answer that stands for the whole decklist, or an empty text."""
    answers = []
    for column in deck_columns:
        answer = row.cell(column)
        if answer and answer not in answers:
            answers.append(answer)

    decklists = [answer for answer in answers if cells.looks_like_decklist(answer)]
    if len(decklists) > 1:
        raise UnreadableError("the row has two different decklists")
    if decklists:
        return decklists[0]
    # With several zones filled in, the deck is in those, and a short answer is only a remark.
    if answers and zones_filled <= 1:
        return answers[-1]
    return ""


def _refuse_non_decklist(answer: str) -> None:
    if cells.looks_like_decklist(answer):
        return
    if re.match(_LINK, answer):
        raise UnreadableError(
            "the row has a link, which is not followed; paste the decklist or its ydke:// URL"
        )
    if re.fullmatch(_ONE_LINE_OF_WORDS, answer):
        raise UnreadableError(
            "the row has one line of text instead of a decklist; put each card on its own line"
        )


def _already_has(decklist: str, zone_id: str, zone_text: str) -> bool:
    """Whether a decklist has this very text under that zone's heading."""
    pattern = zone_id + _REST_OF_A_HEADING + re.escape(fold(zone_text))
    return bool(re.search(pattern, fold(decklist)))


def _lists_its_one_card(decklist: str, zone_id: str, name: str, reader: HeadingReader) -> bool:
    """Whether a decklist has a card such as its Skill among the first cards, with no heading."""
    if not reader.holds_one_card(zone_id) or fold(name) not in fold(decklist):
        return False
    one_copy = f"(1|1x|x1)?{re.escape(fold(name))}({zone_id}|1|1x|x1)*"
    for line in decklist.split("\n"):
        if re.fullmatch(one_copy, fold(line)):
            return True
        heading = reader.heading(line)
        if heading and heading.starts_later_zone:
            break
    return False


def _add_zones(decklist: str, zone_texts: Mapping[str, str]) -> str:
    """The decklist, which may be empty, followed by each zone's cards under a heading."""
    answers = [answer for answer in (decklist, *zone_texts.values()) if answer]
    if any(re.search(_DECKLIST_OF_IDS, answer) for answer in answers):
        if len(answers) == 1:
            return answers[0]
        raise UnreadableError(
            "the row has a .ydk or a ydke:// URL, and more cards in another column; "
            "send the whole deck as one decklist"
        )

    parts = []
    if decklist:
        parts.append(decklist)
    for zone_id, zone_text in zone_texts.items():
        parts.append(f"{zone_id.title()}\n{zone_text}")
    return "\n".join(parts)
