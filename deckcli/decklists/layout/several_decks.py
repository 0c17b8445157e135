"""A file with far too many cards for one deck may hold several, one below the other."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from deckcli.cards.query.kinds import kind_sorter
from deckcli.decklists.layout.blocks import usual_step
from deckcli.decklists.layout.page import CardRow, TypedPage, size_of
from deckcli.model import Doubt, OtherReading

_MOST_DECKS = 8


def doubts(page: TypedPage) -> Iterator[Doubt]:
    if not page.main_zone.min or not page.is_nearly_a_main_deck(size_of(page.rows) // 2):
        return
    decks = _DeckFinder(page).decks()
    if len(decks) > 1:
        yield Doubt(
            lines=[decks[1][0].line],
            message=(
                f"the file is read as one deck, but it seems to hold {len(decks)} or more, "
                "and the second starts here"
            ),
            fix="put each deck in a file of its own",
            other_readings=[_only(rows, page) for rows in decks],
        )


def _only(rows: Sequence[CardRow], page: TypedPage) -> OtherReading:
    """The reading on which these rows are the whole decklist."""
    kept_lines = {row.line for row in rows}
    counts = {row.line: 0 for row in page.rows if row.line not in kept_lines}
    if rows[0] == page.rows[0]:
        return OtherReading(counts=counts)
    return OtherReading(counts=counts, zones=page.own_zones(_opening_rows(rows)))


def _opening_rows(rows: Sequence[CardRow]) -> Sequence[CardRow]:
    """Those above a deck's first change of zone. They may be under the last deck's `Side`."""
    for index, row in enumerate(rows):
        if row.entry.zone != rows[0].entry.zone:
            return rows[:index]
    return rows


class _DeckFinder:
    def __init__(self, page: TypedPage) -> None:
        self._page = page
        self._usual_step = usual_step(page.rows)

    def decks(self) -> list[Sequence[CardRow]]:
        return self._decks_under_headings() or self._decks_under_gaps()

    def _decks_under_headings(self) -> list[Sequence[CardRow]]:
        """`Main` again starts a deck, even one that is some cards short."""
        page = self._page
        starts = [0]
        for index, (above, row) in enumerate(pairwise(page.rows), start=1):
            if any(map(self._is_main_heading, range(above.line + 1, row.line))):
                starts.append(index)
        decks: list[Sequence[CardRow]] = [
            page.rows[start:end] for start, end in pairwise([*starts, len(page.rows)])
        ]
        fits_in_one = page.main_size(page.rows) <= (page.main_zone.max or 0)
        are_whole = all(page.is_nearly_a_main_deck(page.main_size(rows)) for rows in decks)
        if len(decks) > 1 and are_whole and not fits_in_one:
            return decks[:_MOST_DECKS]
        return []

    def _is_main_heading(self, line: int) -> bool:
        text = self._page.text_of(line)
        heading = self._page.card_pool.heading_reader.heading(text) if text else None
        if not heading:
            return False
        return heading.starts_zone and heading.zone == self._page.main_zone.id

    def _decks_under_gaps(self) -> list[Sequence[CardRow]]:
        """The last deck, and all that is above it."""
        page = self._page
        if page.deck.decklist.ids_only or page.main_zone.max is None:
            return []
        for start in reversed(range(1, len(page.rows))):
            if not self._may_start_deck(page.rows[start - 1], page.rows[start]):
                continue
            above = page.rows[:start]
            below = page.rows[start:]
            main_below = self._main_rows(below)
            if size_of(main_below) >= page.main_zone.min:
                return [above, below] if self._is_another_deck(above, main_below) else []
        return []

    def _may_start_deck(self, above: CardRow, row: CardRow) -> bool:
        is_set_apart = row.line - above.line > self._usual_step or not above.entry.card.known
        return is_set_apart and row.entry.zone in (above.entry.zone, self._page.main_zone.id)

    def _main_rows(self, rows: Sequence[CardRow]) -> list[CardRow]:
        main_zone = self._page.main_zone.id
        zones = self._page.own_zones(_opening_rows(rows))
        return [row for row in rows if zones.get(row.line, row.entry.zone) == main_zone]

    def _is_another_deck(self, above: Sequence[CardRow], main_below: Sequence[CardRow]) -> bool:
        """40 monsters above 40 Spells are one deck that is too large."""
        page = self._page
        size_above = page.main_size(above)
        fits_in_one = size_above + size_of(main_below) <= (page.main_zone.max or 0)
        if size_above < page.main_zone.min or fits_in_one:
            return False
        return not self._kinds(above).isdisjoint(self._kinds(main_below))

    def _kinds(self, rows: Sequence[CardRow]) -> set[str]:
        kind_of = kind_sorter(self._page.deck.game)
        return {kind_of(row.entry.card) for row in rows if row.entry.card.known}
