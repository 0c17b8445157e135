"""Finds the player's own headings, such as `Engine (24)` or `Hand traps:`, among the card lines."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from deckcli.base.words import quoted
from deckcli.decklists.layout import label_words
from deckcli.decklists.layout.mentions import find_mention, misspelt_card
from deckcli.decklists.layout.page import CardRow, TypedPage
from deckcli.decklists.readings import without_comment
from deckcli.decklists.syntaxes.text.line_parts import split_at_name
from deckcli.model import (
    MOST_USUAL_COPIES,
    Deck,
    Divider,
    Doubt,
    Entry,
    HeadingCount,
    OtherReading,
    reading_note,
)

_WORDS = r"(?P<words>[^\W\d_](?:(?:[^\W\d_]|[ /&'’+,.@:!-]){0,40}[^\W\d_])?)"
_LABEL_STYLES = (
    rf"[\W_]*(?P<size>\d{{1,3}})x?\W+{_WORDS}[\W_]*",  # `24 Engine`
    rf"[\W_]*{_WORDS}[\W_]+?x?(?P<size>\d{{1,3}})x?(?: cards?| total)?[\W_]*",  # `Engine (24)`
    rf"[\W_]*{_WORDS}[\W_]*[(\[（](?P<size>\d{{1,3}}) ?[^\W\d]+[\W_]*",  # `Engine (24 Karten)`
    rf"[\W_]*{_WORDS}(?P<size>)[\W_]*",  # `== Engine ==`
)
_OF_COPIES = r"(?i)\b(?:each|copy|copies|ofs?)\W*$"  # `3 of each:` gives the counts below it
_DECORATED = r"[^\w\s\"'].*[^\w\s\"']|.*:[\W_]*"  # `== Engine ==`, `Engine:`
_MOST_COPIES_BY_MISTAKE = 9
"""Up to this number, a card's name over as many cards may well mean copies of that card."""

_Style = tuple[str, str]
"""What stands before a line's name, and the first mark after it. Any number is 0."""


class Label(NamedTuple):
    divider: Divider
    entry: Entry
    """What the line is if it is a card after all."""
    size: HeadingCount | None = None
    is_sure: bool = True


class _Wording(NamedTuple):
    words: str
    size: int | None
    style: _Style


def find_labels(page: TypedPage) -> list[Label]:
    """`page` still has a row for every card line."""
    labels = _LabelFinder(page, list_has_labels=False).labels()
    if any(label.size and label.is_sure for label in labels):
        return _LabelFinder(page, list_has_labels=True).labels()
    return labels


def without_labels(deck: Deck, labels: Sequence[Label]) -> Deck:
    if not labels:
        return deck
    label_lines = {label.divider.line for label in labels}
    notes = [note for note in deck.notes if label_lines.isdisjoint(note.lines)]
    for label in labels:
        message = f"{quoted(label.divider.text)} is read as a label for the cards below it"
        notes.append(reading_note(message, label.divider.line))
    cards_only = deck.read_as(OtherReading(counts=dict.fromkeys(label_lines, 0)))
    sizes = [label.size for label in labels if label.size]
    return cards_only._replace(notes=notes, doubts=deck.doubts, label_counts=sizes)


def doubts(labels: Sequence[Label]) -> Iterator[Doubt]:
    """One doubt for all the labels that may be cards after all."""
    unsure = [label for label in labels if not label.is_sure]
    if not unsure:
        return
    added = {label.divider.line: _as_card(label.entry) for label in unsure}
    if unsure[0].entry.card.known:
        reason = "it may be copies of that card"
    else:
        reason = "its number is not that of the cards below it, so it may be an unknown card"
    yield Doubt(
        lines=list(added),
        message=f"{quoted(unsure[0].divider.text)} is read as a label, but {reason}",
        fix="correct the number, or start the line with #",
        other_readings=[OtherReading(added=added)],
    )


def _as_card(entry: Entry) -> Entry:
    """Beside a name that is not known, a number need not be the count."""
    return replace(entry, has_unsure_count=not entry.card.known)


