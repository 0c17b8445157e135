"""The CSV that a sign-up form exports, with a `ydke://` URL or a pasted list in each row, and rosters."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from deckcli.base import files, limits, sheets
from deckcli.base.errors import UnreadableError
from deckcli.base.words import clipped, fold, quoted
from deckcli.decklists.headings import HeadingReader
from deckcli.decklists.submissions import of_text, refused
from deckcli.events import columns
from deckcli.events.event import Event
from deckcli.model import Container, Submission

_ADVICE = "name the player and deck columns under [columns] in event.toml"
_DETAIL_CHARS = 200
_EXAMPLE_LINES = 5
_COUNTED_LINE = r"(?m)^[xX]?[1-9] ?[xX×]? \D|\D [xX×] ?[1-9]$"


class _Boxes(NamedTuple):
    """The columns that hold cards, or may."""

    lists: Sequence[int]
    zones: Mapping[int, str]
    mixed: Sequence[int]
    """Those for several zones at once."""
    doubtful: Sequence[int]


def in_sheet(
    path: Path, name: str, event: Event, heading_reader: HeadingReader
) -> Iterator[Submission]:
    try:
        sheet = _sheet(path, event.columns)
        details = _detail_columns(sheet.header, event)
        boxes = _boxes(sheet, event.columns.get("deck"), heading_reader)
        if not details["player"] or not (boxes.lists or boxes.zones):
            missing = "holds decklists" if details["player"] else "names the player"
            raise UnreadableError(f"no column {missing}; {_ADVICE}", sheet.header.line)
    except UnreadableError as error:
        raise error.at(name) from None
    for number, row in enumerate(sheet.rows, 1):
        source = f"{name}#{number}"
        try:
            _refuse_stray_cards(row, sheet.header, boxes)
            found = of_text(source, _list_in(row, boxes))
        except UnreadableError as error:
            found = refused(source, error.cause)
        headers = {
            key: value for key, indices in details.items() if (value := _joined(row, indices))
        }
        yield found._replace(headers=headers, container=Container(name, row.line))


def read_roster(path: Path) -> list[str]:
    """The names in a file with one to a line, or in a sheet's column of players."""
    text = files.read_text(path)
    try:
        sheet = sheets.find_sheet(text, _is_roster_header)
    except UnreadableError as error:
        raise error.at(path) from None
    if (
        sheet
        and len(sheet.header.cells) > 1
        and (path.suffix.lower() != ".txt" or sheet.header.line == 1)
    ):
        if _starts_at_an_answer(sheet):
            raise UnreadableError('no column names the players; give one the title "Name"').at(path)
        players = columns.of_player(sheet.header.cells)
        return [name for row in sheet.rows if (name := _joined(row, players))]
    start = sheet.header.line if sheet and len(sheet.header.cells) == 1 else 0
    lines = (line.strip(' \t,;"') for line in text.split("\n")[start:])
    return [line for line in lines if line and not line.startswith("#")]


def _is_roster_header(cells: list[str]) -> bool:
    """`Player 1` is a name, however like a title."""
    titles = [cells[index] for index in columns.of_player(cells)]
    if sum(map(bool, cells)) == 1:
        return any(re.fullmatch(columns.PLAYER, fold(title)) for title in titles)
    return bool(titles) and not re.search(r"\d", "".join(titles))


def _sheet(path: Path, titles: Mapping[str, str]) -> sheets.Sheet:
    def is_named(cells: list[str]) -> bool:
        folded = [fold(cell) for cell in cells if cell]
        return any(fold(title) in folded for title in titles.values())

    def is_header(cells: list[str]) -> bool:
        return sum(map(bool, cells)) > 1 and (is_named(cells) or bool(columns.of_player(cells)))

    sheet = sheets.find_sheet(_text(path), is_header)
    if sheet and (is_named(sheet.header.cells) or not _starts_at_an_answer(sheet)):
        return sheet
    raise UnreadableError(f"no row has titles for a player and a decklist; {_ADVICE}")


def _starts_at_an_answer(sheet: sheets.Sheet) -> bool:
    """Whether the row taken for titles is a player's, who would be lost with those above: answers say `name` too."""
    cells = sheet.header.cells
    below_titles = any(sum(map(bool, row.cells)) >= sum(map(bool, cells)) for row in sheet.above)
    return (below_titles and not columns.surely_of_player(cells)) or any(map(_holds_cards, cells))


def _holds_cards(cell: str) -> bool:
    """A title may mention `ydke://`, or show a few lines as an example."""
    lines = len(re.findall(rf"{_COUNTED_LINE}|^\d{{5,}}$", cell))
    return lines > _EXAMPLE_LINES or bool(re.search(r"(?i)ydke://[\w+/=]{16}", cell))


