"""Which columns of a sign-up sheet or a roster hold what.

A form's titles are questions, and may say anything. A column is given by its index. The patterns
for titles are matched against folded text, which has no case, spaces or punctuation.
"""

import re
from collections.abc import Collection, Iterator, Sequence

from deckcli.base.errors import UnreadableError
from deckcli.base.sheets import Sheet, SheetRow
from deckcli.base.words import did_you_mean, fold, quoted
from deckcli.decklists.headings import Heading, HeadingReader
from deckcli.events import cells
from deckcli.events.upload_links import uploads_in

PLAYER_TITLE = "(player|duelist|participant)s?(full)?(name)?|(your)?(full)?names?"
"""A whole title such as `Player`, `Duelist name` or `Your full name`."""
DECK_NAME_TITLE = r"deck\d?(name|title)|nameof(your|the)?deck"
SOMEONE_ELSES_TITLE = "parent|guardian|captain|emergency|judge|store|opponent|partner|teammate"

_FULL_NAME_TITLE = "fullname|(your|player|players|real)name|first(name)?and(last|sur|family)name"
"""A part of a question such as `What is your full name?`."""
_FIRST_NAME_TITLE = "(first|given)name"
_LAST_NAME_TITLE = "(last|family|sur)name"
_MAYBE_PLAYER_TITLE = "player|duelist|name"
_NOT_PLAYER_TITLE = "deck|id$|number|mail|team"
_DECKLIST_TITLE = "deck|list|ydk|cards"
_NOT_DECKLIST_TITLE = f"{DECK_NAME_TITLE}|decktype|comment|note|confirm|change|correction"
_UPLOAD_TITLE = "upload|attach|^(or|your)?file"
_OTHER_UPLOAD_TITLE = "pay|receipt|proof|consent|waiver|photo|picture|avatar|logo|idcard"
_ORDINALS = ("first", "second", "third", "fourth", "fifth")

# These are matched against a title in lower case, with its spaces and punctuation.
_FILLER_WORDS = r"\b(paste|enter|your|the|here|deck|decklist|list|cards?)\b"
"""The words around a zone's name in `Paste your Side Deck here`."""
_QUESTION_WORDS = (
    r"\b(which|what|what['’]s|is|are|will|do|does|be|you|us(e|es|ing)|play(s|ing)?|run(ning)?"
    r"|please|choose|chosen|select|pick(ed)?|name|of"
    r"|for|in|at|with|this|event|tournament|today)\b"
)
"""The other words of `Which Skill are you using?` and `Name of your Skill`."""
_BETWEEN_HEADINGS = r"[/,+&]|\b(?:and|or)\b"
_IN_BRACKETS = r"\(.*\)"
_DECK_NUMBER = r"(?:deck|list) ?(?:#|no\.? ?|number )?(\d\d?)\b(?![-–])|\b(\d)(?:st|nd|rd|th) deck"


def find_column(titles: Sequence[str], pattern: str) -> int | None:
    """The first column with the pattern somewhere in its title."""
    for column, title in enumerate(titles):
        if re.search(pattern, fold(title)):
            return column
    return None


def find_columns(titles: Sequence[str], pattern: str) -> list[int]:
    return [column for column, title in enumerate(titles) if re.search(pattern, fold(title))]


def column_titled(header: SheetRow, title: str) -> int:
    """The column that `event.toml` names by its title."""
    column = find_column(header.cells, f"^{fold(title)}$")
    if column is None:
        hint = did_you_mean(title, header.cells)
        raise UnreadableError(f"there is no column {quoted(title)}{hint}", header.line)
    return column


def player_columns(titles: Sequence[str]) -> list[int]:
    """The column of players' names, or those of their first and last names, or none."""
    sure_columns = _sure_player_columns(titles)
    if sure_columns:
        return sure_columns
    column = find_column(blank_titles(titles, _NOT_PLAYER_TITLE), _MAYBE_PLAYER_TITLE)
    if column is None:
        return []
    return [column]


def name_choices(titles: Sequence[str]) -> list[list[int]]:
    """`player_columns`, and then any others that surely hold the name too.

    Microsoft Forms has a `Name` of its own, which is empty unless the player has signed in. It
    adds a digit to a question with the same title.
    """
    choices = [player_columns(titles)]
    if not choices[0]:
        return []
    titles_left = [title.rstrip("0123456789") for title in titles]
    titles_left = blank_titles(titles_left, f"{SOMEONE_ELSES_TITLE}|^player$")
    while choices[-1]:
        for column in choices[-1]:
            titles_left[column] = ""
        choices.append(_sure_player_columns(titles_left))
    return choices[:-1]


def _sure_player_columns(titles: Sequence[str]) -> list[int]:
    """As `player_columns`, without the titles that only mention a player or a name."""
    titles = blank_titles(titles, _NOT_PLAYER_TITLE)
    for pattern in (f"^({PLAYER_TITLE})$", _FULL_NAME_TITLE):
        column = find_column(titles, pattern)
        if column is not None:
            return [column]

    first_name = find_column(titles, _FIRST_NAME_TITLE)
    last_name = find_column(titles, _LAST_NAME_TITLE)
    if first_name is None or last_name is None or first_name == last_name:
        return []
    return [first_name, last_name]


def blank_titles(titles: Sequence[str], pattern: str) -> list[str]:
    """Blanks the titles with the pattern in them, so that the others keep their indexes."""
    kept_titles = []
    for title in titles:
        if re.search(pattern, fold(title)):
            kept_titles.append("")
        else:
            kept_titles.append(title)
    return kept_titles


