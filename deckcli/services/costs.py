"""Gives the cost of a deck, or of what a collection lacks of it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from deckcli.base.words import join_words
from deckcli.builder import costs
from deckcli.cards.catalogue import Catalogue
from deckcli.formats.deck_reader import OpenedDeck
from deckcli.model import Card
from deckcli.services.owned import OwnedCards
from deckcli.services.workspace import Workspace


class DeckCost(NamedTuple):
    cards: Mapping[Card, int]
    """The copies to get, over all zones."""
    collection: str | None
    """The file whose cards are left out."""
    prices: Sequence[costs.Price]
    crafting: costs.Crafting | None
    notes: Sequence[str]


def deck_cost(workspace: Workspace, opened: OpenedDeck, owned: str | None = None) -> DeckCost:
    cards = opened.deck.all_cards()
    notes = []
    if owned is not None:
        owned_cards = OwnedCards(workspace, owned, opened.format)
        cards = cards - owned_cards.collection_in(opened.format).copies
        notes.extend(owned_cards.notes_on_reading(opened.format))

    price_fields = [field for field in opened.deck.game.fields.values() if field.currency]
    prices = [costs.total_price(cards, field) for field in price_fields]
    catalogue = workspace.catalogues[opened.deck.game.id]
    notes.extend(_price_notes(prices, catalogue))

    crafting = costs.crafting_cost(cards, opened.format)
    if crafting and crafting.unknown:
        notes.append(_rarity_note(cards, crafting, catalogue))
    return DeckCost(cards=cards, collection=owned, prices=prices, crafting=crafting, notes=notes)


def _price_notes(prices: Sequence[costs.Price], catalogue: Catalogue) -> list[str]:
    if prices and all(price.cents is None for price in prices):
        if _sync_would_fetch(prices[0].field.name, catalogue):
            return ["no price is known for these cards; `deckcli db sync` fetches prices"]
        return [f"no price is known for {join_words(list(prices[0].unpriced))}"]
    notes = []
    for price in prices:
        currency = price.field.currency
        if price.cents is None:
            notes.append(f"there is no {currency} total: no card has a price in {currency}")
        elif price.unpriced:
            names = join_words(list(price.unpriced))
            notes.append(f"the {currency} total leaves out {names}: no price is known")
    return notes


def _rarity_note(cards: Mapping[Card, int], crafting: costs.Crafting, catalogue: Catalogue) -> str:
    if len(crafting.unknown) == len(cards) and _sync_would_fetch(costs.RARITY_FIELD, catalogue):
        return "no rarity is known for these cards; `deckcli db sync` fetches rarities"
    names = join_words(list(crafting.unknown))
    return f"the crafting cost leaves out {names}: no rarity is known"


def _sync_would_fetch(field: str, catalogue: Catalogue) -> bool:
    """Not if the synced cards have the field already: then these are misspelt, or have none."""
    if catalogue.synced:
        return not catalogue.synced.column(field)
    return not catalogue.complete
