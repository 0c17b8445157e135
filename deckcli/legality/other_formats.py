"""Where else a deck is legal, once it has failed in a format that was only a guess."""

from collections.abc import Callable, Sequence

from deckcli.base.errors import DeckcliError
from deckcli.formats import CardPool
from deckcli.legality.deck_counts import DeckCounts
from deckcli.legality.format_checker import FormatChecker
from deckcli.model import Card, Deck, Format

_ZONES_OF_A_YDK = 3


class OtherFormats:
    """The formats of one game."""

    def __init__(
        self, card_pools: Sequence[CardPool], format_checker: Callable[[Format], FormatChecker]
    ) -> None:
        self._format_checker = format_checker
        self._refused: dict[CardPool, set[tuple[Card, int]]] = {pool: set() for pool in card_pools}
        """Each card, with its copies, that a format has refused so far.

        Most decks of a batch hold one of these, and then need no check in that format.
        """

    def allowing(self, deck_counts: DeckCounts, failed_format: Format) -> list[str]:
        """The ids of the formats in which the deck is legal."""
        deck = deck_counts.deck
        reads_the_same = _reads_the_same_in_every_format(deck)
        cards_with_copies = set(deck_counts.copies.items())
        format_ids = []
        for card_pool, refused in self._refused.items():
            if reads_the_same and not refused.isdisjoint(cards_with_copies):
                continue
            if card_pool.format == failed_format:
                continue
            try:
                counts_there = deck_counts
                if not reads_the_same:
                    deck_there = card_pool.resolver.resolve(deck.source, deck.decklist)
                    counts_there = DeckCounts(deck_there)
                if self._allows(card_pool, counts_there):
                    format_ids.append(card_pool.format.id)
            except DeckcliError:
                continue  # a broken format is no reason to withhold the verdict in another
        return format_ids

    def _allows(self, card_pool: CardPool, deck_counts: DeckCounts) -> bool:
        refused_cards = self._refused_cards(card_pool, deck_counts)
        for card in refused_cards:
            self._refused[card_pool].add((card, deck_counts.copies[card]))
        if refused_cards and not deck_counts.ambiguous:
            return False
        return self._format_checker(card_pool.format).allows(deck_counts)

    def _refused_cards(self, card_pool: CardPool, deck_counts: DeckCounts) -> list[Card]:
        """The commonest faults, found without the cost of wording them."""
        for card in deck_counts.copies:
            if card_pool.is_certainly_out[card]:  # this needs no ban list to be loaded
                return [card]
        format_on_date = self._format_checker(card_pool.format).format_on_date
        return deck_counts.cards_over(format_on_date.allowed_copies)


def _reads_the_same_in_every_format(deck: Deck) -> bool:
    """An id means one card everywhere, and with a heading for each zone no card changes zone."""
    decklist = deck.decklist
    return decklist.ids_only and not deck.notes and len(decklist.headings) >= _ZONES_OF_A_YDK