def header_is_an_answer(sheet: Sheet) -> bool:
    """Whether the row that was taken for the titles is really a player's.

    An answer can contain the word `name` too. That player would be lost, with all those above.
    """
    titles = sheet.header.cells
    if any(cells.is_surely_decklist(title) for title in titles):
        return True
    title_count = count_filled(titles)
    has_full_row_above = any(count_filled(row.cells) >= title_count for row in sheet.above)
    return has_full_row_above and not _sure_player_columns(titles)


def count_filled(row_cells: Sequence[str]) -> int:
    return sum(1 for cell in row_cells if cell)


def zones_by_column(titles: Sequence[str], heading_reader: HeadingReader) -> dict[int, set[str]]:
    """Some forms have a column for each zone, or for each type of card.

    A column may be for several zones. If the Main Deck is among them, it is for whole decklists,
    and is left out here.
    """
    headings_by_column = {}
    card_type_columns = []
    for column, title in enumerate(titles):
        headings = _headings_in(title, heading_reader) or _one_card_asked_for(title, heading_reader)
        if not headings:
            continue
        headings_by_column[column] = headings
        if not any(heading.starts_zone for heading in headings):
            card_type_columns.append(column)
    if len(card_type_columns) == 1:  # by itself, a title such as `Link` means something else
        del headings_by_column[card_type_columns[0]]

    column_zones = {}
    for column, headings in headings_by_column.items():
        zones = {heading.zone for heading in headings}
        if len(zones) == 1 or heading_reader.main_zone not in zones:
            column_zones[column] = zones
    return column_zones


def _headings_in(title: str, heading_reader: HeadingReader) -> list[Heading]:
    """The headings that a title such as `Spells & Traps` is made of; none if it says more."""
    title = re.sub(_IN_BRACKETS, "", title.lower())
    headings = []
    is_only_filler = True
    for part in re.split(_BETWEEN_HEADINGS, title):
        bare_part = re.sub(_FILLER_WORDS, "", part)
        heading = heading_reader.zone_named(bare_part) or heading_reader.zone_named(part)
        if not heading:
            return []
        headings.append(heading)
        if fold(bare_part):
            is_only_filler = False
    if is_only_filler:  # such as `Deck`, which asks for a whole decklist
        return []
    return headings


def _one_card_asked_for(title: str, heading_reader: HeadingReader) -> list[Heading]:
    """The zone of a question such as `Which Skill are you using?`, but not of `Skill level`."""
    headings = _headings_in(re.sub(_QUESTION_WORDS, "", title.lower()), heading_reader)
    return [heading for heading in headings if heading_reader.holds_one_card(heading.zone)]


def columns_mentioning_a_zone(titles: Sequence[str], heading_reader: HeadingReader) -> list[int]:
    """The columns whose titles name a zone, perhaps among other words."""
    columns = []
    for column, title in enumerate(titles):
        words = re.findall(r"\w+", re.sub(_FILLER_WORDS, "", title.lower()))
        if any(heading_reader.zone_named(word) for word in words):
            columns.append(column)
    return columns


def decklist_columns(sheet: Sheet, excluded: Collection[int]) -> list[int]:
    """The columns of whole decklists.

    One player's answer must not change how the other rows are read. So a column whose title does
    not ask for a decklist counts only if most of its cells hold one.
    """
    titled = []
    untitled = []
    for column, title in enumerate(sheet.header.cells):
        if column in excluded:
            continue
        if _asks_for_decklist(title):
            titled.append(column)
        else:
            untitled.append(column)

    titled_and_used = [column for column in titled if any(_hold_decklists(sheet, column))]
    if titled_and_used:
        return titled_and_used
    half = len(sheet.rows) / 2
    mostly_decklists = [column for column in untitled if _count_decklists(sheet, column) > half]
    if mostly_decklists:
        return mostly_decklists
    return titled[-1:]


def _asks_for_decklist(title: str) -> bool:
    folded = fold(title)
    if re.search(_NOT_DECKLIST_TITLE, folded):
        return False
    return bool(re.search(_DECKLIST_TITLE, folded)) or _asks_for_upload(title)


def _asks_for_upload(title: str) -> bool:
    folded = fold(title)
    return bool(re.search(_UPLOAD_TITLE, folded)) and not re.search(_OTHER_UPLOAD_TITLE, folded)


def _count_decklists(sheet: Sheet, column: int) -> int:
    return sum(_hold_decklists(sheet, column))


def _hold_decklists(sheet: Sheet, column: int) -> Iterator[bool]:
    """For each row, whether its cell holds a decklist or links to one."""
    takes_uploads = not re.search(_OTHER_UPLOAD_TITLE, fold(sheet.header.cell(column)))
    for row in sheet.rows:
        cell = row.cell(column)
        yield cells.looks_like_decklist(cell) or (takes_uploads and bool(uploads_in(cell)))


def has_decklists(sheet: Sheet) -> bool:
    """Whether any column has one, whatever its title."""
    return any(any(_hold_decklists(sheet, column)) for column in range(len(sheet.header.cells)))


def deck_number_in(title: str) -> str:
    """`2` for `Decklist 2` or `Your second deck`, or else nothing."""
    title = title.lower()
    match = re.search(_DECK_NUMBER, title)
    if match:
        return match[1] or match[2]
    for number, ordinal in enumerate(_ORDINALS, start=1):
        if f"{ordinal} deck" in title:
            return str(number)
    return ""
