"""A deck as a syntax is given it to write."""

from collections.abc import Callable, Iterable
from typing import Any

from deckcli import decklists
from deckcli.base.errors import DeckcliError
from deckcli.base.words import join_words
from deckcli.cards.query.kinds import kinds_of
from deckcli.decklists import CardItem, DeckContents
from deckcli.formats import CardPool
from deckcli.model import Card, Deck, Entry, Game


def item_of(entry: Entry, card_pool: CardPool) -> CardItem:
    """A card that the list gave by id keeps that id, and so its artwork."""
    by_id = (
        entry.written.isdecimal() and entry.written != entry.card.name
        if entry.card.known
        else entry.written.isdecimal()
    )
    card_id = (
        int(entry.written)
        if by_id and len(entry.written) < 16
        else next(iter(entry.card.ids), None)
    )
    return CardItem(
        card_pool.resolver.spelling(entry), entry.count, card_id, entry.tags, entry.printing
    )


def require_ids(syntax: str, items: Iterable[CardItem]) -> None:
    bare = [item.name for item in items if item.id is None or item.id >> 32]
    if bare and "names" not in decklists.syntax(syntax).HOLDS:
        raise DeckcliError(
            f"{syntax} names cards by number, and none is known for {join_words(bare, most=5)}"
        )


def contents_of(deck: Deck, card_pool: CardPool, merge_artworks: bool = False) -> DeckContents:
    """Lines that say the same are added up. A zone that the list has a heading for is kept even if empty."""
    used = {deck.game.main_zone, *deck.decklist.headings, *(entry.zone for entry in deck.entries)}
    zones: dict[str, dict[object, CardItem]] = {
        zone: {} for zone in (*deck.game.zones, *sorted(used)) if zone in used
    }
    for entry in deck.entries:
        item = item_of(entry, card_pool)
        key = item.name, item.tags, item.printing, None if merge_artworks else item.id
        earlier = zones[entry.zone].get(key)
        zones[entry.zone][key] = (
            earlier._replace(copies=earlier.copies + item.copies) if earlier else item
        )
    return DeckContents(
        deck.game,
        deck.decklist.headers,
        {zone: list(items.values()) for zone, items in zones.items()},
    )


def tidy_order(game: Game) -> Callable[[Card], Any]:
    """By kind of card, then by cost where the game has mana, then by name."""
    kind = kinds_of(game)
    return lambda card: (
        kind.names.index(kind(card)),
        card.number(game.display.sort_by),
        card.name.casefold(),
        card.key,
    )
