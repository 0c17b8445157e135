"""The report of `search`."""

from collections.abc import Sequence
from typing import Any

from deckcli.base.words import clipped, join_words, pluralize
from deckcli.builder import card_facts
from deckcli.builder.costs import amount_text, unit_price
from deckcli.builder.searching import MatchingCards, field_names_by_spelling, sort_field
from deckcli.formats import FormatOnDate
from deckcli.model import Card, Game
from deckcli.reports.cards import coloured_status
from deckcli.reports.style import dim, text_table
from deckcli.services.search import SearchResult
from deckcli.services.workspace import Workspace

_CELL_WIDTH = 28
_COLUMN_GAP = "  "


def search_json(result: SearchResult, workspace: Workspace) -> dict[str, Any]:
    cards = []
    for matching in result.by_game:
        for card in matching.cards:
            entry = _matching_card_json(card, matching.format_on_date)
            if matching.owned is not None:
                entry["owned"] = matching.owned[card.key]
            cards.append(entry)
    return {
        "total": result.total,
        "cards": cards,
        "notes": result.notes,
        "date": workspace.day,
        "card_data": workspace.card_data(),
    }


def _matching_card_json(card: Card, format_on_date: FormatOnDate) -> dict[str, Any]:
    return {
        "name": card.name,
        "key": card.key,
        "game": format_on_date.format.game.id,
        "ids": card.ids,
        "counts_as": card.counts_as or None,
        "fields": card.fields,
        "format": format_on_date.format.id,
        "status": format_on_date.status(card),
        "points": format_on_date.points.get(card.key, 0),
    }


def search_text(result: SearchResult, width: int | None = None) -> str:
    """A table for each game that has a match."""
    blocks = []
    for matching in result.by_game:
        if matching.total:
            blocks.append(_game_text(matching, result.sort, width))
    return "\n".join(blocks) or "No card matches.\n"


def _game_text(matching: MatchingCards, sort: str, width: int | None) -> str:
    asked = _asked_fields(matching, sort)
    fields = _fields_to_show(matching, asked)
    table = _search_table(matching, fields)
    footer = [dim(_total_line(matching))]

    left_out = _fields_without_room(matching, table, fields, asked, width) if width else []
    if left_out:
        table = _search_table(matching, [field for field in fields if field not in left_out])
        titles = [_column_title(field, matching) for field in left_out]
        footer.append(dim(f"No room for {join_words(titles)}"))
    return "\n".join([table, *footer]) + "\n"


def _fields_without_room(
    matching: MatchingCards, table: str, fields: Sequence[str], asked: Sequence[str], width: int
) -> list[str]:
    """The columns that were asked about stay. The others get the room that is left, in order."""
    rule = table.split("\n")[1]  # it has a run of dashes for each column, and no colour
    _, *dashes_by_field = rule.split(_COLUMN_GAP)
    spare_widths = {}
    for field, dashes in zip(fields, dashes_by_field, strict=False):
        if set(asked).isdisjoint(_fields_in_column(field, matching)):
            spare_widths[field] = len(dashes + _COLUMN_GAP)

    room = width - len(rule) + sum(spare_widths.values())
    left_out = []
    for field, column_width in spare_widths.items():
        if column_width <= room:
            room -= column_width
        else:
            left_out.append(field)
    return left_out


def _search_table(matching: MatchingCards, fields: Sequence[str]) -> str:
    format_on_date = matching.format_on_date
    game = format_on_date.format.game
    titles = [_column_title(field, matching) for field in fields]
    headers = ["Name", *titles, format_on_date.format.id]

    rows = []
    for card in matching.cards:
        cells = [_cell_text(card, field, game) for field in fields]
        rows.append([card.key, *cells, coloured_status(card, format_on_date)])

    number_columns = []
    for column, field in enumerate(fields, start=1):
        has_stand_ins = _fields_in_column(field, matching) != [field]
        if game.fields[field].kind == "number" and not has_stand_ins:
            number_columns.append(column)
    if matching.owned is not None:
        number_columns.append(len(headers) - 1)
        headers.insert(-1, "Owned")
        for row, card in zip(rows, matching.cards, strict=True):
            row.insert(-1, str(matching.owned[card.key]))
    return text_table(rows, headers, right=number_columns)


def _cell_text(card: Card, field: str, game: Game) -> str:
    if game.fields[field].currency:
        return amount_text(unit_price(card, game.fields[field]))
    return clipped(card_facts.cell_text(card, field, game), _CELL_WIDTH)


def _asked_fields(matching: MatchingCards, sort: str) -> list[str]:
    """The numbers and single fixed values that the query tests, and the field that is sorted by."""
    game = matching.format_on_date.format.game
    asked = []
    for name in matching.queried_fields:
        field = game.fields.get(name)
        if field and (field.kind == "number" or (field.kind == "text" and field.values)):
            asked.append(name)
    sorted_by = field_names_by_spelling(game).get(sort_field(sort))
    if sorted_by:
        asked.append(sorted_by)
    return asked


def _fields_to_show(matching: MatchingCards, asked: Sequence[str]) -> list[str]:
    """The game's usual columns, and then the others that were asked about, unless empty."""
    game = matching.format_on_date.format.game
    fields = list(game.display.columns)
    for field in asked:
        if field not in [*fields, *card_facts.main_fields(game)]:
            fields.append(field)
    return [field for field in fields if _fields_in_column(field, matching)]


def _fields_in_column(column: str, matching: MatchingCards) -> list[str]:
    """Of a column's field and its stand-ins, those that a card has."""
    fields = []
    for field in card_facts.fields_of_column(column, matching.format_on_date.format.game):
        if any(field in card.fields for card in matching.cards):
            fields.append(field)
    return fields


def _column_title(column: str, matching: MatchingCards) -> str:
    """Such as `Level`, or `Level/Rank` if both are in the column. A price has its currency."""
    currency = matching.format_on_date.format.game.fields[column].currency
    return currency or "/".join(field.title() for field in _fields_in_column(column, matching))


def _total_line(matching: MatchingCards) -> str:
    total = pluralize(matching.total, f"{matching.format_on_date.format.game.name} card")
    if len(matching.cards) == matching.total:
        return total
    return f"{len(matching.cards)} of {total}; --limit shows more"
