"""What the mana game needs to know of a deck's cards, and what each policy thinks them worth."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from deckcli.base.errors import DeckcliError
from deckcli.cards import query
from deckcli.model import Card, Game

Policy = Literal["curve", "race"]

_MOST_CIVILIZATIONS = 6
_MOST_COST = 99


class Kind(NamedTuple):
    cost: int
    civilizations: int
    """A bit for each of the deck's civilizations, the commonest first."""
    creature: bool
    breaks: int
    """The shields that its attack breaks, or 0 if it cannot attack players."""
    haste: bool
    bases: Sequence[Sequence[int]]
    """For an evolution: the kinds that it can go on, for each creature that it needs."""
    charger: bool
    ramp: int
    draws: int
    discards: int
    discounts: Sequence[tuple[int, int, int]]
    """Each kind that makes this one cheaper, by how much, and the least that it may then cost."""

    @property
    def multicoloured(self) -> bool:
        return self.civilizations.bit_count() > 1


def in_playing_order(cards: Sequence[Card]) -> list[Card]:
    """The cheapest first. Every tie in a policy is broken by this order."""
    return sorted(set(cards), key=lambda card: (card.number("cost"), card.key))


def civilizations_of(deck: Sequence[Card], game: Game) -> list[str]:
    values = [str(value) for card in deck for value in card.values(game.mana_field)]
    ranked = sorted(set(values), key=lambda value: (-values.count(value), value))
    if len(ranked) > _MOST_CIVILIZATIONS:
        raise DeckcliError(
            f"the mana game is played with at most {_MOST_CIVILIZATIONS} kinds of mana"
        )
    return ranked


def kinds_of(cards: Sequence[Card], civilizations: Sequence[str], game: Game) -> list[Kind]:
    reducers = [
        (i, card, _cheapened_by(card, game))
        for i, card in enumerate(cards)
        if card.number("discount")
    ]

    def kind(card: Card) -> Kind:
        abilities, types = set(card.values("ability")), card.values("type")
        own = card.values(game.mana_field)
        creature, evolution = (
            "Creature" in types,
            "Evolution" in types or bool(card.values("evolves_from")),
        )
        attacks = creature and abilities.isdisjoint(("cannot attack", "cannot attack players"))
        if not isinstance(card.fields.get("cost"), int):
            raise DeckcliError(f"{card.name} has no cost; give it one with `deckcli db import`")
        return Kind(
            cost=max(len(own), min(_MOST_COST, card.number("cost"))),
            civilizations=sum(1 << bit for bit, name in enumerate(civilizations) if name in own),
            creature=creature,
            breaks=attacks
            * (3 if "triple breaker" in abilities else 2 if "double breaker" in abilities else 1),
            haste=evolution or "speed attacker" in abilities,
            bases=_bases(card, cards) if evolution else (),
            charger="charger" in abilities,
            ramp=_amount(card, "ramp"),
            draws=_amount(card, "draws"),
            discards=_amount(card, "discards"),
            discounts=[
                (i, _amount(by, "discount"), max(len(own), _amount(by, "discount_floor")))
                for i, by, cheapens in reducers
                if cheapens(card)
            ],
        )

    return list(map(kind, cards))


def _cheapened_by(reducer: Card, game: Game) -> Callable[[Card], bool]:
    try:
        return query.parse(reducer.value_text("discount_for"), game).matches
    except query.QueryError as error:
        raise DeckcliError(f"the discount_for of {reducer.name}: {error}") from None


def _amount(card: Card, field: str) -> int:
    return max(0, min(20, card.number(field)))


def _bases(evolution: Card, cards: Sequence[Card]) -> list[list[int]]:
    """No evolution is put on another: the rules allow it, but it is a waste."""
    races = evolution.values("evolves_from") or evolution.values("race")
    needs = (
        [[race] for race in races[:2]] if "vortex" in evolution.values("ability") else [list(races)]
    )
    plain = [
        (i, card)
        for i, card in enumerate(cards)
        if "Evolution" not in card.values("type") and not card.values("evolves_from")
    ]
    return [[i for i, card in plain if set(need) & set(card.values("race"))] for need in needs]


def worth(index: int, cost: int, kinds: Sequence[Kind], policy: Policy) -> int:
    """What casting a kind for this much is worth. A plan is worth the sum of its cards; at 0, a card is not cast."""
    kind = kinds[index]
    enables = any(index in need for other in kinds for need in other.bases)
    enables |= any(index == by for other in kinds for by, _, _ in other.discounts)
    growth = 2 * (kind.ramp + kind.charger) + kind.draws - kind.discards + enables
    damage = max(0, kind.breaks * (5 if kind.haste else 3) - 3 * len(kind.bases))
    if policy == "race":
        return 1000 * (damage + growth) + cost if damage + growth > 0 else 0
    return 1000 * cost + 3 * max(0, growth) + damage + kind.creature + 1
