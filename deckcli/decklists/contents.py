"""A deck as a syntax is given it to write."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol

from deckcli.base import limits
from deckcli.base.errors import DeckcliError
from deckcli.base.words import join_words, with_controls_escaped
from deckcli.cards.query.kinds import kind_sorter
from deckcli.decklists.headings import HeadingReader
from deckcli.decklists.resolution import Resolver
from deckcli.decklists.syntaxes import load_syntax
from deckcli.model import Card, Deck, Entry, Game

_MOST_ID_DIGITS = 15
_ID_BITS = 32
"""Simulators store an id in this many bits."""


class PoolForWriting(Protocol):
    """What writing or editing a decklist needs of a format's `CardPool`."""

    @property
    def resolver(self) -> Resolver: ...

    @property
    def heading_reader(self) -> HeadingReader: ...


class CardItem(NamedTuple):
    """Copies of a card, with all that any syntax writes about them."""

    name: str
    copies: int
    id: int | None = None
    tags: tuple[str, ...] = ()
    printing: str = ""


class DeckContents(NamedTuple):
    game: Game
    headers: Mapping[str, str]
    zones: Mapping[str, Sequence[CardItem]]

    def all_items(self) -> list[CardItem]:
        items: list[CardItem] = []
        for zone_items in self.zones.values():
            items.extend(zone_items)
        return items

    def header_comments(self) -> list[str]:
        """A `# key: value` line for each header."""
        lines = []
        for key, value in self.headers.items():
            on_one_line = " ".join(f"# {key}: {value}".split())
            lines.append(with_controls_escaped(on_one_line))
        return lines

    def _check_copy_count(self) -> None:
        """For a syntax that writes each copy by itself."""
        copies = sum(item.copies for item in self.all_items())
        if copies > limits.DECK_CARDS:
            raise DeckcliError(
                f"the deck has {copies:,} cards, and this syntax is written for up to "
                f"{limits.DECK_CARDS:,}; use text, CSV or JSON"
            )

    def ids_by_zone(self) -> dict[str, list[int]]:
        """Main, Extra and Side as simulators store them.

        Each copy has its id, and the cards of any other zone are among those of Main.
        """
        self._check_copy_count()
        ids: dict[str, list[int]] = {"main": [], "extra": [], "side": []}
        for zone, items in self.zones.items():
            zone_ids = ids.get(zone, ids["main"])
            for item in items:
                if item.id is not None:
                    zone_ids.extend([item.id] * item.copies)
        return ids


def card_item(entry: Entry, card_pool: PoolForWriting) -> CardItem:
    return CardItem(
        name=card_pool.resolver.spelling(entry),
        copies=entry.count,
        id=_id_to_write(entry),
        tags=entry.tags,
        printing=entry.printing,
    )


def card_item_with_remark(entry: Entry, card_pool: PoolForWriting) -> CardItem:
    """For a syntax without comments, where the player's remark stays beside the name."""
    item = card_item(entry, card_pool)
    if entry.card.known and entry.aside:
        return item._replace(name=f"{item.name} ({entry.aside})")
    return item


def deck_contents(
    deck: Deck, card_pool: PoolForWriting, merge_artworks: bool = False
) -> DeckContents:
    """Lines that say the same are added up. A zone that has a heading is kept even if empty."""
    items_by_zone: dict[str, list[CardItem]] = {zone: [] for zone in _zones_to_write(deck)}
    for entry in deck.entries:
        items_by_zone[entry.zone].append(card_item(entry, card_pool))
    zones = {zone: _added_up(items, merge_artworks) for zone, items in items_by_zone.items()}
    return DeckContents(deck.game, deck.decklist.headers, zones)


def require_ids(syntax_name: str, items: Iterable[CardItem]) -> None:
    """Refuse cards that a syntax without names has no way to write."""
    if "names" in load_syntax(syntax_name).HOLDS:
        return
    without_id = [item.name for item in items if item.id is None or item.id >> _ID_BITS]
    if without_id:
        names = join_words(without_id, most=5)
        raise DeckcliError(f"{syntax_name} names cards by number, and none is known for {names}")


def tidy_order(game: Game) -> Callable[[Card], tuple[int, int, str, str]]:
    """A sort key: by kind of card, then by cost where the game has mana, then by name."""
    kind_of = kind_sorter(game)

    def sort_key(card: Card) -> tuple[int, int, str, str]:
        kind_rank = kind_of.names.index(kind_of(card))
        return kind_rank, card.number(game.display.sort_by), card.name.casefold(), card.key

    return sort_key


def _id_to_write(entry: Entry) -> int | None:
    """A card that the decklist gives by id keeps that id, and so its artwork."""
    written = entry.written
    is_its_name = entry.card.known and written == entry.card.name
    if written.isdecimal() and not is_its_name and len(written) <= _MOST_ID_DIGITS:
        return int(written)
    if entry.card.ids:
        return entry.card.ids[0]
    return None


def _zones_to_write(deck: Deck) -> list[str]:
    """In the game's order, and then any that the game lacks."""
    used = {entry.zone for entry in deck.entries}
    used.add(deck.game.main_zone)
    used.update(deck.decklist.headings)
    of_the_game = [zone for zone in deck.game.zones if zone in used]
    return of_the_game + sorted(used.difference(of_the_game))


def _added_up(items: list[CardItem], merge_artworks: bool) -> list[CardItem]:
    totals: dict[object, CardItem] = {}
    for item in items:
        artwork = None if merge_artworks else item.id
        key = (item.name, item.tags, item.printing, artwork)
        earlier = totals.get(key)
        if earlier:
            totals[key] = earlier._replace(copies=earlier.copies + item.copies)
        else:
            totals[key] = item
    return list(totals.values())
