"""Finds the card that a user names. A name that fits no card, or several, is an error."""

from collections.abc import Collection, Sequence

from deckcli.base.errors import DeckcliError
from deckcli.base.words import quoted
from deckcli.cards.catalogue import Catalogue
from deckcli.formats import CardPool
from deckcli.model import Card, Deck, Entry

_MOST_SUGGESTIONS = 8


def find_entry(
    card_line: str, card_pool: CardPool, zone_id: str | None = None, in_deck: Deck | None = None
) -> Entry:
    """The card, count and tags in a line such as `2 Sangan [starter]`.

    The cards of `in_deck` come before any others, and may be named even if they are unknown.
    """
    deck_cards: set[Card] = set()
    if in_deck:
        deck_cards = {entry.card for entry in in_deck.entries}

    entry = card_pool.resolver.resolve_line(card_line, zone_id)
    if not entry.count:
        raise DeckcliError(f"{quoted(card_line)} asks for no copies")

    meanings = _possible_meanings(entry, deck_cards)
    if len(meanings) == 1:
        card = meanings[0].card
        if card.known or card in deck_cards:
            return meanings[0]

    fitting_keys = [card.key for card in entry.candidates]
    if not fitting_keys:
        fitting_keys = [meaning.card.key for meaning in meanings if meaning.card.known]
    if fitting_keys:
        lines = [f"{quoted(entry.written)} fits several cards:", *fitting_keys]
        raise DeckcliError("\n".join(lines))

    deck_keys = {card.key for card in deck_cards}
    raise unknown_name_error(entry.written, [card_pool.catalogue], preferred_keys=deck_keys)


def _possible_meanings(entry: Entry, deck_cards: set[Card]) -> list[Entry]:
    """A line can have two meanings. If the deck has the card of only one, that one is meant."""
    meanings = [entry]
    if entry.alternative:
        meanings.append(entry.alternative)
    in_the_deck = [meaning for meaning in meanings if meaning.card in deck_cards]
    return in_the_deck or meanings


def unknown_name_error(
    name: str, catalogues: Sequence[Catalogue], preferred_keys: Collection[str] = ()
) -> DeckcliError:
    """Suggests similar names. If some of them are among `preferred_keys`, it gives only those."""
    incomplete = [catalogue for catalogue in catalogues if not catalogue.complete]
    noun = "starter card" if incomplete else "card"
    problem = f"no {noun} is named {quoted(name)}"

    similar_keys = _similar_keys(name, catalogues)
    suggestions = [key for key in similar_keys if key in preferred_keys] or similar_keys
    if suggestions:
        lines = [f"{problem}; did you mean:", *suggestions[:_MOST_SUGGESTIONS]]
    else:
        lines = [problem]
    if incomplete:
        lines.append(f"(or {incomplete[0].missing_card_advice})")
    return DeckcliError("\n".join(lines))


def _similar_keys(name: str, catalogues: Sequence[Catalogue]) -> list[str]:
    """The keys of the cards with a name like this one, the most alike first."""
    suggestions = [
        suggestion for catalogue in catalogues for suggestion in catalogue.suggester.near(name)
    ]
    suggestions.sort(key=lambda suggestion: suggestion.score, reverse=True)
    return [suggestion.key for suggestion in suggestions]
