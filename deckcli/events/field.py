"""The field at a glance: what an event's players brought."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from deckcli.model import Card, Deck

_LEAST_THEME_CARDS = 5


class Played(NamedTuple):
    name: str
    decks: int
    copies: int


class Field(NamedTuple):
    decks: int
    themes: Sequence[tuple[str, int]]
    cards: dict[str, list[Played]]
    """By zone, the most played first."""


def survey(decks: Sequence[Deck]) -> Field:
    in_decks: dict[str, Counter[Card]] = {
        zone: Counter() for deck in decks[:1] for zone in deck.game.zones
    }
    copies: Counter[tuple[str, Card]] = Counter()
    for deck in decks:
        for zone in deck.zone_ids():
            cards = {card: count for card, count in deck.cards(zone).items() if card.known}
            in_decks.setdefault(zone, Counter()).update(cards.keys())
            copies.update({(zone, card): count for card, count in cards.items()})
    played = {
        zone: sorted(
            (Played(c.name, n, copies[zone, c]) for c, n in counts.items()),
            key=lambda p: (-p.decks, -p.copies, p.name),
        )
        for zone, counts in in_decks.items()
        if counts
    }
    themes = Counter(map(theme, decks))
    return Field(
        len(decks), sorted(themes.items(), key=lambda t: (t[0] == "Other", -t[1], t[0])), played
    )


def theme(deck: Deck) -> str:
    """All of a deck's civilizations or the like, where the game has a fixed few; else its commonest archetype."""
    field = deck.game.fields.get(deck.game.display.theme)
    if not field:
        return "Other"
    counts: Counter[str] = Counter()
    for entry in deck.entries:
        if not deck.game.zone(entry.zone).is_reserve:
            counts.update(dict.fromkeys(map(str, entry.card.values(field.name)), entry.count))
    if field.values and field.kind == "list":
        return "/".join(value for value in field.values if value in counts) or "Other"
    # Of a family and its branch with as many cards, the longer name says more.
    best = max(counts, key=lambda value: (counts[value], len(value), value), default="")
    return best if counts[best] >= _LEAST_THEME_CARDS else "Other"
