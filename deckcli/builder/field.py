"""Finds the decks most like one, and sets the cards that they play beside its own."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from deckcli.model import Card, Deck

ALIKE = 0.5
"""The least likeness of a deck that counts as the same sort."""
_NEAR_THE_BEST = 0.8
"""If no deck is alike, those with this share of the best likeness stand in."""

Copies = Counter[tuple[str, Card]]
"""By zone and card."""


class FieldDeck(NamedTuple):
    source: str
    likeness: float
    copies: Copies


class CardInField(NamedTuple):
    name: str
    zone: str
    share: float
    """Of the decks compared, those that have it in this zone."""
    average: float
    """Its mean copies in those decks, or 0 if there are none."""
    usual: int
    """The commonest number of copies in those decks. A tie goes to the higher."""
    yours: int
    yours_elsewhere: Mapping[str, int]
    """The deck's copies in its other zones, by zone."""


def measured_against(deck: Deck, other: Deck) -> FieldDeck:
    """Likeness is the share of the larger deck that both have, without the Side Deck."""
    ours, theirs = deck.played_cards(), other.played_cards()
    shared = sum(copies for card, copies in (ours & theirs).items() if card.known)
    likeness = shared / max(ours.total(), theirs.total(), 1)
    return FieldDeck(other.source, likeness, _known_copies(other))


def most_alike(decks: Sequence[FieldDeck], count: int | None) -> list[FieldDeck]:
    """So many of the nearest; by default all that are alike. None shares nothing with the deck."""
    nearest_first = sorted(decks, key=lambda each: -each.likeness)
    nearest_first = [each for each in nearest_first if each.likeness]
    if count is not None or not nearest_first:
        return nearest_first[:count]
    best = nearest_first[0].likeness
    least = ALIKE if best >= ALIKE else best * _NEAR_THE_BEST
    return [each for each in nearest_first if each.likeness >= least]


def cards_in_field(deck: Deck, others: Sequence[FieldDeck]) -> list[CardInField]:
    """Every card of any of the decks, by zone, the most played first."""
    ours = _known_copies(deck)
    counts_by_card: dict[tuple[str, Card], list[int]] = {key: [] for key in ours}
    for other in others:
        for key, copies in other.copies.items():
            counts_by_card.setdefault(key, []).append(copies)

    cards = []
    for (zone, card), counts in counts_by_card.items():
        decks_by_copies = Counter(sorted(counts, reverse=True))
        cards.append(
            CardInField(
                name=card.name,
                zone=zone,
                share=len(counts) / len(others),
                average=sum(counts) / max(len(counts), 1),
                usual=max(decks_by_copies, key=decks_by_copies.__getitem__, default=0),
                yours=ours[zone, card],
                yours_elsewhere=_copies_elsewhere(ours, card, zone),
            )
        )
    zones = list(dict.fromkeys([*deck.game.zones, *(card.zone for card in cards)]))
    return sorted(cards, key=lambda card: (zones.index(card.zone), -card.share, card.name))


def _copies_elsewhere(ours: Copies, card: Card, zone: str) -> dict[str, int]:
    elsewhere = {}
    for (other_zone, other_card), copies in ours.items():
        if other_card == card and other_zone != zone:
            elsewhere[other_zone] = copies
    return elsewhere


def _known_copies(deck: Deck) -> Copies:
    copies: Copies = Counter()
    for entry in deck.entries:
        if entry.card.known and entry.count:
            copies[entry.zone, entry.card] += entry.count
    return copies
