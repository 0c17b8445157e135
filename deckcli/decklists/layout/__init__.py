"""What the layout of a typed decklist means, once its cards are known.

`labels` and `prose` find the lines that are no cards. The other steps each raise one kind of
doubt, and leave out the readings that the cards rule out, so that an ordinary decklist has none.
A tidy decklist of known cards never loads this package.
"""

from deckcli.decklists.identification import PoolForReading
from deckcli.decklists.layout import (
    blocks,
    counts,
    labels,
    numbering,
    prose,
    sections,
    several_decks,
    skipped_lines,
    zone_tags,
)
from deckcli.decklists.layout.page import TypedPage
from deckcli.decklists.skipping import without_skipped_lines
from deckcli.model import Deck, Doubt

_MOST_LINES = 1000
_MOST_UNKNOWN_LINES = 100
"""Each is compared with every card's name."""

_TOO_MANY_DIVIDERS = Doubt(
    lines=(),
    message=f"the decklist has over {_MOST_LINES:,} comments and headings, too many to tell apart",
    fix="delete most of them",
)


def with_doubt_of_several_decks(deck: Deck, card_pool: PoolForReading) -> Deck:
    """For a decklist of ids, whose layout says nothing else."""
    if len(deck.entries) > _MOST_LINES:
        return deck
    doubts = several_decks.doubts(TypedPage(deck, card_pool))
    return deck._replace(doubts=[*deck.doubts, *doubts])


def read_layout(whole_deck: Deck, card_pool: PoolForReading) -> Deck:
    """The deck without its titles and labels, and with its doubts."""
    deck = without_skipped_lines(whole_deck, card_pool)
    if sum(not entry.card.known for entry in deck.entries) > _MOST_UNKNOWN_LINES:
        return counts.with_no_unknown_count_trusted(deck)
    if len(deck.entries) > _MOST_LINES:  # too many for a deck, however they are laid out
        return deck
    if len(deck.decklist.dividers) > _MOST_LINES:
        return deck._replace(doubts=[*deck.doubts, _TOO_MANY_DIVIDERS])
    if deck.decklist.syntax != "text":
        return counts.with_unsure_counts_marked(deck, card_pool)

    found_labels = labels.find_labels(TypedPage(whole_deck, card_pool))
    deck = labels.without_labels(deck, found_labels)
    deck = prose.without_prose(TypedPage(deck, card_pool))
    deck = counts.with_unsure_counts_marked(deck, card_pool)
    deck = skipped_lines.with_counted_cards_kept(deck, whole_deck, card_pool)
    page = TypedPage(deck, card_pool, [label.divider for label in found_labels])

    section_doubts = sections.doubts(page)
    doubts = [
        *skipped_lines.doubts(page, whole_deck),
        *labels.doubts(found_labels),
        *counts.doubts(page),
        *numbering.doubts(page),
        *several_decks.doubts(page),
        *zone_tags.doubts(page),
        *section_doubts,
        *blocks.doubts(page, doubted_lines={doubt.lines[0] for doubt in section_doubts}),
    ]
    # A doubt says how its line is read, so a note on that line would only repeat it.
    doubted_lines = {tuple(doubt.lines) for doubt in doubts if not doubt.is_remote}
    notes = [note for note in deck.notes if tuple(note.lines) not in doubted_lines]
    doubts.extend(deck.doubts)
    doubts.sort(key=lambda doubt: min(doubt.lines, default=0))
    return deck._replace(notes=notes, doubts=doubts)