class _LabelFinder:
    def __init__(self, page: TypedPage, list_has_labels: bool) -> None:
        self._page = page
        self._list_has_labels = list_has_labels
        self._heading_reader = page.card_pool.heading_reader
        self._labels: dict[int, Label] = {}
        """By the index of their row."""

    def labels(self) -> list[Label]:
        """From the bottom up, so that a label's sum leaves out the labels under it."""
        for index in reversed(range(len(self._page.rows))):
            label = self._label_at(index)
            if label:
                self._labels[index] = label
        return list(reversed(self._labels.values()))

    def _label_at(self, index: int) -> Label | None:
        line, entry = self._page.rows[index]
        names_a_card = entry.candidates or (entry.aside and not entry.card.known)
        if names_a_card or (entry.card.known and entry.count <= MOST_USUAL_COPIES):
            return None
        text = without_comment(self._page.text_of(line))
        wording = _wording_of(text)
        if not wording or re.search(_OF_COPIES, text) or not self._has_cards_below(index):
            return None

        label = Label(Divider(line, "label", text), entry)
        if wording.size is None:
            is_label = self._is_label_without_size(text, wording, entry)
            return label if is_label else None
        return self._label_with_size(label, index, wording, wording.size)

    def _is_label_without_size(self, text: str, wording: _Wording, entry: Entry) -> bool:
        is_decorated = re.fullmatch(_DECORATED, text) and wording.style not in self._card_styles
        if not is_decorated and not self._is_worded_as_label(wording):
            return False
        is_sketched_card = self._page.deck.entries.count(entry) > 1 and not entry.may_be_no_card
        return not is_sketched_card and not self._may_name_a_card(wording)

    def _label_with_size(
        self, label: Label, index: int, wording: _Wording, size: int
    ) -> Label | None:
        stands_out = wording.style not in self._card_styles
        is_too_many_for_a_card = size > MOST_USUAL_COPIES
        is_worded_as_label = self._is_worded_as_label(wording)
        ends = self._possible_ends(index)
        matching_ends = [end for end, total in ends.items() if total == size]
        end = min(ends, key=lambda end: abs(ends[end] - size))
        heading_count = HeadingCount(label.divider.line, size, range(index + 1, end))
        label = label._replace(size=heading_count, is_sure=bool(matching_ends))

        if label.entry.card.known:  # as `Dark Magician (12)` may be, over that card's engine
            if matching_ends and stands_out and self._card_styles:
                return label._replace(is_sure=size > _MOST_COPIES_BY_MISTAKE)
            return None
        if matching_ends:
            # A card of few copies is often followed by as many of another, so one sign is too few.
            signs = [stands_out, is_worded_as_label, self._list_has_labels]
            is_label = is_too_many_for_a_card or signs.count(True) > 1
        else:
            # `9 Starter` among `3 Sangan` is nine cards of a sketch.
            is_sketched_card = not stands_out and bool(wording.style[0])
            is_label = not is_sketched_card and (is_too_many_for_a_card or is_worded_as_label)
        if is_label and not self._may_name_a_card(wording):
            return label
        return None

    def _has_cards_below(self, index: int) -> bool:
        """Whether a known card is among the next two rows, in the same zone's part of the page."""
        rows = self._page.rows
        for below in range(index + 1, min(index + 3, len(rows))):
            if "zone" in self._dividers_above(below):
                return False
            if rows[below].entry.card.known or below in self._labels:
                return True
            if rows[below].entry.count > MOST_USUAL_COPIES:
                return False
        return False

    def _possible_ends(self, index: int) -> dict[int, int]:
        """The copies below a row, by the index of each row at which its group could end."""
        rows = self._page.rows
        totals = {}
        total = 0
        for below in range(index + 1, len(rows)):
            dividers = self._dividers_above(below)
            if total and (dividers or self._may_be_label(below)):
                totals[below] = total
            if "zone" in dividers:
                return totals or {below: total}
            if below not in self._labels and not rows[below].entry.may_be_no_card:
                total += rows[below].entry.count
        totals[len(rows)] = total
        return totals

    def _may_be_label(self, index: int) -> bool:
        entry = self._page.rows[index].entry
        return index in self._labels or entry.may_be_no_card

    def _dividers_above(self, index: int) -> set[str]:
        """The kinds of those between a row and the one before it."""
        return self._divider_kinds_by_row.get(index, set())

    @cached_property
    def _divider_kinds_by_row(self) -> dict[int, set[str]]:
        kinds: dict[int, set[str]] = {}
        rows = self._page.rows
        index = 0
        for divider in self._page.dividers:
            while index < len(rows) and rows[index].line < divider.line:
                index += 1
            kinds.setdefault(index, set()).add(divider.kind)
        return kinds

    @cached_property
    def _card_styles(self) -> set[_Style]:
        styles = set()
        for row in self._page.rows:
            if row.entry.card.known and row.entry.count <= MOST_USUAL_COPIES:
                styles.add(self._style_of_card(row))
        return styles

    def _style_of_card(self, row: CardRow) -> _Style:
        parts = split_at_name(without_comment(self._page.text_of(row.line)), row.entry)
        return _style(parts.before, parts.after)

    def _is_worded_as_label(self, wording: _Wording) -> bool:
        return label_words.is_worded_as_label(wording.words, self._heading_reader)

    def _may_name_a_card(self, wording: _Wording) -> bool:
        """A label's own words are none, though `Hand Traps` be near to some card's name."""
        if label_words.has_only_label_words(wording.words, self._heading_reader):
            return False
        catalogue = self._page.card_pool.catalogue
        if misspelt_card(wording.words, catalogue):
            return True
        is_many = (wording.size or 0) > MOST_USUAL_COPIES
        if is_many or self._is_worded_as_label(wording):  # as `Dark Magician engine` is
            return False
        return find_mention(wording.words, catalogue) is not None


def _wording_of(text: str) -> _Wording | None:
    for pattern in _LABEL_STYLES:
        match = re.fullmatch(pattern, text)
        if match:
            size = int(match["size"]) if match["size"] else None
            style = _style(text[: match.start("words")], text[match.end("words") :])
            return _Wording(words=match["words"], size=size, style=style)
    return None


def _style(before: str, after: str) -> _Style:
    return re.sub(r"\d+", "0", before).strip(), re.sub(r"\d", "0", after.strip()[:1])
