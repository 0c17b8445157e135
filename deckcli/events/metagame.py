"""What an event's players brought: the themes of their decks, and the most played cards."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from deckcli.model import Card, Deck

_NO_THEME = "Other"
_LEAST_THEME_CARDS = 5


class CardUsage(NamedTuple):
    """How much one card is played in one zone."""

    name: str
    decks: int
    copies: int
    """In all those decks together."""


class Metagame(NamedTuple):
    deck_count: int
    themes: Mapping[str, int]
    """How many decks each theme has. The commonest comes first, and `Other` last."""
    most_played: Mapping[str, Sequence[CardUsage]]
    """By the zone's id, with the most played card first."""

    @property
    def no_deck_has_a_theme(self) -> bool:
        return list(self.themes) == [_NO_THEME]


def survey_decks(decks: Sequence[Deck]) -> Metagame:
    most_played = {}
    for zone_id in _zone_ids(decks):
        usages = _card_usages(decks, zone_id)
        if usages:
            most_played[zone_id] = usages
    return Metagame(deck_count=len(decks), themes=_count_themes(decks), most_played=most_played)


def _zone_ids(decks: Sequence[Deck]) -> list[str]:
    """The game's zones in their order, then any others that a deck has."""
    if not decks:
        return []
    zone_ids = list(decks[0].game.zones)
    for deck in decks:
        for zone_id in deck.zone_ids():
            if zone_id not in zone_ids:
                zone_ids.append(zone_id)
    return zone_ids


def _card_usages(decks: Sequence[Deck], zone_id: str) -> list[CardUsage]:
    deck_counts: Counter[Card] = Counter()
    copy_counts: Counter[Card] = Counter()
    for deck in decks:
        for card, copies in deck.cards(zone_id).items():
            if card.known:
                deck_counts[card] += 1
                copy_counts[card] += copies

    usages = []
    for card, deck_count in deck_counts.items():
        usages.append(CardUsage(name=card.name, decks=deck_count, copies=copy_counts[card]))
    return sorted(usages, key=lambda usage: (-usage.decks, -usage.copies, usage.name))


def _count_themes(decks: Sequence[Deck]) -> dict[str, int]:
    deck_counts = Counter(_theme_of(deck) for deck in decks)
    themes = sorted(deck_counts, key=lambda name: (name == _NO_THEME, -deck_counts[name], name))
    return {theme: deck_counts[theme] for theme in themes}


def _theme_of(deck: Deck) -> str:
    """All of a deck's civilizations, in a game with a fixed few; else its commonest archetype."""
    field = deck.game.fields.get(deck.game.display.theme)
    if not field:
        return _NO_THEME
    card_counts = _count_cards_by_value(deck, field.name)

    if field.values and field.kind == "list":
        present_values = [value for value in field.values if value in card_counts]
        return "/".join(present_values) or _NO_THEME

    # In a tie between an archetype and a branch of it, the longer name says more.
    commonest = max(card_counts, key=lambda name: (card_counts[name], len(name), name), default="")
    if card_counts[commonest] < _LEAST_THEME_CARDS:
        return _NO_THEME
    return commonest


def _count_cards_by_value(deck: Deck, field_name: str) -> Counter[str]:
    """How many cards have each value of a field, not counting the Side Deck or the like."""
    card_counts: Counter[str] = Counter()
    for entry in deck.entries:
        if deck.game.zone(entry.zone).is_reserve:
            continue
        for value in {str(value) for value in entry.card.values(field_name)}:
            card_counts[value] += entry.count
    return card_counts
