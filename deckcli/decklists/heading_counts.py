"""Compares headings such as `Monsters (20)` with the cards under them, and keeps them right."""

import re

from deckcli.base.words import pluralize
from deckcli.model import Deck, Finding, reading_note


def miscount_notes(deck: Deck) -> list[Finding]:
    """A note for each heading that states a wrong size."""
    notes = []
    for heading, size in zip(deck.decklist.heading_counts, _true_sizes(deck), strict=True):
        if size != heading.stated_size:
            stated = pluralize(heading.stated_size, "card")
            message = f"the heading says {stated}, and its lines hold {size}"
            notes.append(reading_note(message, heading.line))
    return notes


def with_heading_counts_updated(text: str, before: Deck, after: Deck) -> str:
    """The text of `after`, in which each size that was right before an edit is right again."""
    old_headings = before.decklist.heading_counts
    new_headings = after.decklist.heading_counts
    if len(old_headings) != len(new_headings):
        return text

    old_sizes = _true_sizes(before)
    new_sizes = _true_sizes(after)
    lines = text.split("\n")
    for index, heading in enumerate(new_headings):
        if old_headings[index].stated_size != old_sizes[index]:
            continue
        stated_size = rf"(?<!\d){heading.stated_size}(?!\d)"
        line = lines[heading.line - 1]
        lines[heading.line - 1] = re.sub(stated_size, str(new_sizes[index]), line, count=1)
    return "\n".join(lines)


def _true_sizes(deck: Deck) -> list[int]:
    """For each heading that states a size, how many cards are really under it."""
    if not deck.decklist.heading_counts:
        return []
    copies_by_line = {line: entry.count for line, entry in deck.numbered_entries()}
    sizes = []
    for heading in deck.decklist.heading_counts:
        lines = [deck.decklist.line_numbers[index] for index in heading.card_lines]
        sizes.append(sum(copies_by_line.get(line, 0) for line in lines))
    return sizes
