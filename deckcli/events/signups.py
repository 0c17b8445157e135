"""The sheet that a sign-up form exports. A row has a pasted decklist, a URL or an upload."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from deckcli.base.errors import UnreadableError
from deckcli.base.sheets import Sheet, SheetRow
from deckcli.base.words import fold, quoted
from deckcli.decklists.headings import HeadingReader
from deckcli.decklists.submissions import from_text, unreadable
from deckcli.events import columns, sheet_files
from deckcli.events.answers import Answer, RowList
from deckcli.events.detail_columns import DetailColumns
from deckcli.events.event import Event
from deckcli.events.signup_rows import CardColumns, DeckInRow, decks_in_row, has_no_deck
from deckcli.events.stray_lists import doubts_of_unread_cells, unread_cells
from deckcli.events.timestamps import SentTime, read_times
from deckcli.model import Container, Submission

_ADVICE = "name the player and deck columns under [columns] in event.toml"


class _AnsweredRow(NamedTuple):
    row: SheetRow
    headers: Mapping[str, str]
    answer: Answer


class _SignupTable:
    def __init__(self, sheet: Sheet, event: Event, heading_reader: HeadingReader) -> None:
        """Raises `UnreadableError` if the table is not a form's answers."""
        header = sheet.header
        titles = event.column_titles
        if not _has_given_title(header.cells, titles) and columns.header_is_an_answer(sheet):
            raise _no_titles_error()
        self.sheet = sheet
        self._event = event
        self._details = DetailColumns(header, titles, event.required_details)
        self._cards = _card_columns(sheet, event, heading_reader)
        if not self._details.name_choices:
            raise UnreadableError(f"no column names the player; {_ADVICE}", header.line)
        if not self._cards.whole_decklist and not self._cards.one_zone:
            raise UnreadableError(f"no column holds decklists; {_ADVICE}", header.line)

    def lists(self, sheet_source: str, rows_before: int, has_lines: bool) -> Iterator[RowList]:
        if self._event.deadline and not self._details.time_columns:
            raise UnreadableError(
                "the event has a deadline, but no column says when each row was sent; "
                "name it as columns.time in event.toml",
                self.sheet.header.line,
            )
        for row, headers, answer in self._answers(sheet_source, rows_before):
            container = Container(sheet_source, row.line if has_lines else 0)
            sent = answer.time.moment if answer.time else None
            decks = decks_in_row(row, self.sheet.header, self._cards, self._event.decks_per_player)
            for index, deck in enumerate(decks):
                source = f"{answer.source}/{index + 1}" if len(decks) > 1 else answer.source
                submission = _submission(source, deck)._replace(
                    headers={**headers, **deck.headers}, container=container, sent=sent
                )
                yield RowList(submission, answer, deck.upload)

    def _answers(self, sheet_source: str, rows_before: int) -> Iterator[_AnsweredRow]:
        header = self.sheet.header
        written_times = [self._details.time_in(row) for row in self.sheet.rows]
        times = read_times(written_times, self._event.date_order)
        is_in_order = _is_in_order(times)
        for index, row in enumerate(self.sheet.rows):
            if row.cells == header.cells:  # where two exports were joined
                continue
            number = rows_before + index + 1
            lacks_its_time = bool(self._details.time_columns) and not times[index]
            names = self._details.names_in(row)
            headers = self._details.headers_in(row, names)
            email, player_id = headers.get("email", ""), headers.get("player id", "")
            details = [written_times[index], email, player_id, *names]
            unread = unread_cells(row, header, self._cards, details)
            doubts = doubts_of_unread_cells(unread, row, self._cards)
            answer = Answer(
                source=f"{sheet_source}#{number}",
                table=f"{sheet_source}#{rows_before}",
                position=number if is_in_order and not lacks_its_time else None,
                names=names[::-1],
                time=times[index],
                written_time=written_times[index],
                doubts=doubts,
                is_empty=not doubts and has_no_deck(row, header, self._cards),
                unread_cells=unread,
            )
            yield _AnsweredRow(row, headers, answer)


def lists_in_sheet(
    path: Path, sheet_source: str, *, event: Event, heading_reader: HeadingReader
) -> Iterator[RowList]:
    """The rows are called `form.csv#1`, `form.csv#2` and so on, through all the worksheets."""
    has_lines = path.suffix.lower() in (".csv", ".tsv")
    rows_before = 0
    try:
        for table in _signup_tables(path, event, heading_reader):
            yield from table.lists(sheet_source, rows_before, has_lines)
            rows_before += len(table.sheet.rows)
    except UnreadableError as error:
        raise error.at(sheet_source) from None


def _signup_tables(path: Path, event: Event, heading_reader: HeadingReader) -> list[_SignupTable]:
    """A workbook may have other tables too, such as the standings."""

    def is_header(row_cells: list[str]) -> bool:
        if columns.count_filled(row_cells) < 2:
            return False
        has_given_title = _has_given_title(row_cells, event.column_titles)
        return has_given_title or bool(columns.player_columns(row_cells))

    tables = []
    errors = []
    for sheet in sheet_files.read_tables(path, is_header):
        try:
            tables.append(_SignupTable(sheet, event, heading_reader))
        except UnreadableError as error:
            if columns.has_decklists(sheet):
                raise
            errors.append(error)
    if not tables:
        raise errors[0] if errors else _no_titles_error()
    if len(tables) == 1:
        return tables
    used_tables = [table for table in tables if columns.has_decklists(table.sheet)]
    return used_tables or tables[:1]


def _has_given_title(row_cells: Sequence[str], given_titles: Mapping[str, str]) -> bool:
    """`given_titles` are those under [columns] in `event.toml`."""
    folded_cells = [fold(cell) for cell in row_cells if cell]
    return any(fold(title) in folded_cells for title in given_titles.values() if title)


def _no_titles_error() -> UnreadableError:
    return UnreadableError(f"no row has titles for a player and a decklist; {_ADVICE}")


def _is_in_order(times: Sequence[SentTime | None]) -> bool:
    """A sheet that was sorted in some other way no longer shows which row came later."""
    known_times = [time for time in times if time]
    return not any(later.is_before(earlier) for earlier, later in pairwise(known_times))


def _submission(source: str, deck: DeckInRow) -> Submission:
    if deck.upload is not None:
        file_name = deck.upload.rpartition("/")[2]
        upload = f"the upload {quoted(file_name)}" if file_name else "an upload"
        return unreadable(
            source,
            f"the row links to {upload}, and no file is surely that one; "
            "name the folder or zip of the uploads in `lists` in event.toml",
        )
    if deck.problem:
        return unreadable(source, deck.problem)
    return from_text(source, deck.text)


def _card_columns(sheet: Sheet, event: Event, heading_reader: HeadingReader) -> CardColumns:
    titles = sheet.header.cells
    zones_by_column = columns.zones_by_column(titles, heading_reader)
    deck_title = event.column_titles.get("deck")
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
        heading_reader=heading_reader,
    )
