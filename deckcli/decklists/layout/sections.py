"""Doubts about a comment, a label or an unknown line that may be the heading of other cards.

The cards under it may then be the Side Deck, or back in their own zones, or not in the deck.
"""

from collections.abc import Sequence
from typing import NamedTuple

from deckcli.base.words import join_words, pluralize, quoted
from deckcli.decklists.layout import label_words
from deckcli.decklists.layout.label_words import Meaning
from deckcli.decklists.layout.mentions import find_mention, misspelt_card
from deckcli.decklists.layout.page import CardRow, TypedPage, size_of
from deckcli.decklists.syntaxes.text.recognition import leading_marks
from deckcli.model import MOST_USUAL_COPIES, Divider, Doubt, OtherReading

_FEWEST_GROUPS = 3
"""With so many headings of one style, a decklist is plainly divided into groups."""
_READ_AS = {"comment": "a comment", "label": "a label", "unknown": "an unknown card"}


class _Section(NamedTuple):
    heading: Divider
    meaning: Meaning
    rows: Sequence[CardRow]
    """Down to the next line of any kind that may be a heading."""
    all_rows: Sequence[CardRow]
    """With the groups under it: down to the next heading of a zone, or in its own style."""


def doubts(page: TypedPage) -> list[Doubt]:
    return _SectionReader(page).doubts()


