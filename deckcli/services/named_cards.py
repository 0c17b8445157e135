"""Finds the cards of a deck that an option names, such as those of `--hand`."""

from collections import Counter
from collections.abc import Mapping, Sequence

from deckcli.base.errors import DeckcliError
from deckcli.base.words import copies_text, did_you_mean, join_words, pluralize, quoted
from deckcli.builder.naming import find_each, is_foreign_variant
from deckcli.formats import CardPool
from deckcli.formats.short_names import fitting_among, take_only_card
from deckcli.model import Card, Deck
from deckcli.services.dealing import DealtDeck
from deckcli.services.workspace import Workspace


def find_hand(
    workspace: Workspace, dealt: DealtDeck, names: Sequence[str], *, second: bool
) -> list[Card]:
    """Raises `DeckcliError` unless the deck could deal them all in one hand."""
    pile = dealt.pile
    hand_size = pile.cards_seen(second=second)
    if len(names) > hand_size:
        going = "second" if second else "first"
        raise DeckcliError(
            f"the hand has {pluralize(len(names), 'card')}, "
            f"but a player going {going} has only {hand_size}"
        )

    deck = pile.deck
    card_pool = workspace.formats.card_pool(dealt.format)
    main_deck = deck.game.zone(deck.game.main_zone).name
    copies = deck.cards(deck.game.main_zone)
    hand = find_each(names, lambda name: card_among(copies, name, card_pool, deck, main_deck))
    for card, held in Counter(hand).items():
        if held > copies[card]:
            raise DeckcliError(
                f"the hand has {copies_text(held)} of {card.name}, "
                f"but the {main_deck} has only {copies[card]}"
            )
    return hand


def card_among(
    cards: Mapping[Card, int], name: str, card_pool: CardPool, deck: Deck, place: str
) -> Card:
    """The one of `cards`, which are the deck's in `place`, that a name or a short name means."""
    catalogue = card_pool.catalogue
    known_keys = catalogue.find_loosely(name).keys
    keys = {*known_keys, catalogue.unknown_card(name).key}
    for card in cards:
        if card.key in keys:
            return card

    if all(is_foreign_variant(catalogue.card(key), card_pool) for key in known_keys):
        fitting = fitting_among(name, deck.all_cards(), catalogue)
        in_place = [card for card in fitting if card in cards]
        if in_place:
            return take_only_card(name, in_place)
        keys.update(card.key for card in fitting)

    zone_ids = dict.fromkeys(entry.zone for entry in deck.entries if entry.card.key in keys)
    if zone_ids:
        zones = join_words([deck.game.zone(zone_id).name for zone_id in zone_ids])
        raise DeckcliError(f"{deck.source}: {quoted(name)} is in the {zones}, not the {place}")
    hint = "" if known_keys else did_you_mean(name, [card.name for card in cards])
    raise DeckcliError(f"{deck.source}: the {place} has no card {quoted(name)}{hint}")
