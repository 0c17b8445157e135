"""What the mana game needs to know of a deck's cards."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from deckcli.base.errors import DeckcliError
from deckcli.cards import query
from deckcli.model import Card, Game
from deckcli.simulate.duel_masters.colours import NO_COLOURS, Colours, colours_in_deck

# Higher numbers on a card count as these, so that the arrays can hold them in bytes.
_MOST_COST = 99
_MOST_AMOUNT = 20


class Discount(NamedTuple):
    """How each copy of another card in the battle zone makes this one cheaper."""

    reducer: int
    """The other card's index."""
    amount: int
    floor: int
    """The least that this card may then cost."""


class CardProfile(NamedTuple):
    cost: int
    colours: Colours
    is_creature: bool
    breaks: int
    """The shields that its attack breaks, or 0 if it cannot attack players."""
    has_haste: bool
    """Whether it may attack on the turn that it arrives."""
    bases: Sequence[Sequence[int]]
    """For each creature that an evolution needs, the indexes of the cards that will do."""
    is_charger: bool
    """Whether it goes to the mana zone once it is cast."""
    ramp: int
    """The cards that it puts from the deck into the mana zone."""
    draws: int
    discards: int
    discounts: Sequence[Discount]


class DeckProfile(NamedTuple):
    """The first three are by card index."""

    cards: Sequence[Card]
    """The cheapest first. Every tie in a policy is broken by this order."""
    profiles: Sequence[CardProfile]
    copies: Sequence[int]
    single_colours: Sequence[Colours]
    """Each of the deck's colours, the commonest first."""


class _Reducer(NamedTuple):
    card_index: int
    card: Card
    applies_to: Callable[[Card], bool]


def profile_deck(deck: Sequence[Card], game: Game) -> DeckProfile:
    cards = sorted(set(deck), key=lambda card: (card.number("cost"), card.key))
    colours_by_name = colours_in_deck(deck, game)
    reducers = _find_reducers(cards, game)
    profiles = []
    for card in cards:
        profiles.append(
            _profile_card(
                card, cards=cards, game=game, colours_by_name=colours_by_name, reducers=reducers
            )
        )
    return DeckProfile(
        cards=cards,
        profiles=profiles,
        copies=[deck.count(card) for card in cards],
        single_colours=list(colours_by_name.values()),
    )


def _profile_card(
    card: Card,
    cards: Sequence[Card],
    game: Game,
    colours_by_name: Mapping[str, Colours],
    reducers: Sequence[_Reducer],
) -> CardProfile:
    if not isinstance(card.fields.get("cost"), int):
        raise DeckcliError(f"{card.name} has no cost; give it one with `deckcli db import`")
    abilities = card.values("ability")
    colour_names = card.values(game.mana_field)
    colours = NO_COLOURS
    for name, colour in colours_by_name.items():
        if name in colour_names:
            colours |= colour
    # Each colour needs a mana card of its own, whatever the cost says.
    least_cost = len(colour_names)
    return CardProfile(
        cost=max(least_cost, min(_MOST_COST, card.number("cost"))),
        colours=colours,
        is_creature=_is_creature(card),
        breaks=_shields_broken_by(card),
        has_haste=_is_evolution(card) or "speed attacker" in abilities,
        bases=_bases_of(card, cards),
        is_charger="charger" in abilities,
        ramp=_amount(card, "ramp"),
        draws=_amount(card, "draws"),
        discards=_amount(card, "discards"),
        discounts=_discounts_on(card, reducers, least_cost),
    )


def _amount(card: Card, field: str) -> int:
    return max(0, min(_MOST_AMOUNT, card.number(field)))


def _is_creature(card: Card) -> bool:
    return "Creature" in card.values("type")


def _is_evolution(card: Card) -> bool:
    return "Evolution" in card.values("type") or bool(card.values("evolves_from"))


def _shields_broken_by(card: Card) -> int:
    abilities = card.values("ability")
    if not _is_creature(card):
        return 0
    if "cannot attack" in abilities or "cannot attack players" in abilities:
        return 0
    if "triple breaker" in abilities:
        return 3
    if "double breaker" in abilities:
        return 2
    return 1


def _bases_of(card: Card, cards: Sequence[Card]) -> list[list[int]]:
    if not _is_evolution(card):
        return []
    races = card.values("evolves_from") or card.values("race")
    if "vortex" in card.values("ability"):
        # It needs a creature of each of two races, where others need one of any of theirs.
        return [_bases_with_race([race], cards) for race in races[:2]]
    return [_bases_with_race(races, cards)]


def _bases_with_race(races: Sequence[object], cards: Sequence[Card]) -> list[int]:
    """No evolution is put on another: the rules allow it, but it is a waste."""
    bases = []
    for card_index, card in enumerate(cards):
        has_race = any(race in races for race in card.values("race"))
        if has_race and not _is_evolution(card):
            bases.append(card_index)
    return bases


def _find_reducers(cards: Sequence[Card], game: Game) -> list[_Reducer]:
    reducers = []
    for card_index, card in enumerate(cards):
        if not card.number("discount"):
            continue
        try:
            discounted = query.parse(card.value_text("discount_for"), game)
        except query.QueryError as error:
            raise DeckcliError(f"the discount_for of {card.name}: {error}") from None
        reducers.append(_Reducer(card_index, card, discounted.matches))
    return reducers


def _discounts_on(card: Card, reducers: Sequence[_Reducer], least_cost: int) -> list[Discount]:
    discounts = []
    for reducer in reducers:
        if reducer.applies_to(card):
            amount = _amount(reducer.card, "discount")
            floor = max(least_cost, _amount(reducer.card, "discount_floor"))
            discounts.append(Discount(reducer=reducer.card_index, amount=amount, floor=floor))
    return discounts