class _SectionReader:
    def __init__(self, page: TypedPage) -> None:
        self._page = page
        self._heading_reader = page.card_pool.heading_reader
        self._zone_marks = {
            leading_marks(divider.text) for divider in page.dividers if divider.kind == "zone"
        }
        headings = [divider for divider in page.dividers if self._may_be_heading(divider)]
        self._headings = sorted([*headings, *self._unknown_lines()])

    def doubts(self) -> list[Doubt]:
        found = []
        for index, heading in enumerate(self._headings):
            if heading.kind in _READ_AS:
                doubt = self._doubt(self._section(heading, self._headings[index + 1 :]))
                if doubt:
                    found.append(doubt)
        return found

    # Which lines may be headings.

    def _may_be_heading(self, divider: Divider) -> bool:
        if divider.kind != "comment":
            return divider.kind in ("zone", "group", "label")
        if self._is_styled_as_heading(divider):
            return True
        if label_words.is_worded_as_remark(divider.text):
            return False
        if self._page.follows_a_gap(divider.line) or self._meaning(divider) == "reserve":
            return True
        return label_words.has_only_label_words(divider.text, self._heading_reader)

    def _is_styled_as_heading(self, comment: Divider) -> bool:
        """As in Markdown, or as the decklist's own headings are."""
        marks = leading_marks(comment.text)
        if marks.startswith("##"):
            return True
        is_capitalised = not comment.text.removeprefix(marks)[:1].islower()
        is_short = not label_words.is_worded_as_remark(comment.text)
        is_like_a_heading = is_capitalised and is_short and self._page.follows_a_gap(comment.line)
        return marks in self._zone_marks and is_like_a_heading

    def _unknown_lines(self) -> list[Divider]:
        """Those that stand out from the card lines, and have no card's name in them."""
        catalogue = self._page.card_pool.catalogue
        dividers = []
        for line, entry in self._page.rows:
            if not entry.has_unsure_count:
                continue
            text = self._page.text_of(line)
            stands_out = entry.may_be_no_card or entry.count > MOST_USUAL_COPIES
            if not stands_out and not self._page.follows_a_gap(line):
                continue
            if not misspelt_card(entry.written, catalogue) and not find_mention(text, catalogue):
                dividers.append(Divider(line, "unknown", text))
        return dividers

    def _meaning(self, heading: Divider) -> Meaning:
        return label_words.meaning_of(heading.text, self._heading_reader)

    def _section(self, heading: Divider, later: Sequence[Divider]) -> _Section:
        next_line = later[0].line if later else None
        end_line = None
        for other in later:
            if other.kind == "zone" or _has_same_style(other, heading):
                end_line = other.line
                break
        return _Section(
            heading=heading,
            meaning=self._meaning(heading),
            rows=self._page.rows_between(heading.line, next_line),
            all_rows=self._page.rows_between(heading.line, end_line),
        )

    # What the cards under one may be.

    def _doubt(self, section: _Section) -> Doubt | None:
        may_leave_deck = self._may_be_outside_deck(section)
        may_be_reserve = may_leave_deck or self._may_be_reserve(section)
        readings = []
        places = []
        for rows in (section.rows, section.all_rows):
            for place, reading in self._readings(rows, may_be_reserve, may_leave_deck).items():
                if reading not in readings:
                    readings.append(reading)
                    places.append(place)
        if not readings:
            return None

        heading = section.heading
        cards = pluralize(size_of(section.rows or section.all_rows), "card")
        message = (
            f"{quoted(heading.text)} is read as {_READ_AS[heading.kind]}, but it may be a heading "
            f"that puts the {cards} below it {join_words(list(dict.fromkeys(places)), 'or')}"
        )
        return Doubt([heading.line], message, self._fix(), readings)

    def _readings(
        self, rows: Sequence[CardRow], may_be_reserve: bool, may_leave_deck: bool
    ) -> dict[str, OtherReading]:
        """By the words for where the cards then are."""
        page = self._page
        readings = {}
        reserve = page.unheaded_reserve
        if rows and reserve and may_be_reserve and page.could_fill_reserve(rows):
            zones = page.zones_in_reserve(rows, reserve)
            readings[f"in the {reserve.name}"] = OtherReading(zones=zones)
        if may_be_reserve or not self._is_in_reserve(rows):
            zones = page.own_zones(rows)
            if zones and page.is_out_of_place(rows):
                readings["in another zone"] = OtherReading(zones=zones)
        if rows and may_leave_deck:
            readings["outside the deck"] = OtherReading(counts={row.line: 0 for row in rows})
        return readings

    def _is_in_reserve(self, rows: Sequence[CardRow]) -> bool:
        return any(self._page.deck.game.zone(row.entry.zone).is_reserve for row in rows)

    def _fix(self) -> str:
        reserve = self._page.unheaded_reserve
        fix = "delete this line if they belong where they are, or else "
        if reserve:
            fix += f'write "{reserve.heading}" in its place, or '
        return fix + "put # before each card that is not played"

    def _may_be_reserve(self, section: _Section) -> bool:
        return section.meaning == "reserve" or section.heading.kind == "unknown"

    def _may_be_outside_deck(self, section: _Section) -> bool:
        page = self._page
        heading = section.heading
        rows_above = page.rows_between(0, heading.line)
        if not rows_above:  # then it is likelier to be the deck's name
            is_lesser_part = 2 * size_of(section.all_rows) < size_of(page.rows)
            return section.meaning == "outside" and is_lesser_part
        if section.meaning == "group" and self._follows_full_zone(section, rows_above):
            return True
        if section.meaning != "unknown":
            return section.meaning == "outside"
        if heading.kind == "comment" and not self._is_styled_as_heading(heading):
            return False
        if heading.kind == "unknown" and page.follows_a_gap(heading.line):
            return True
        return self._may_end_deck(section, page.main_size(rows_above))

    def _follows_full_zone(self, section: _Section, rows_above: Sequence[CardRow]) -> bool:
        """`Combo:` below a full Side Deck may well head an explanation."""
        zone = self._page.card_pool.zones.get(rows_above[-1].entry.zone)
        if not zone or zone is self._page.main_zone or not self._page.is_out_of_place(section.rows):
            return False
        return size_of(row for row in rows_above if row.entry.zone == zone.id) == zone.max

    def _may_end_deck(self, section: _Section, main_size_above: int) -> bool:
        """For a heading in words that we do not know: whether the deck could be whole above it."""
        page = self._page
        size = page.main_size(section.rows or section.all_rows)
        if main_size_above >= page.main_zone.min:
            return True
        if self._is_one_of_groups(section.heading):
            return page.is_usual_reserve_size(size) and page.is_likelier_without(size)
        if section.heading.kind != "comment":
            return page.is_likelier_without(size)
        is_styled_as_zone = leading_marks(section.heading.text) in self._zone_marks
        return is_styled_as_zone or page.is_nearly_a_main_deck(main_size_above)

    def _is_one_of_groups(self, heading: Divider) -> bool:
        """Whether headings in this style divide the decklist from its first card on."""
        alike = [other for other in self._headings if _has_same_style(other, heading)]
        if alike[0].line > self._page.rows[0].line:
            return False
        has_known_group = any(self._meaning(other) == "group" for other in alike)
        return has_known_group or len(alike) >= _FEWEST_GROUPS


def _has_same_style(one: Divider, other: Divider) -> bool:
    return one.kind == other.kind and leading_marks(one.text) == leading_marks(other.text)
