"""The cards that a nickname or a part of a name may stand for, in a deck and in a format."""

from collections.abc import Collection, Iterable, Sequence

from deckcli.base.errors import DeckcliError, note_guess
from deckcli.base.words import fold, quoted
from deckcli.cards.catalogue import Catalogue
from deckcli.cards.catalogue.nicknames import (
    has_whole_words,
    is_part_of,
    is_short_for,
    keys_near_nickname,
    keys_with_part,
    nicknamed_keys,
)
from deckcli.formats.card_pool import CardPool
from deckcli.formats.played_cards import is_of_format, played_names
from deckcli.model import Card

_MOST_CARDS_LISTED = 8


def fitting_among(text: str, cards: Collection[Card], catalogue: Catalogue) -> list[Card]:
    """The cards with this nickname, or else those with this in their names."""
    nicknamed = nicknamed_keys(text, catalogue)
    by_nickname = [card for card in cards if card.key in nicknamed]
    if by_nickname:
        return by_nickname
    by_part = [card for card in cards if is_part_of(text, card.name)]
    if nicknamed:  # `Ash` may be Snake-Eye Ash, but is never an Ashened card
        return [card for card in by_part if has_whole_words(text, card.name)]
    return by_part


def fitting_in_game(text: str, catalogue: Catalogue) -> list[Card]:
    return fitting_among(text, _candidates(text, catalogue), catalogue)


def fitting_in_format(text: str, card_pool: CardPool) -> list[Card]:
    """The commonly played ones first."""
    catalogue = card_pool.catalogue
    own_cards = [card for card in _candidates(text, catalogue) if is_of_format(card, card_pool)]
    cards = _without_variants(fitting_among(text, own_cards, catalogue), card_pool)
    ranks = {name: rank for rank, name in enumerate(played_names(card_pool.format))}
    return sorted(cards, key=lambda card: ranks.get(card.name, len(ranks)))


def take_only_card(name: str, cards: Sequence[Card], searched: Sequence[Catalogue] = ()) -> Card:
    """The one card that a short name fits, which the user is told of."""
    if len(cards) > 1:
        raise several_cards_error(name, cards)
    note = f"took {quoted(name)} to mean {quoted(whole_name(cards[0]))}"
    for catalogue in searched:
        if not catalogue.complete:
            note += f"; if you meant another card, {catalogue.missing_card_advice}"
            break
    note_guess(note)
    return cards[0]


def several_cards_error(name: str, cards: Sequence[Card]) -> DeckcliError:
    return DeckcliError("\n".join([f"{quoted(name)} fits several cards:", *first_names(cards)]))


def first_names(cards: Sequence[Card]) -> list[str]:
    lines = [whole_name(card) for card in cards[:_MOST_CARDS_LISTED]]
    if len(cards) > _MOST_CARDS_LISTED:
        lines.append(f"and {len(cards) - _MOST_CARDS_LISTED:,} more")
    return lines


def whole_name(card: Card) -> str:
    return card.key if card.known else card.name


def nicknamed_names(text: str, card_pool: CardPool) -> list[str]:
    """For a suggestion in a decklist: the cards of this nickname, even if it is misspelt."""
    try:
        keys = keys_near_nickname(text, card_pool.catalogue)
    except DeckcliError:
        return []  # a broken file of nicknames must not stop a check; any edit reports it
    return _names_in_format(keys, card_pool)


def played_names_shortened_to(text: str, card_pool: CardPool) -> list[str]:
    """For a suggestion in a decklist: the commonly played cards that the text may be short for."""
    keys: list[str] = []
    for name in played_names(card_pool.format):
        if len(fold(text)) > 1 and is_short_for(text, name):
            keys.extend(card_pool.catalogue.find_name(name).keys)
    return _names_in_format(keys, card_pool)


def _names_in_format(keys: Iterable[str], card_pool: CardPool) -> list[str]:
    cards = [card_pool.catalogue.card(key) for key in keys]
    names = [card.name for card in cards if is_of_format(card, card_pool)]
    return list(dict.fromkeys(names))


def _candidates(text: str, catalogue: Catalogue) -> list[Card]:
    keys = [*nicknamed_keys(text, catalogue), *keys_with_part(text, catalogue)]
    return [catalogue.card(key) for key in dict.fromkeys(keys)]


def _without_variants(cards: Iterable[Card], card_pool: CardPool) -> list[Card]:
    """Of several cards with one name, those that the whole name would mean."""
    keys_by_name: dict[str, list[str]] = {}
    for card in cards:
        keys_by_name.setdefault(card.name, []).append(card.key)
    kept: list[Card] = []
    for keys in keys_by_name.values():
        kept.extend(card_pool.catalogue.card(key) for key in card_pool.likeliest_keys(keys))
    return kept
