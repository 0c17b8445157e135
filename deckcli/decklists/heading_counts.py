"""Compares headings such as `Monsters (20)` with the cards under them, and keeps them right."""

import re
from itertools import accumulate

from deckcli.base.words import pluralize
from deckcli.model import Deck, Finding, HeadingCount, reading_note


def miscount_notes(deck: Deck) -> list[Finding]:
    """A note for each heading that states a wrong size."""
    headings = deck.decklist.heading_counts
    if not headings:
        return []
    copies_above = _copies_above_each_line(deck)
    notes = []
    for heading in headings:
        sizes = _possible_sizes(heading, copies_above)
        if heading.stated_size not in sizes:
            size = min(sizes, key=lambda size: abs(size - heading.stated_size))
            stated = pluralize(heading.stated_size, "card")
            message = f"the heading says {stated}, and its lines hold {size}"
            notes.append(reading_note(message, heading.line))
    return notes


def with_heading_counts_updated(text: str, before: Deck, after: Deck) -> str:
    """The text of `after`, in which each size that was right before an edit is right again."""
    old_headings = [*before.decklist.heading_counts, *before.label_counts]
    new_headings = [*after.decklist.heading_counts, *after.label_counts]
    if len(old_headings) != len(new_headings):
        return text

    old_copies = _copies_above_each_line(before)
    new_copies = _copies_above_each_line(after)
    lines = text.split("\n")
    for old, new in zip(old_headings, new_headings, strict=True):
        old_sizes = _possible_sizes(old, old_copies)
        new_sizes = _possible_sizes(new, new_copies)
        if old.stated_size not in old_sizes or len(old_sizes) != len(new_sizes):
            continue
        size = new_sizes[old_sizes.index(old.stated_size)]
        stated_size = rf"(?<!\d){new.stated_size}(?!\d)"
        lines[new.line - 1] = re.sub(stated_size, str(size), lines[new.line - 1], count=1)
    return "\n".join(lines)


def _copies_above_each_line(deck: Deck) -> list[int]:
    """By index in `Decklist.card_lines`, and last for the end of the decklist."""
    copies_by_line = {line: entry.count for line, entry in deck.numbered_entries()}
    copies = [copies_by_line.get(line, 0) for line in deck.decklist.line_numbers]
    return [0, *accumulate(copies)]


def _possible_sizes(heading: HeadingCount, copies_above: list[int]) -> list[int]:
    """How many cards are really under a heading, for each place where its part may end."""
    ends = [heading.card_lines.stop, *heading.later_ends]
    return [copies_above[end] - copies_above[heading.card_lines.start] for end in ends]
