"""Finds the cards of a deck that work together by name."""

from collections import Counter
from collections.abc import Collection

from deckcli.archetypes.yugioh.profiles import SeriesProfile, load_conventions, profile_card
from deckcli.base.memo import Memo
from deckcli.model import Card, Deck


class DeckEngine:
    """A series is at work if the deck plays two of its cards, and some card asks for it."""

    def __init__(self, deck: Deck) -> None:
        conventions = load_conventions()
        self._profiles: Memo[Card, SeriesProfile] = Memo(
            lambda card: profile_card(card, conventions)
        )
        sizes: Counter[str] = Counter()
        self._mentions: set[str] = set()
        for card in deck.played_cards():
            sizes.update(self._profiles[card].series)
            self._mentions.update(self._profiles[card].mentions)
        self.series = {name for name in sizes if sizes[name] > 1 and name in self._mentions}

    def series_of(self, card: Card) -> frozenset[str]:
        """Those at work that the card belongs to or asks for."""
        profile = self._profiles[card]
        return (profile.series | profile.mentions) & self.series

    def includes(self, card: Card) -> bool:
        return bool(self.series_of(card)) or card.name in self._mentions

    def is_in(self, card: Card, series: Collection[str]) -> bool:
        return not self._profiles[card].series.isdisjoint(series)

    def asks_for_other_cards(self, card: Card) -> bool:
        return bool(self._profiles[card].mentions) and not self.series_of(card)