def _text(path: Path) -> str:
    """One player's stray byte must not make the whole sheet unreadable."""
    data = files.read_bytes(path, limits.DATA_FILE_BYTES)
    as_utf8 = data.decode(errors="replace")
    encoding = files.encoding_of(data)
    mostly_utf8 = encoding == "cp1252" and 2 * as_utf8.count("\ufffd") < len(
        re.findall(r"[^\x00-\x7f]", as_utf8)
    )
    return files.plain_lines(as_utf8 if mostly_utf8 else data.decode(encoding, "replace"))


def _detail_columns(header: sheets.Row, event: Event) -> dict[str, list[int]]:
    """The columns that stand in for a list's header lines."""
    patterns = {key: fold(key) for key in event.require} | {
        "name": columns.DECK_NAME,
        "player id": columns.PLAYER_ID,
    }
    details = {key: columns.titled(header.cells, pattern) for key, pattern in patterns.items()}
    title = event.columns.get("player")
    return details | {
        "player": columns.named(header, title) if title else columns.of_player(header.cells)
    }


def _joined(row: sheets.Row, indices: Sequence[int]) -> str:
    return clipped(
        " ".join(word for index in indices for word in row.cell(index).split()), _DETAIL_CHARS
    )


def _boxes(sheet: sheets.Sheet, deck_title: str | None, heading_reader: HeadingReader) -> _Boxes:
    titles = sheet.header.cells
    held = columns.of_zones(titles, heading_reader)
    lists = (
        columns.named(sheet.header, deck_title)
        if deck_title
        else columns.of_lists(sheet, apart_from=held)
    )
    held = {index: zones for index, zones in held.items() if index not in lists}
    return _Boxes(
        lists,
        zones={index: min(zones) for index, zones in held.items() if len(zones) == 1},
        mixed=[index for index, zones in held.items() if len(zones) > 1],
        doubtful=[
            index
            for index in columns.near_zones(titles, heading_reader)
            if index not in (*lists, *held)
        ],
    )


def _refuse_stray_cards(row: sheets.Row, header: sheets.Row, boxes: _Boxes) -> None:
    """Cards that no zone would get must not be passed over."""
    if any(row.cells[len(header.cells) :]):
        raise UnreadableError("the row has more cells than the sheet has columns")
    stray = [index for index in boxes.mixed if _is_answer(row.cell(index))]
    stray += [index for index in boxes.doubtful if re.search(_COUNTED_LINE, row.cell(index))]
    if stray:
        title = quoted(header.cells[stray[0]])
        raise UnreadableError(
            f"the column {title} seems to hold cards; give each zone a column that is named for it"
        )


def _list_in(row: sheets.Row, boxes: _Boxes) -> str:
    answers = list(dict.fromkeys(filter(None, map(row.cell, boxes.lists))))
    parts: dict[str, str] = {}
    for index, zone in boxes.zones.items():
        if _is_answer(cell := row.cell(index)):
            parts[zone] = f"{parts[zone]}\n{cell}" if zone in parts else cell
    whole = list(filter(columns.is_list, answers)) or ([] if len(parts) > 1 else answers[-1:])
    if len(whole) > 1:
        raise UnreadableError("the row has two different decklists")
    text = "".join(whole)
    if not text and not parts:
        raise UnreadableError("the row has no decklist")
    if not columns.is_list(text) and re.match(r"https?://", text):
        raise UnreadableError(
            "the row has a link, which is not followed; paste the list or its ydke:// URL"
        )
    if not columns.is_list(text) and re.fullmatch(r"[^\n{\[<][^\n ]* [^\n]*", text):
        raise UnreadableError(
            "the row has one line of text where a list should be; put each card on its own line"
        )
    if parts := {zone: cell for zone, cell in parts.items() if not _repeats(text, zone, cell)}:
        if re.search("(?i)ydke:|#main", "\n".join([text, *parts.values()])):
            if len(both := [*whole, *parts.values()]) == 1:
                return both[0]
            raise UnreadableError(
                "the row has both a list of ids and cards in another column; send one whole list"
            )
        return "\n".join([*whole, *(f"{zone.title()}\n{cell}" for zone, cell in parts.items())])
    return text


def _repeats(text: str, zone: str, cell: str) -> bool:
    """Whether a whole list has this very answer under that zone's heading already."""
    return bool(
        re.search(
            rf"{zone}(deck|board|card|cards|zone)?(\d+(cards)?)?{re.escape(fold(cell))}", fold(text)
        )
    )


def _is_answer(cell: str) -> bool:
    """A small number by itself says how many cards there are."""
    return not re.fullmatch(r"none|na|no|\d{0,2}", fold(cell))
