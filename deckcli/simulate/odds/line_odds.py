"""The odds of being able to play one of some lines."""

from collections.abc import Mapping, Sequence

from deckcli.base.memo import Memo
from deckcli.effects.card_queries import parse_card_query, with_effect_fields
from deckcli.effects.library import EffectLibrary
from deckcli.model import Card
from deckcli.simulate.lines import FindsLines, Goal, GoalLines, Line
from deckcli.simulate.odds import formulas
from deckcli.simulate.odds.compiling import StackCondition
from deckcli.simulate.odds.conditions import Place
from deckcli.simulate.odds.effects import DrawCard
from deckcli.simulate.odds.goals import only_asks_for_cards
from deckcli.simulate.odds.groups import StackIndexes
from deckcli.simulate.odds.line_facts import DEEDS, NO_PLAY, LineFacts
from deckcli.simulate.odds.line_formulas import LineFormulas, stacks_by_card
from deckcli.simulate.odds.solving import Odds, OddsSolver, SolverSettings
from deckcli.simulate.pile import DrawPile


class EffectQueries:
    """Puts the queries of effects to the cards of a pile."""

    def __init__(self, pile: DrawPile, library: EffectLibrary) -> None:
        self.stacks_by_card = stacks_by_card(pile)
        self.library = library
        self._game = pile.deck.game
        self._matches = Memo(self._find_matches)

    def stacks_matching(self, query: str) -> StackIndexes:
        """An unknown card matches only the empty query."""
        return self._matches[query]

    def _find_matches(self, query: str) -> StackIndexes:
        matching = [
            stacks for card, stacks in self.stacks_by_card.items() if self._fits(card, query)
        ]
        return frozenset().union(*matching)

    def _fits(self, card: Card, query: str) -> bool:
        if not query or not card.known:
            return not query
        effects = self.library.effects_of(card).effects
        card_query = parse_card_query(query, self._game)
        return card_query.matches(with_effect_fields(card, effects, self._game))


class LineOdds:
    """As the cards are dealt, with no draw card played."""

    def __init__(
        self, condition: StackCondition, pile: DrawPile, library: EffectLibrary, hand_size: int
    ) -> None:
        """The lines must have been found for `goal_of(condition)`, and this size of hand."""
        self._formulas = LineFormulas(condition, pile, EffectQueries(pile, library).stacks_matching)
        self._pile = pile
        self._hand_size = hand_size

    def of_any(self, lines: Sequence[Line]) -> Odds:
        """It is sampled only if there are too many lines to count exactly in a moment."""
        parts = [self._formulas.formula_of(LineFacts(line), self._hand_size) for line in lines]
        condition = self._formulas.condition_with(formulas.join("or", parts))
        solver = OddsSolver(
            condition.compiled(),
            draw_cards={},
            shields=self._pile.setup.shields,
            settings=SolverSettings(),
        )
        return solver.solve(self._hand_size, other_sizes=[])[self._hand_size]

    def of_one(self, line: Line) -> float:
        return self.of_any([line]).probability

    def shortened(self, line: Line, goal: Goal, finder: FindsLines) -> Line:
        """The line stays as it is if fewer hands could play the shorter one."""
        shorter = finder.shortened(line, goal)
        if shorter is line or self.of_one(shorter) < self.of_one(line):
            return line
        return shorter


def covers_every_hand(found: GoalLines, condition: StackCondition, hand_size: int) -> bool:
    """Whether every hand that can meet the condition can play one of the lines.

    The search takes the cards that a line does not name for blanks. Where real ones can spoil a
    line, the hand may have another that was not looked for.
    """
    if not found.is_complete or found.largest_hand < hand_size:
        return False
    lines = [LineFacts(line) for line in found.lines if line.plays]
    if any(line.queries_for_no_other_card for line in lines):
        return False
    return not lines or only_asks_for_cards(condition)


def condition_after_play(
    condition: StackCondition,
    pile: DrawPile,
    queries: EffectQueries,
    lines: Sequence[LineFacts],
    hand_size: int,
    draw_cards: Mapping[StackIndexes, DrawCard],
) -> StackCondition:
    """The condition holds as it is, or will once one of the lines is played.

    It serves hands of any size: `hand_size` is that for which the lines were found.
    """
    spendable: StackIndexes = frozenset().union(*draw_cards)
    for draw_card in draw_cards.values():
        spendable |= draw_card.paid_with
        if draw_card.discards:
            spendable = frozenset(range(len(pile.stacks)))
    line_formulas = LineFormulas(
        condition, pile, queries.stacks_matching, _deck_places(draw_cards, pile), spendable
    )

    ways = []
    for line in [LineFacts(NO_PLAY), *lines]:
        in_the_way: StackIndexes = frozenset()
        for stacks, draw_card in draw_cards.items():
            if _rules_out(draw_card, line, pile):
                in_the_way |= stacks
        is_allowed = line_formulas.fewer_than(1, "spent", in_the_way)
        ways.append(formulas.join("and", [is_allowed, line_formulas.formula_of(line, hand_size)]))
    return line_formulas.condition_with(formulas.join("or", ways))


def _deck_places(draw_cards: Mapping[StackIndexes, DrawCard], pile: DrawPile) -> list[Place]:
    """The player knows which cards they have drawn, but not which were banished unseen."""
    if not draw_cards:
        return ["deck"]
    if pile.setup.shields or any(card.effect.banish for card in draw_cards.values()):
        return ["undrawn", "deck"]
    return ["undrawn"]


def _rules_out(draw_card: DrawCard, line: LineFacts, pile: DrawPile) -> bool:
    """Whether a line may no longer be possible once a draw card has been played."""
    effect = draw_card.effect
    forbidden = set(draw_card.forbids)
    if effect.no_other_draws:
        forbidden.add("draw")
    if effect.no_special_summons:
        forbidden.add("special summon")
    if forbidden & line.deeds or line.needs_untouched_turn:
        return True
    if line.looks_back_on - DEEDS or (effect.draw and "draw" in line.looks_back_on):
        return True
    if effect.once_per_turn and any(card.name == draw_card.name for card in line.cards_played):
        return True
    if not (effect.needs and line.extra_deck_cards):
        return False
    cards_left = [sum(pile.deck.cards(zone).values()) - paid for zone, paid in effect.needs.items()]
    return effect.pays_at_random or min(cards_left) < line.extra_deck_cards
