"""Finds the card that a user names in a command, by its name, a nickname or a part of its name.

A whole name means its own card. Anything shorter must fit one card, in the deck or else in the
format, and the user is told which was taken.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import TypeVar

from deckcli.base.errors import DeckcliError, UnreadableError
from deckcli.base.words import quoted
from deckcli.cards.catalogue import Catalogue
from deckcli.cards.catalogue.nicknames import keys_near_nickname
from deckcli.formats import CardPool, FormatRegistry
from deckcli.formats.played_cards import is_of_format
from deckcli.formats.short_names import (
    first_names,
    fitting_among,
    fitting_in_format,
    fitting_in_game,
    several_cards_error,
    take_only_card,
)
from deckcli.model import Card, Deck, Entry, Format, Game

T = TypeVar("T")

_MOST_SUGGESTIONS = 8


class UnknownNameError(DeckcliError):
    """A name that fits no card."""

    def __init__(self, message: str, name: str) -> None:
        super().__init__(message)
        self.name = name


def find_each(names: Iterable[str], find: Callable[[str], T]) -> list[T]:
    """What `find` gives for each name. One error reports all the bad ones."""
    found = []
    problems = []
    for name in names:
        try:
            found.append(find(name))
        except UnreadableError as error:
            problems.append(error.cause)
        except DeckcliError as error:
            problems.append(str(error))

    problems = list(dict.fromkeys(problems))
    if len(problems) > 1:
        indented = [problem.replace("\n", "\n  ") for problem in problems]
        raise DeckcliError("\n".join([f"{len(problems)} names cannot be used:", *indented]))
    if problems:
        raise DeckcliError(problems[0])
    return found


def find_entry(
    card_line: str,
    card_pool: CardPool,
    zone_id: str | None = None,
    in_deck: Deck | None = None,
    *,
    for_deck: Deck | None = None,
) -> Entry:
    """The card, count and tags in a line such as `2 Sangan [starter]`.

    The cards of `in_deck` come before any others, and may be named even if they are unknown.
    `for_deck` is a deck to add to, whose known cards come first only for a short name.
    """
    deck_cards = _cards_of(in_deck)
    first_cards = deck_cards or [card for card in _cards_of(for_deck) if card.known]
    entry = card_pool.resolver.resolve_line(card_line, zone_id)
    if not entry.count:
        raise DeckcliError(f"{quoted(card_line)} asks for no copies")

    meanings = _possible_meanings(entry, deck_cards)
    if len(meanings) == 1:
        card = meanings[0].card
        if card not in first_cards and is_foreign_variant(card, card_pool):
            fitting = fitting_among(entry.written, first_cards, card_pool.catalogue)
            if fitting:
                return _entry_of(take_only_card(entry.written, fitting), entry, card_pool, zone_id)
        if card.known or card in deck_cards:
            return meanings[0]

    namesakes = list(entry.candidates)
    if not namesakes:
        namesakes = [meaning.card for meaning in meanings if meaning.card.known]
    if namesakes:
        raise several_cards_error(entry.written, namesakes)

    shortened = entry_by_short_name(entry, card_pool, first_cards, zone_id)
    if shortened:
        return shortened
    deck_keys = {card.key for card in deck_cards}
    raise unknown_name_error(entry.written, [card_pool.catalogue], preferred_keys=deck_keys)


def is_foreign_variant(card: Card, card_pool: CardPool) -> bool:
    """Whether it is a card such as `Eclipse (Rush)`, outside the format.

    Its name gives way to the deck's cards: in a TCG deck, `Eclipse` is Book of Eclipse.
    """
    return card.known and card.key != card.name and not is_of_format(card, card_pool)


def entry_by_short_name(
    entry: Entry, card_pool: CardPool, deck_cards: Collection[Card], zone_id: str | None = None
) -> Entry | None:
    """An entry whose card is unknown, with the card that its name is short for."""
    if entry.aside or card_pool.catalogue.find(entry.written).keys:
        return None  # the name is whole, and something else is in doubt
    card = card_by_short_name(entry.written, card_pool, deck_cards)
    if not card:
        return None
    return _entry_of(card, entry, card_pool, zone_id)


def _entry_of(card: Card, entry: Entry, card_pool: CardPool, zone_id: str | None) -> Entry:
    """This card, with the entry's count and tags."""
    zone_id = zone_id or card_pool.zone_for(card)
    return Entry(card=card, count=entry.count, zone=zone_id, written=card.name, tags=entry.tags)


def card_by_short_name(
    name: str, card_pool: CardPool, deck_cards: Collection[Card] = ()
) -> Card | None:
    """None if the name fits no card of the game."""
    catalogue = card_pool.catalogue
    in_deck = fitting_among(name, deck_cards, catalogue)
    if in_deck:
        return take_only_card(name, in_deck)
    in_format = fitting_in_format(name, card_pool)
    if in_format:
        return take_only_card(name, in_format, searched=[catalogue])

    in_game = fitting_in_game(name, catalogue)
    if in_game:
        problem = f"{quoted(name)} fits no card of {card_pool.format.id}; outside it, it fits:"
        raise DeckcliError("\n".join([problem, *first_names(in_game)]))
    return None


def format_of_short_names(card_lines: Sequence[str], formats: FormatRegistry) -> Format | None:
    """The default format of the only game in which every line fits a card."""
    fitting = []
    for game in formats.games:
        format = formats.default(game)
        card_pool = formats.card_pool(format)
        names = [card_pool.resolver.resolve_line(line).written for line in card_lines]
        if all(fitting_in_format(name, card_pool) for name in names):
            fitting.append(format)
    return fitting[0] if len(fitting) == 1 else None


def _cards_of(deck: Deck | None) -> list[Card]:
    return list(deck.all_cards()) if deck else []


def _possible_meanings(entry: Entry, deck_cards: Collection[Card]) -> list[Entry]:
    """A line can have two meanings. If the deck has the card of only one, that one is meant."""
    meanings = [entry]
    if entry.alternative:
        meanings.append(entry.alternative)
    in_the_deck = [meaning for meaning in meanings if meaning.card in deck_cards]
    return in_the_deck or meanings


def other_game_error(name: str, game: Game, formats: FormatRegistry) -> DeckcliError | None:
    """The error for a name that belongs to another game, if it does."""
    if not formats.catalogues[game.id].complete:
        return None  # this game may have such a card too
    for other in formats.games:
        if other.id != game.id and formats.catalogues[other.id].find_name(name).keys:
            return DeckcliError(f"{quoted(name)} is a card of {other.name}, not of {game.name}")
    return None


def unknown_name_error(
    name: str, catalogues: Sequence[Catalogue], preferred_keys: Collection[str] = ()
) -> UnknownNameError:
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
    return UnknownNameError("\n".join(lines), name)


def _similar_keys(name: str, catalogues: Sequence[Catalogue]) -> list[str]:
    """The keys of the cards with a name like this one, the most alike first."""
    suggestions = [
        suggestion for catalogue in catalogues for suggestion in catalogue.suggester.near(name)
    ]
    suggestions.sort(key=lambda suggestion: suggestion.score, reverse=True)
    keys = [key for catalogue in catalogues for key in keys_near_nickname(name, catalogue)]
    keys.extend(suggestion.key for suggestion in suggestions)
    return list(dict.fromkeys(keys))
