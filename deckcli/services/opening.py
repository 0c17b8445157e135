"""What a player wants to know of an opening hand before asking anything."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from deckcli.cards.query import STARTER
from deckcli.model import Card
from deckcli.simulate.odds.bounds import Bound
from deckcli.simulate.odds.calculator import OddsCalculator
from deckcli.simulate.odds.conditions import CardSelector
from deckcli.simulate.odds.groups import CardGroups, RoleCards
from deckcli.simulate.odds.odds_file import Question
from deckcli.simulate.odds.solving import SolverSettings

HAND_TRAP = "handtrap"


class OpeningOdds(NamedTuple):
    name: str
    condition: str
    first: float
    second: float | None
    """None if the deck is too small to draw that many cards."""
    bound: Bound


class CountedCards(NamedTuple):
    copies: Mapping[Card, int]
    """Most copies first."""
    is_users: bool
    """Whether the player's own tag or group names them."""
    unsure: Sequence[Card]
    """Cards that are not played in full, and could add to them."""

    @property
    def total(self) -> int:
        return sum(self.copies.values())


class Opening(NamedTuple):
    cards_first: int
    cards_second: int
    one_starter: OpeningOdds
    two_starters: OpeningOdds
    with_hand_trap: OpeningOdds
    no_starter: OpeningOdds
    starters: CountedCards
    hand_traps: CountedCards
    starts_every_hand: Card | None
    """A Skill that brings a card from the Deck whatever the hand is."""

    @property
    def odds(self) -> list[OpeningOdds]:
        return [self.one_starter, self.two_starters, self.with_hand_trap, self.no_starter]

    @property
    def skipped(self) -> list[Card]:
        return list(dict.fromkeys([*self.starters.unsure, *self.hand_traps.unsure]))


def find_opening(calculator: OddsCalculator) -> Opening | None:
    """None if deckcli cannot tell this deck's starters and the player has named none."""
    pile = calculator.pile
    groups = calculator.groups
    if not pile.can_draw(pile.cards_seen()):
        return None
    starters = _counted_cards(STARTER, groups)
    if starters is None:
        return None
    hand_traps = _counted_cards(HAND_TRAP, groups) or CountedCards({}, is_users=False, unsure=())

    def odds_of(name: str, condition: str, bound: Bound, unsure: Sequence[Card]) -> OpeningOdds:
        turn = calculator.answer(Question(condition), SolverSettings(always_exact=True)).turns[0]
        return OpeningOdds(
            name=name,
            condition=condition,
            first=turn.going_first.probability,
            second=turn.going_second.probability if turn.going_second else None,
            bound=bound if unsure else "exactly",
        )

    one_starter = odds_of("a starter", "starter", "at least", starters.unsure)
    name, condition = "a starter and a hand trap", "starter + handtrap"
    if hand_traps.total or hand_traps.unsure:
        unsure = [*starters.unsure, *hand_traps.unsure]
        with_hand_trap = odds_of(name, condition, "at least", unsure)
    else:
        second = None if one_starter.second is None else 0.0
        with_hand_trap = OpeningOdds(name, condition, first=0.0, second=second, bound="exactly")
    found = groups.roles_used.get(STARTER, RoleCards(frozenset()))
    return Opening(
        cards_first=pile.cards_seen(),
        cards_second=pile.cards_seen(second=True),
        one_starter=one_starter,
        two_starters=odds_of("two starters", "starter>=2", "at least", starters.unsure),
        with_hand_trap=with_hand_trap,
        no_starter=odds_of("no starter", "starter=0", "at most", starters.unsure),
        starters=starters,
        hand_traps=hand_traps,
        starts_every_hand=found.starts_every_hand,
    )


def _counted_cards(role: str, groups: CardGroups) -> CountedCards | None:
    stacks = groups.select(CardSelector("word", role))
    if stacks is None:
        return None
    # A player's group may be built on the role, as in `is:starter or Sangan`.
    found = groups.roles_used.get(role)
    copies = groups.copies_in(stacks)
    if found is None:
        return CountedCards(copies, is_users=True, unsure=())
    unsure = [card for card in found.unsure if card not in copies]
    return CountedCards(copies, is_users=groups.is_defined(role), unsure=unsure)
