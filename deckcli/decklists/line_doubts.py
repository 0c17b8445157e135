"""Doubts about a single line that names a card, and may say more than is read."""

from collections.abc import Iterator

from deckcli.base.words import copies_text, quoted
from deckcli.model import Deck, Doubt, OtherReading

_OTHER_COUNTS = (0, 2, 3)


def with_line_doubts(deck: Deck) -> Deck:
    """A doubt says how its lines are read, so it takes the place of their notes."""
    doubts = [*_counts_in_comments(deck), *_remarks_in_place_of_counts(deck)]
    if not doubts:
        return deck
    doubted_lines = [list(doubt.lines) for doubt in doubts]
    notes = [note for note in deck.notes if list(note.lines) not in doubted_lines]
    return deck._replace(notes=notes, doubts=[*deck.doubts, *doubts])


def _remarks_in_place_of_counts(deck: Deck) -> Iterator[Doubt]:
    """Where other lines have counts, a line without one may give its own in a word."""
    if all(entry.count == 1 for entry in deck.entries):
        return
    asides = {
        line: entry.aside for line, entry in deck.numbered_entries() if entry.aside_may_be_count
    }
    if asides:
        first_aside = quoted(next(iter(asides.values())))
        counts = [dict.fromkeys(asides, count) for count in _OTHER_COUNTS]
        yield Doubt(
            lines=list(asides),
            message=f"this line is read as 1 copy, but {first_aside} may say how many there are",
            fix='write the count first, as in "1 Name"',
            other_readings=[OtherReading(counts=other) for other in counts],
        )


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
