"""Doubts about cards that only an empty line sets apart: they may be a zone with no heading.

Most empty lines only divide a Main Deck, so the sizes and the kinds of card must speak for it.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from deckcli.base.words import join_words, pluralize
from deckcli.cards.query.kinds import kind_sorter
from deckcli.decklists.layout import label_words
from deckcli.decklists.layout.page import CardRow, TypedPage, size_of
from deckcli.model import Divider, Doubt, OtherReading, Zone

_FEWEST_LINES_OF_A_RUN = 2


class _Block(NamedTuple):
    rows: list[CardRow]
    is_headed: bool
    """Whether a line above it says what it is."""
    starts_zone: bool = False


def doubts(page: TypedPage, doubted_lines: Collection[int]) -> Iterator[Doubt]:
    """A block under one of `doubted_lines` has its doubt already."""
    blocks = _blocks(page, doubted_lines)
    if page.unheaded_reserve:
        yield from _ReserveFinder(page, blocks, page.unheaded_reserve).doubts()
    yield from _doubts_of_overfull_zone(page, blocks)


def _blocks(page: TypedPage, doubted_lines: Collection[int]) -> list[_Block]:
    if not page.rows:
        return []
    step = usual_step(page.rows)
    blocks = [_Block([page.rows[0]], is_headed=True)]
    for above, row in pairwise(page.rows):
        between = [divider for divider in page.dividers if above.line < divider.line <= row.line]
        kinds = {divider.kind for divider in between}
        has_gap = "gap" in kinds and row.line - above.line > step
        if has_gap or not kinds.isdisjoint(("zone", "group", "label")):
            is_headed = any(_names_its_cards(divider, page) for divider in between)
            is_doubted = any(line in doubted_lines for line in range(above.line, row.line + 1))
            blocks.append(_Block([], is_headed or is_doubted, starts_zone="zone" in kinds))
        blocks[-1].rows.append(row)
    return blocks


def usual_step(rows: Sequence[CardRow]) -> int:
    """1, or 2 in a decklist with an empty line after every card."""
    steps = sorted(below.line - above.line for above, below in pairwise(rows))
    return steps[len(steps) // 4] if steps else 1


def _names_its_cards(divider: Divider, page: TypedPage) -> bool:
    if divider.kind != "comment":
        return divider.kind in ("zone", "group", "label")
    if label_words.is_worded_as_remark(divider.text):
        return False
    return label_words.meaning_of(divider.text, page.card_pool.heading_reader) == "group"


def _rows_of(blocks: Sequence[_Block]) -> list[CardRow]:
    rows = []
    for block in blocks:
        rows.extend(block.rows)
    return rows


def _doubt(
    page: TypedPage, rows: Sequence[CardRow], zone: Zone, zones: list[dict[int, str]]
) -> Doubt:
    """`rows` are the cards that may be `zone`, and `zones` are the other readings."""
    read_as = dict.fromkeys(page.deck.game.zone(row.entry.zone).name for row in rows)
    return Doubt(
        lines=[rows[0].line],
        message=(
            f"the block of {pluralize(size_of(rows), 'card')} that starts here has no heading, and "
            f"is read as part of the {join_words(list(read_as))}, but it may be the {zone.name}"
        ),
        fix=f'write "{zone.heading}" above it, or else join it to the cards of its zone',
        other_readings=[OtherReading(zones=zones_by_line) for zones_by_line in zones],
    )


def _doubts_of_overfull_zone(page: TypedPage, blocks: Sequence[_Block]) -> Iterator[Doubt]:
    """Below `Side` and its cards, a last block may be a zone that has no cards otherwise."""
    for start, block in enumerate(blocks):
        if block.is_headed or not page.is_out_of_place(block.rows):
            continue
        end = start + 1
        while end < len(blocks) and not blocks[end].starts_zone:
            end += 1
        rows = _rows_of(blocks[start:end])
        zones = page.own_zones(rows)
        if len(zones) == len(rows) and not any(page.zone_sizes[zone] for zone in zones.values()):
            yield _doubt(page, rows, page.deck.game.zone(zones[rows[0].line]), [zones])
            return


class _ReserveFinder:
    """Looks for a Side Deck among the last blocks."""

    def __init__(self, page: TypedPage, blocks: Sequence[_Block], reserve: Zone) -> None:
        self._page = page
        self._blocks = blocks
        self._reserve = reserve

    def doubts(self) -> Iterator[Doubt]:
        candidates = [*self._candidates_with_main_cards(), *self._candidates_after_full_zone()]
        if not candidates:
            candidates = list(self._candidates_after_sorted_cards())
        if candidates:
            zones = [self._page.zones_in_reserve(rows, self._reserve) for rows in candidates]
            yield _doubt(self._page, candidates[-1], self._reserve, zones)

    def _candidates_with_main_cards(self) -> Iterator[list[CardRow]]:
        """The last block with Main Deck cards, and then that with ever more of those above it."""
        blocks = list(self._blocks)
        while blocks and not self._has_main_cards(blocks[-1]):
            blocks.pop()
        for start in reversed(range(1, len(blocks))):
            rows = _rows_of(blocks[start:])
            if not self._has_main_cards(blocks[start]) or not self._page.could_fill_reserve(rows):
                return
            if not blocks[start].is_headed and self._may_be_reserve(blocks[:start], blocks[start:]):
                yield rows
            if blocks[start].starts_zone:
                return

    def _candidates_after_full_zone(self) -> Iterator[list[CardRow]]:
        """A Side Deck may hold only Extra Deck cards, after an Extra Deck that is full."""
        if not self._blocks or self._blocks[-1].is_headed or self._has_main_cards(self._blocks[-1]):
            return
        rows = self._blocks[-1].rows
        zone = self._page.card_pool.zones.get(rows[0].entry.zone)
        if zone and self._page.zone_sizes[zone.id] - size_of(rows) == zone.max:
            yield rows

    def _candidates_after_sorted_cards(self) -> Iterator[list[CardRow]]:
        """Even with no gaps, a run of Extra Deck cards may show where the Main Deck ends."""
        page = self._page
        rows = self._blocks[-1].rows if self._blocks else []
        for start in range(_FEWEST_LINES_OF_A_RUN, len(rows)):
            run = rows[start - _FEWEST_LINES_OF_A_RUN : start]
            ends_run = all(row.entry.sorted_into_zone for row in run)
            if ends_run and not rows[start].entry.sorted_into_zone:
                below = rows[start:]
                has_the_size = page.could_fill_reserve(below) and page.is_usual_reserve_size(
                    size_of(below)
                )
                if has_the_size and page.is_likelier_without(page.main_size(below)):
                    yield below
                return

    def _may_be_reserve(self, above: Sequence[_Block], below: Sequence[_Block]) -> bool:
        page = self._page
        rows = _rows_of(below)
        size_in_main = page.main_size(rows)
        if page.is_out_of_place(rows) and not size_in_main:  # as under the heading `Extra`
            return True
        stated_sizes = self._sizes_beyond_headings(rows)
        if size_of(rows) in stated_sizes:
            return True

        if self._is_other_zone(above[-1]):
            is_whole_above = page.is_nearly_a_main_deck(page.main_size(_rows_of(above)))
            has_new_kinds = self._kinds(below).isdisjoint(self._kinds(above))
            return page.is_likelier_without(size_in_main) or (is_whole_above and not has_new_kinds)
        if 0 in stated_sizes or not page.is_likelier_without(size_in_main):
            return False
        main_above = [block for block in above if self._has_main_cards(block)]
        return self._looks_like_reserve(main_above, below)

    def _looks_like_reserve(self, above: Sequence[_Block], below: Sequence[_Block]) -> bool:
        """The more blocks a Main Deck is divided into, the less one more of them says."""
        page = self._page
        size = size_of(_rows_of(below))
        is_full = size == self._reserve.max
        is_sorted_above = all(len(self._kinds([block])) == 1 for block in above)
        has_new_kinds = self._kinds(below).isdisjoint(self._kinds(above))
        stands_out = len(above) == 1 or (is_sorted_above and len(self._kinds(below)) > 1)

        if len(below) > 1:
            return is_full and stands_out and not has_new_kinds
        if len(above) > 1 and has_new_kinds:  # the Traps, after the monsters and the Spells
            return is_full
        if self._reserve.max is not None and size > self._reserve.max:
            return stands_out and page.zone_sizes[page.main_zone.id] != page.main_zone.max
        return stands_out or page.is_usual_reserve_size(size)

    def _sizes_beyond_headings(self, rows: Sequence[CardRow]) -> set[int]:
        """For each heading over these cards that states a size: how many more it has under it."""
        deck = self._page.deck
        sizes = set()
        for heading in (*deck.decklist.heading_counts, *deck.label_counts):
            lines = {deck.decklist.line_numbers[index] for index in heading.card_lines}
            if rows[0].line in lines:
                true_size = size_of(row for row in self._page.rows if row.line in lines)
                sizes.add(true_size - heading.stated_size)
        return sizes

    def _has_main_cards(self, block: _Block) -> bool:
        return any(self._page.own_zone(row) == self._page.main_zone.id for row in block.rows)

    def _is_other_zone(self, block: _Block) -> bool:
        """Whether a block is an Extra Deck. A Skill may stand anywhere, and says nothing."""
        zone = self._page.deck.game.zone(self._page.own_zone(block.rows[0]))
        return not self._has_main_cards(block) and not zone.holds_one_card

    def _kinds(self, blocks: Sequence[_Block]) -> set[str]:
        kind_of = kind_sorter(self._page.deck.game)
        return {kind_of(row.entry.card) for row in _rows_of(blocks) if row.entry.card.known}
