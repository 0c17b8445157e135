"""A spreadsheet with a card to a row, under a header that names its columns."""

from collections.abc import Mapping

from deckcli.base import limits, sheets
from deckcli.base.errors import UnreadableError
from deckcli.base.words import fold, quoted
from deckcli.decklists.contents import DeckContents
from deckcli.decklists.headings import HeadingReader
from deckcli.decklists.outline import Outline
from deckcli.decklists.readings import card_line, split_tags
from deckcli.decklists.syntaxes.text import TOTAL
from deckcli.model import CardLine, Decklist, Reading, reading_note

HOLDS = frozenset({"names", "tags", "zones"})

_COLUMN_NAMES = {
    "name": "name card cards cardname cardtitle nameofcard karte carte carta nom nombre nome",
    "count": "count qty quantity copies amount number num no cardcount cardquantity anzahl menge quantite cantidad",
    "id": "id passcode password cardid code cardcode setnumber cardnumber",
    "zone": "zone section deck board location part pile decktype decksection",
    "tags": "tags tag groups roles role",
}
_COLUMNS = {word: column for column, words in _COLUMN_NAMES.items() for word in words.split()}
_ORDINALS = ("no", "num", "number", "id")
_TICKS = ("yes", "true", "false")
_MOST_COLUMNS = 100
_PREFERRED = {word: rank for rank, word in enumerate(_COLUMNS)}
_MOST_LINES_IN_A_CELL = 8


def parse(text: str, heading_reader: HeadingReader) -> Decklist | None:
    if not (sheet := sheets.find_sheet(text, is_header)):
        return None
    _refuse_sign_ups(sheet)
    outline = Outline(heading_reader)
    for row in sheet.above:
        above = " ".join(filter(None, row.cells))
        if header := heading_reader.header(above, above.startswith("#")):
            outline.headers.setdefault(*header)
        elif heading := heading_reader.heading(above):
            outline.start(row.line, heading)
        elif _is_card_row(row, heading_reader):
            raise UnreadableError("this card stands above the header row; move it down", row.line)
        elif not above.startswith("#"):
            outline.notes.append(
                reading_note(f"{quoted(above)} is read as a title, and skipped", row.line)
            )
    sheet = sheet._replace(
        rows=[row for row in sheet.rows if _says_something(row, sheet, heading_reader)]
    )
    columns = columns_of(sheet, heading_reader)
    for row in sheet.rows:
        _read_row(outline, row, columns, len(sheet.header.cells))
    return outline.finish("csv", text)


def write(contents: DeckContents) -> str:
    rows = [["zone", "count", "name", "id", "tags"]]
    for zone, items in contents.zones.items():
        rows += [
            [zone, str(i.copies), i.name, "" if i.id is None else str(i.id), ", ".join(i.tags)]
            for i in items
        ]
    return sheets.write_rows(rows)


def is_header(cells: list[str]) -> bool:
    columns = {_COLUMNS.get(fold(cell)) for cell in cells if cell}
    return (
        len(columns) > 1
        and bool(columns & {"name", "id"})
        and not any(cell.isdigit() for cell in cells)
    )


def refuse_unread_keys(
    keys: Mapping[str, object], zone: str, heading_reader: HeadingReader, line: int
) -> None:
    """For a card of another syntax: a key that is passed over must not hold what such a column would."""
    for key, value in keys.items():
        column, said = _COLUMNS.get(fold(key)), str(value)
        if column == "count" and said.isdigit() and len(said) == 1 and said != "1":
            raise UnreadableError(
                f"{quoted(key)} seems to hold the card's copies, and is not read", line
            )
        if (
            column == "zone"
            and (named := heading_reader.zone_named(said))
            and named.major
            and named.zone != zone
        ):
            raise UnreadableError(
                f"the card stands under {quoted(zone)}, and its {quoted(key)} says otherwise", line
            )


def _refuse_sign_ups(sheet: sheets.Sheet) -> None:
    for row in sheet.rows:
        if any(
            "ydke:" in cell.lower() or cell.count("\n") > _MOST_LINES_IN_A_CELL
            for cell in row.cells
        ):
            cause = "this sheet has a whole list in a cell; give a sign-up sheet to `deckcli event init --lists`"
            raise UnreadableError(cause, row.line)


def _is_card_row(row: sheets.Row, heading_reader: HeadingReader) -> bool:
    """Whether a row has a card and a count, in one cell or in two."""
    counted = any(len(cell) < 3 and cell.isdigit() for cell in row.cells)
    cells = filter(None, row.cells[:_MOST_COLUMNS])
    readings = (
        reading for cell in cells for reading in card_line(cell[: limits.LINE_CHARS], None).readings
    )
    return any(
        (counted or reading.has_count) and heading_reader.is_card(reading.name)
        for reading in readings
    )


def _says_something(row: sheets.Row, sheet: sheets.Sheet, heading_reader: HeadingReader) -> bool:
    """Whether a row is more than the header again, a Markdown table's ruler or a comment."""
    first = row.cells[0]
    comment = (
        first.startswith("#")
        and not first[1:].isdigit()
        and not heading_reader.heading(first[: limits.LINE_CHARS])
    )
    return not comment and row.cells != sheet.header.cells and bool("".join(row.cells).strip(":-"))


