"""The CSV that a sign-up form exports, with a `ydke://` URL or a pasted list in each row, and rosters."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from deckcli.base import files, limits, sheets
from deckcli.base.errors import UnreadableError
from deckcli.base.words import did_you_mean, fold, quoted
from deckcli.decklists import Dialect
from deckcli.decklists.submissions import of_text, refused
from deckcli.model import Submission

_PLAYER_TITLES = (
    r"(player|duelist|participant)s?(full)?(name)?",
    r"(your|full|yourfull)?name",
    r".*(player|duelist|name).*",
)
_NOT_PLAYER = re.compile("deck|first|last|given|family|surname|id$|number|mail|team")
_DECK_TITLE = re.compile("deck(?!name|title|type)|list|ydk|cards")
_LEAST_LIST_LINES = 4


def in_sheet(path: Path, name: str, titles: Mapping[str, str]) -> Iterator[Submission]:
    try:
        sheet = sheets.find_sheet(_text(path), lambda cells: _is_header(cells, titles))
        if not sheet:
            raise UnreadableError(
                "no row has titles for a player and a decklist; name them under [columns] in event.toml"
            )
        players, decks = _player_columns(sheet.header, titles.get("player")), _deck_columns(sheet, titles.get("deck"))
    except UnreadableError as error:
        raise error.at(name) from None
    keys = [" ".join(title.lower().split()).rstrip(":?* ") for title in sheet.header.cells]
    for number, row in enumerate(sheet.rows, 1):
        headers = {
            key: cell for index, (key, cell) in enumerate(zip(keys, row.cells, strict=False)) if index not in decks
        }
        headers |= {"name": headers.get("deck name", ""), "player": " ".join(" ".join(map(row.cell, players)).split())}
        found = _submission(f"{name}#{number}", sheet.header, row, decks)
        yield found._replace(headers={key: value for key, value in headers.items() if value}, within=(name, row.line))


def read_roster(path: Path) -> list[str]:
    """The names in a file with one to a line, or in a sheet's column of players."""
    text = files.read_text(path)
    try:
        sheet = sheets.find_sheet(text, lambda cells: len(cells) > 1 and bool(_guessed_player_columns(cells)))
    except UnreadableError as error:
        raise error.at(path) from None
    if sheet and (path.suffix.lower() != ".txt" or sheet.header.line == 1):
        columns = _guessed_player_columns(sheet.header.cells)
        return list(filter(None, (" ".join(map(row.cell, columns)).strip() for row in sheet.rows)))
    names = [line.strip().strip('"') for line in text.split("\n") if line.strip(" \t,;") and not line.startswith("#")]
    return names[1:] if names and any(re.fullmatch(title, fold(names[0])) for title in _PLAYER_TITLES[:2]) else names


def _text(path: Path) -> str:
    """One player's stray byte must not make the whole sheet unreadable."""
    data = files.read_bytes(path, limits.DATA_FILE_BYTES)
    as_utf8 = data.decode(errors="replace")
    encoding = files.encoding_of(data)
    mostly_utf8 = encoding == "cp1252" and 2 * as_utf8.count("\ufffd") < len(re.findall(r"[^\x00-\x7f]", as_utf8))
    return files.plain_lines(as_utf8 if mostly_utf8 else data.decode(encoding, "replace"))


def _is_header(cells: list[str], titles: Mapping[str, str]) -> bool:
    folded = [fold(cell) for cell in cells if cell]
    named = any(fold(title) in folded for title in titles.values())
    return len(folded) > 1 and (named or bool(_guessed_player_columns(cells)))


def _named_column(header: sheets.Row, title: str) -> int:
    for index, cell in enumerate(header.cells):
        if fold(cell) == fold(title):
            return index
    raise UnreadableError(f"there is no column {quoted(title)}{did_you_mean(title, header.cells)}", header.line)


def _player_columns(header: sheets.Row, title: str | None) -> list[int]:
    if columns := [_named_column(header, title)] if title else _guessed_player_columns(header.cells):
        return columns
    raise UnreadableError("no column names the player; say which does under [columns] in event.toml", header.line)


def _guessed_player_columns(cells: list[str]) -> list[int]:
    titles = [fold(cell) for cell in cells]
    parts = [
        i for part in ("(first|given)name", "(last|family|sur)name") for i, t in enumerate(titles) if re.search(part, t)
    ]
    for pattern in _PLAYER_TITLES:
        whole = [i for i, title in enumerate(titles) if re.fullmatch(pattern, title) and not _NOT_PLAYER.search(title)]
        if whole and (pattern != _PLAYER_TITLES[-1] or len(parts) != 2):
            return whole[:1]
    return parts if len(parts) == 2 else []


def _deck_columns(sheet: sheets.Sheet, title: str | None) -> list[int]:
    """By content: a form's titles may say anything. One player's long comment does not make a column of lists."""
    if title:
        return [_named_column(sheet.header, title)]

    def holds_lists(index: int, title: str) -> bool:
        cells = [row.cell(index) for row in sheet.rows if row.cell(index)]
        lists = sum("ydke:" in cell or cell.count("\n") >= _LEAST_LIST_LINES - 1 for cell in cells)
        return lists > 0 if _DECK_TITLE.search(fold(title)) else lists > len(sheet.rows) / 2

    zones = _zone_columns(sheet.header)
    columns = [index for index, title in enumerate(sheet.header.cells) if holds_lists(index, title)]
    columns = list(zones) if len(set(zones.values())) > 1 else columns
    columns = (
        columns or [index for index, title in enumerate(sheet.header.cells) if _DECK_TITLE.search(fold(title))][-1:]
    )
    if not columns:
        raise UnreadableError(
            "no column holds decklists; say which does under [columns] in event.toml", sheet.header.line
        )
    return columns


def _zone_columns(header: sheets.Row) -> dict[int, str]:
    """Some forms ask for each zone in a box of its own."""
    dialect = Dialect()
    zones = {index: "skill" if fold(t) in ("skill", "skillcard") else None for index, t in enumerate(header.cells)}
    zones |= {index: heading.zone for index, title in enumerate(header.cells) if (heading := dialect.zone_named(title))}
    return {index: zone for index, zone in zones.items() if zone}


def _submission(source: str, header: sheets.Row, row: sheets.Row, decks: list[int]) -> Submission:
    cells = {index: row.cell(index) for index in decks if row.cell(index)}
    if any(row.cells[len(header.cells) :]):
        return refused(source, "the row has more cells than the sheet has columns")
    if not cells:
        return refused(source, "the row has no decklist")
    if len(set(cells.values())) == 1:
        return of_text(source, next(iter(cells.values())))
    zones = _zone_columns(header)
    if cells.keys() <= zones.keys():
        return of_text(source, "\n".join(f"{zones[index].title()}\n{cell}" for index, cell in cells.items()))
    return refused(source, "the row has two different decklists")
