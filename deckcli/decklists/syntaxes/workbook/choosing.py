"""Chooses the sheets of a workbook that make the deck. None is left out in silence."""

from collections.abc import Sequence
from itertools import chain, islice

from deckcli.base import limits
from deckcli.base.errors import UnreadableError
from deckcli.base.words import join_words, quoted
from deckcli.base.workbooks import Worksheet
from deckcli.decklists.headings import Heading, HeadingReader
from deckcli.decklists.readings import parse_card_line

_MOST_CELLS_SEARCHED = 1_000
_MOST_SHEETS_NAMED = 5
_FEWEST_ID_DIGITS = 6
"""A shorter number is more likely a count or a price, though some card has it for an id."""


def heading_of(worksheet: Worksheet, heading_reader: HeadingReader) -> Heading | None:
    """The heading that a sheet's name is, such as `Side Deck` or `Monsters`."""
    heading = heading_reader.heading(worksheet.name, cards_have_counts=True)
    if not heading or heading.rest:
        return None
    # Excel names the copy of a sheet `Main (2)`.
    return heading._replace(size=None)


def sheets_of_the_deck(
    worksheets: Sequence[Worksheet], heading_reader: HeadingReader
) -> list[Worksheet]:
    """Those that are named as zones, or else the only one that holds cards."""
    if len(worksheets) == 1:
        return list(worksheets)
    named = []
    others_with_cards = []
    for worksheet in worksheets:
        if heading_of(worksheet, heading_reader):
            named.append(worksheet)
        elif holds_cards(worksheet, heading_reader):
            others_with_cards.append(worksheet)

    if _make_whole_deck(named, heading_reader):
        chosen = named
    elif not named and len(others_with_cards) == 1:
        chosen = others_with_cards
    elif named and not others_with_cards:
        chosen = named
    else:
        # A hidden sheet beside a visible deck is a table to look cards up in.
        chosen = named + [sheet for sheet in others_with_cards if not sheet.is_hidden]
        if not chosen or (len(chosen) > 1 and chosen != named):
            raise _several_sheets_error(chosen or worksheets)
    _refuse_repeated_zone(chosen, heading_reader)
    return chosen


def holds_cards(worksheet: Worksheet, heading_reader: HeadingReader) -> bool:
    cells = filter(None, chain.from_iterable(row.cells for row in worksheet.rows))
    for cell in islice(cells, _MOST_CELLS_SEARCHED):
        if cell.isdecimal() and len(cell) < _FEWEST_ID_DIGITS:
            continue
        for reading in parse_card_line(cell[: limits.LINE_CHARS], None).readings:
            if heading_reader.find_cards(reading.name):
                return True
    return False


def _make_whole_deck(named: Sequence[Worksheet], heading_reader: HeadingReader) -> bool:
    """Whether each zone has its sheet, so that any other sheet is about something else."""
    if not heading_reader.game:
        return False
    headings = [heading_of(worksheet, heading_reader) for worksheet in named]
    zones = {heading.zone for heading in headings if heading and heading.starts_zone}
    needed = [zone.id for zone in heading_reader.game.zones.values() if not zone.holds_one_card]
    return zones.issuperset(needed)


def _refuse_repeated_zone(chosen: Sequence[Worksheet], heading_reader: HeadingReader) -> None:
    """`Main` and `Main (2)` are two versions of one deck, not its halves."""
    by_zone: dict[str, Worksheet] = {}
    for worksheet in chosen:
        heading = heading_of(worksheet, heading_reader)
        if heading and heading.starts_zone:
            if heading.zone in by_zone:
                raise _several_sheets_error([by_zone[heading.zone], worksheet])
            by_zone[heading.zone] = worksheet


def _several_sheets_error(worksheets: Sequence[Worksheet]) -> UnreadableError:
    names = join_words([quoted(sheet.name) for sheet in worksheets], most=_MOST_SHEETS_NAMED)
    return UnreadableError(
        f"the deck could be on any of the sheets {names}; keep only the deck's sheet, "
        'or name one for each zone, such as "Main" and "Side"'
    )
