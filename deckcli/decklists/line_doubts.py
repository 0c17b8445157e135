"""Doubts about a single line that names a card, and may say more than is read."""

from collections.abc import Iterator

from deckcli.base.words import copies_text
from deckcli.model import Deck, Doubt, OtherReading


def with_line_doubts(deck: Deck) -> Deck:
    """A doubt says how its lines are read, so it takes the place of their notes."""
    doubts = list(_counts_in_comments(deck))
    if not doubts:
        return deck
    doubted_lines = [list(doubt.lines) for doubt in doubts]
    notes = [note for note in deck.notes if list(note.lines) not in doubted_lines]
    return deck._replace(notes=notes, doubts=[*deck.doubts, *doubts])


def _counts_in_comments(deck: Deck) -> Iterator[Doubt]:
    counts = {}
    for line, entry in deck.numbered_entries():
        if entry.count_in_comment is not None:
            counts[line] = entry.count_in_comment
    if counts:
        first_count = next(iter(counts.values()))
        yield Doubt(
            lines=list(counts),
            message=f"the number is read as a comment, but it may mean {copies_text(first_count)}",
            fix='write the count first, as in "3 Name"',
            other_readings=[OtherReading(counts=counts)],
        )
