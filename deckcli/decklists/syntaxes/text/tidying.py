"""Tidies a text decklist: true spellings, one line for each card, and a steady order.

Comments stay, and no card is sorted past one. A title or a total lives on as a comment.
"""

import re
from dataclasses import replace
from typing import NamedTuple

from deckcli.decklists.contents import PoolForWriting, card_item, tidy_order
from deckcli.decklists.headings import Heading
from deckcli.decklists.readings import COMMENT_MARK, is_comment
from deckcli.decklists.syntaxes.text.line_parts import comment_after_card
from deckcli.decklists.syntaxes.text.recognition import acts_as_heading, possible_heading
from deckcli.decklists.syntaxes.text.writer import join_blocks, plain_line
from deckcli.model import Deck, Entry


class _TypedCard(NamedTuple):
    """An entry, with the line that it stands on."""

    entry: Entry
    line: str


_CardOrComment = _TypedCard | str


def tidied_text(text: str, deck: Deck, card_pool: PoolForWriting) -> str:
    sections = _Sections(deck, card_pool)
    sections.read(text)

    zones = [zone for zone in deck.game.zones if zone in sections.by_zone]
    zones.extend(zone for zone in sections.by_zone if zone not in deck.game.zones)
    blocks = [sections.top_comments]
    for zone in zones:
        block = _tidied_zone(sections.by_zone[zone], deck, card_pool)
        if len(zones) > 1 or not block:
            block.insert(0, deck.game.zone(zone).heading)
        blocks.append(block)
    return join_blocks(blocks)


def respelt_text(text: str, deck: Deck, card_pool: PoolForWriting) -> str:
    lines = text.split("\n")
    for number, entry in deck.numbered_entries():
        line = lines[number - 1].strip()
        if not card_pool.heading_reader.heading(line):
            lines[number - 1] = _tidied_line(_TypedCard(entry, line), card_pool)
    return "\n".join(lines)


class _Sections:
    """Divides a text into the comments at its top, and each zone's cards and comments."""

    def __init__(self, deck: Deck, card_pool: PoolForWriting) -> None:
        self.top_comments: list[str] = []
        self.by_zone: dict[str, list[_CardOrComment]] = {deck.game.main_zone: []}
        for zone in deck.decklist.headings:
            self.by_zone[zone] = []
        self._deck = deck
        self._heading_reader = card_pool.heading_reader
        self._undecided_zones = _zones_that_unknown_cards_may_belong_in(deck)
        self._zone = deck.game.main_zone
        self._is_at_top = True
        self._waiting_comments: list[str] = []
        """They go wherever the next card goes."""

    def read(self, text: str) -> None:
        entries_by_line = dict(self._deck.numbered_entries())
        for number, typed_line in enumerate(text.split("\n"), start=1):
            line = typed_line.strip()
            if number in entries_by_line:
                self._add_card(entries_by_line[number], line)
                continue
            heading = possible_heading(line, self._heading_reader, cards_have_counts=True)
            if heading and acts_as_heading(line, heading):
                self._add_heading(heading, line)
            elif line:
                self._add_comment(line)
            elif self.top_comments:
                self._is_at_top = False
        self._place_waiting_comments()

    def _add_card(self, entry: Entry, line: str) -> None:
        self._is_at_top = False
        self._zone = entry.zone
        # A heading for a zone that had none would rule that an unknown card does not belong there.
        if entry.sorted_into_zone and entry.zone in self._undecided_zones:
            self._zone = self._deck.game.main_zone
        self.by_zone.setdefault(self._zone, [])
        self._place_waiting_comments()
        self.by_zone[self._zone].append(_TypedCard(entry, line))

    def _add_heading(self, heading: Heading, line: str) -> None:
        """The heading itself goes. What it says of its cards stays, as a comment."""
        self._is_at_top = False
        self._place_waiting_comments()
        if heading.zone in self.by_zone:
            self._zone = heading.zone

        comment = _comment_after_heading(line)
        zone_has_comments = any(isinstance(row, str) for row in self.by_zone[self._zone])
        if heading.aside:
            self._waiting_comments.append(f"# {heading.aside}")
        elif not heading.starts_zone and zone_has_comments:
            # Without it, the comment above would seem to speak of these cards too.
            self._waiting_comments.append(f"# {line.removesuffix(comment)}")
        if comment:
            self._waiting_comments.append(comment.strip())

    def _add_comment(self, line: str) -> None:
        if not is_comment(line):
            line = f"# {line}"
        if self._is_at_top:
            self.top_comments.append(line)
        else:
            self._waiting_comments.append(line)

    def _place_waiting_comments(self) -> None:
        self.by_zone[self._zone].extend(self._waiting_comments)
        self._waiting_comments = []


def _zones_that_unknown_cards_may_belong_in(deck: Deck) -> set[str]:
    """Other than the zones that they stand in."""
    zones: set[str] = set()
    for entry in deck.entries:
        if not entry.may_be_no_card:
            zones.update(entry.possible_zones[1:])
    return zones


def _comment_after_heading(line: str) -> str:
    if is_comment(line):
        return ""
    comment = re.search(rf"{COMMENT_MARK}.*", line)
    return comment[0] if comment else ""


def _tidied_zone(rows: list[_CardOrComment], deck: Deck, card_pool: PoolForWriting) -> list[str]:
    """A line that may be no card stays in place like a comment: it may be some kind of heading."""
    lines: list[str] = []
    run: list[_TypedCard] = []
    for row in rows:
        if isinstance(row, _TypedCard) and not row.entry.may_be_no_card:
            run.append(row)
            continue
        lines.extend(_tidied_run(run, deck, card_pool))
        lines.append(row if isinstance(row, str) else row.line)
        run = []
    lines.extend(_tidied_run(run, deck, card_pool))
    return lines


def _tidied_run(cards: list[_TypedCard], deck: Deck, card_pool: PoolForWriting) -> list[str]:
    sort_key = tidy_order(deck.game)
    in_order = sorted(_added_up(cards), key=lambda card: sort_key(card.entry.card))
    return [_tidied_line(card, card_pool) for card in in_order]


def _added_up(cards: list[_TypedCard]) -> list[_TypedCard]:
    """Lines that differ only in their counts become one. Unknown cards stay apart."""
    totals: dict[object, _TypedCard] = {}
    for position, (entry, line) in enumerate(cards):
        key: object = position
        if entry.card.known:
            key = (entry.card, entry.tags, entry.printing, comment_after_card(line, entry))
        if key in totals:
            entry = replace(entry, count=entry.count + totals[key].entry.count)
        totals[key] = _TypedCard(entry, line)
    return list(totals.values())


def _tidied_line(card: _TypedCard, card_pool: PoolForWriting) -> str:
    """A line that names no one known card is left as it was typed, less any heading before it."""
    entry, line = card
    if entry.card.known and not entry.alternative:
        return plain_line(card_item(entry, card_pool)) + comment_after_card(line, entry)
    heading = card_pool.heading_reader.heading(line)
    if heading and heading.rest:
        return heading.rest
    return line