def columns_of(sheet: sheets.Sheet, heading_reader: HeadingReader) -> dict[str, int]:
    """Where each known column is. Of two that could be the same, the one with the plainer name."""
    words = [fold(cell) for cell in sheet.header.cells]
    columns: dict[str, int] = {}
    for word in sorted(filter(_COLUMNS.__contains__, words), key=_PREFERRED.__getitem__):
        if words.count(word) > 1:
            raise UnreadableError(
                f"two columns are named {quoted(word)}; keep one card to a row", sheet.header.line
            )
        if word not in _ORDINALS or not _numbers_rows(sheet, words.index(word)):
            columns.setdefault(_COLUMNS[word], words.index(word))
    # A column that is passed over must not hold counts or zones.
    cards = [row for row in sheet.rows if sum(map(bool, row.cells)) > 1]
    for index, title in enumerate(sheet.header.cells[:_MOST_COLUMNS]):
        cells = {row.cell(index) for row in cards} - {""}
        if index in columns.values() or not cells or _numbers_rows(sheet, index):
            continue
        zones = list(map(heading_reader.zone_named, cells))
        cause = ""
        marks = all(len(cell) < 3 or fold(cell) in _TICKS for cell in cells)
        named = heading_reader.zone_named(title) or (
            heading_reader.mentioned(title) if marks else None
        )
        if named and named.major and not (named.opens and "zone" in columns):
            cause = f'the column {quoted(title)} is a zone; give each row a "count" and a "zone" instead'
        elif "count" not in columns and cells <= set("1234"):
            cause = f'no column is named "count"; if {quoted(title)} holds the copies, rename it'
        elif "zone" not in columns and any(zone and zone.zone == "side" for zone in zones):
            columns["zone"] = index
            cause = (
                ""
                if all(zones)
                else f'no column is named "zone"; if {quoted(title)} holds the zones, rename it'
            )
        if cause and (heading_reader.game or "zone" not in columns):
            raise UnreadableError(cause, sheet.header.line)
    return columns


def _numbers_rows(sheet: sheets.Sheet, column: int) -> bool:
    cells = [cell for row in sheet.rows if (cell := row.cell(column).strip("#.")).isdigit()]
    return len(cells) > 2 and all(cell == str(number) for number, cell in enumerate(cells, 1))


def _read_row(outline: Outline, row: sheets.Row, columns: dict[str, int], width: int) -> None:
    name, card_id, count, zone, tags = (
        row.cell(columns.get(key)) for key in ("name", "id", "count", "zone", "tags")
    )
    filled = [cell for cell in row.cells if cell]
    heading_reader = outline.heading_reader
    if any(row.cells[width:]):
        raise UnreadableError(
            "the row has more cells than the header; put quotes round a name with a comma", row.line
        )
    if max(map(len, filled)) > limits.LINE_CHARS:
        raise UnreadableError(
            f"a cell is longer than the limit of {limits.LINE_CHARS:,} characters", row.line
        )
    if len(filled) == 1 and (heading := heading_reader.heading(filled[0])) and not heading.rest:
        outline.start(row.line, heading)
    elif TOTAL.fullmatch(name or filled[0]) or (not name and not card_id):
        outline.notes.append(reading_note("this row names no card, and is skipped", row.line))
    else:
        if zone:
            _enter_zone(outline, zone, row.line)
        elif "zone" in columns and outline.zone not in (None, heading_reader.main):
            outline.notes.append(
                reading_note(
                    f"this row has no zone, and is read as {outline.zone} like the one above",
                    row.line,
                )
            )
        if "count" not in columns and not card_id and not tags:
            outline.add(row.line, card_line(name, outline.zone))
            return
        if "count" in columns and not count:
            outline.notes.append(
                reading_note("this row has no count, and is read as 1 copy", row.line)
            )
        copies, names = (
            _count(count, row.line),
            filter(None, (str(sheets.whole_number(card_id) or card_id), name)),
        )
        readings = tuple(Reading(text, copies, split_tags(tags), has_count=True) for text in names)
        outline.add(row.line, CardLine(readings, outline.zone))


def _enter_zone(outline: Outline, words: str, line: int) -> None:
    heading = outline.heading_reader.zone_named(words)
    if not heading and (game := outline.heading_reader.game):
        raise UnreadableError(
            f"{quoted(words)} is not a zone; the zones are {', '.join(game.zones)}", line
        )
    outline.zone = heading.zone if heading else None
    if heading and heading.major:
        outline.headings.setdefault(heading.zone, line)


def _count(cell: str, line: int) -> int:
    count = sheets.whole_number(cell.strip("xX× ")) if cell else 1
    if count is None or not 0 <= count <= limits.COUNT:
        cause = (
            f"{quoted(cell)} is not a possible count; write a whole number up to {limits.COUNT:,}"
        )
        raise UnreadableError(cause, line)
    return count
