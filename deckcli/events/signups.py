"""The CSV that a sign-up form exports, with a `ydke://` URL or a pasted decklist in each row."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from deckcli.base import files, limits, sheets
from deckcli.base.errors import UnreadableError
from deckcli.base.sheets import Sheet, SheetRow
from deckcli.base.words import fold
from deckcli.decklists.headings import HeadingReader
from deckcli.decklists.submissions import from_text, unreadable
from deckcli.events import cells, columns
from deckcli.events.event import Event
from deckcli.events.signup_rows import CardColumns, decklist_in_row
from deckcli.model import Container, Submission

_ADVICE = "name the player and deck columns under [columns] in event.toml"
_REPLACEMENT_CHARACTER = "\ufffd"


def submissions_in_sheet(
    path: Path, sheet_source: str, *, event: Event, heading_reader: HeadingReader
) -> Iterator[Submission]:
    """A submission for each row, called `form.csv#1`, `form.csv#2` and so on."""
    try:
        sheet = _read_sheet(path, event.column_titles)
        detail_columns = _detail_columns(sheet.header, event)
        card_columns = _card_columns(sheet, event.column_titles.get("deck"), heading_reader)
        if not detail_columns["player"]:
            raise UnreadableError(f"no column names the player; {_ADVICE}", sheet.header.line)
        if not card_columns.whole_decklist and not card_columns.one_zone:
            raise UnreadableError(f"no column holds decklists; {_ADVICE}", sheet.header.line)
    except UnreadableError as error:
        raise error.at(sheet_source) from None

    for number, row in enumerate(sheet.rows, start=1):
        source = f"{sheet_source}#{number}"
        try:
            submission = from_text(source, decklist_in_row(row, sheet.header, card_columns))
        except UnreadableError as error:
            submission = unreadable(source, error.cause)
        yield submission._replace(
            headers=_details_in_row(row, detail_columns),
            container=Container(sheet_source, row.line),
        )


def _read_sheet(path: Path, given_titles: Mapping[str, str]) -> Sheet:
    """`given_titles` are those under [columns] in `event.toml`."""

    def has_given_title(row_cells: list[str]) -> bool:
        folded_cells = [fold(cell) for cell in row_cells if cell]
        return any(fold(title) in folded_cells for title in given_titles.values())

    def is_header(row_cells: list[str]) -> bool:
        if columns.count_filled(row_cells) < 2:
            return False
        return has_given_title(row_cells) or bool(columns.player_columns(row_cells))

    sheet = sheets.find_sheet(_read_text(path), is_header)
    if sheet and (has_given_title(sheet.header.cells) or not columns.header_is_an_answer(sheet)):
        return sheet
    raise UnreadableError(f"no row has titles for a player and a decklist; {_ADVICE}")


def _read_text(path: Path) -> str:
    """One player's stray byte must not make the whole sheet unreadable."""
    data = files.read_bytes(path, limits.IMPORT_BYTES)
    encoding = files.encoding_of(data)
    if encoding == "cp1252" and _is_mostly_utf8(data):
        encoding = "utf-8"
    return files.plain_lines(data.decode(encoding, errors="replace"))


def _is_mostly_utf8(data: bytes) -> bool:
    text = data.decode("utf-8", errors="replace")
    broken_count = text.count(_REPLACEMENT_CHARACTER)
    not_ascii_count = len(text) - len(text.encode("ascii", errors="ignore"))
    return broken_count < not_ascii_count / 2


def _detail_columns(header: SheetRow, event: Event) -> dict[str, list[int]]:
    """The columns that stand in for a decklist's header lines, by the header's key."""
    patterns = {detail: fold(detail) for detail in event.required_details}
    patterns["name"] = columns.DECK_NAME_TITLE
    patterns["player id"] = columns.PLAYER_ID_TITLE

    columns_by_detail = {}
    for detail, pattern in patterns.items():
        column = columns.find_column(header.cells, pattern)
        if column is not None:
            columns_by_detail[detail] = [column]

    player_title = event.column_titles.get("player")
    if player_title:
        columns_by_detail["player"] = [columns.column_titled(header, player_title)]
    else:
        columns_by_detail["player"] = columns.player_columns(header.cells)
    return columns_by_detail


def _details_in_row(
    row: SheetRow, columns_by_detail: Mapping[str, Sequence[int]]
) -> dict[str, str]:
    details = {}
    for detail, detail_columns in columns_by_detail.items():
        text = cells.detail_text(row, detail_columns)
        if text:
            details[detail] = text
    return details


def _card_columns(
    sheet: Sheet, deck_title: str | None, heading_reader: HeadingReader
) -> CardColumns:
    titles = sheet.header.cells
    zones_by_column = columns.zones_by_column(titles, heading_reader)
    if deck_title:
        whole_decklist = [columns.column_titled(sheet.header, deck_title)]
    else:
        whole_decklist = columns.decklist_columns(sheet, excluded=zones_by_column)

    one_zone = {}
    several_zones = []
    for column, zones in zones_by_column.items():
        if column in whole_decklist:
            continue
        if len(zones) == 1:
            one_zone[column] = min(zones)
        else:
            several_zones.append(column)

    doubtful = []
    for column in columns.columns_mentioning_a_zone(titles, heading_reader):
        if column not in whole_decklist and column not in zones_by_column:
            doubtful.append(column)
    return CardColumns(
        whole_decklist=whole_decklist,
        one_zone=one_zone,
        several_zones=several_zones,
        doubtful=doubtful,
    )
