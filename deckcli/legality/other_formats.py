"""Where else a deck is legal, once it has failed in a format that was only a guess."""

from collections.abc import Callable
from contextlib import suppress
from itertools import islice

from deckcli.base.errors import DeckcliError
from deckcli.formats import CardPool
from deckcli.legality.deck_counts import DeckCounts
from deckcli.legality.format_checker import FormatChecker
from deckcli.model import Card, Format


class OtherFormats:
    """The formats of one game."""

    def __init__(
        self, layouts: list[CardPool], format_checker: Callable[[Format], FormatChecker]
    ) -> None:
        self._referee = format_checker
        self._barred: dict[CardPool, set[tuple[Card, int]]] = {
            card_pool: set() for card_pool in layouts
        }
        """The cards and copies that each format has refused so far. They settle most decks of a batch at a glance."""

    def allowing(self, deck_counts: DeckCounts, failed: Format) -> list[str]:
        allowing = []
        deck, cards = deck_counts.deck, set(deck_counts.copies.items())
        # Ids mean the same cards in every format, and under their own headings they stand in the same zones.
        same = deck.decklist.ids_only and not deck.notes and len(deck.decklist.headings) > 2
        for card_pool, barred in self._barred.items():
            if card_pool.format == failed or (same and not barred.isdisjoint(cards)):
                continue
            with suppress(
                DeckcliError
            ):  # a broken format is no reason to withhold the verdict in another
                if self._allows(
                    card_pool,
                    deck_counts
                    if same
                    else DeckCounts(card_pool.resolver.resolve(deck.source, deck.decklist)),
                ):
                    allowing.append(card_pool.format.id)
        return allowing

    def _allows(self, card_pool: CardPool, deck_counts: DeckCounts) -> bool:
        # The usual faults are found without wording them, and a card out of the pool without loading a list.
        faulty = list(islice(filter(card_pool.never_allows.__getitem__, deck_counts.copies), 1))
        faulty = faulty or list(
            deck_counts.beyond(self._referee(card_pool.format).format_on_date.allowed_copies)
        )
        self._barred[card_pool].update((card, deck_counts.copies[card]) for card in faulty)
        return bool(deck_counts.alternatives or not faulty) and self._referee(
            card_pool.format
        ).allows(deck_counts)
