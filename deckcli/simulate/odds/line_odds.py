"""The odds of holding one of some lines, as the cards are dealt and with no draw card played."""

from collections.abc import Sequence

from deckcli.effects.card_queries import parse_card_query, with_effect_fields
from deckcli.effects.library import EffectLibrary
from deckcli.simulate.lines import Line
from deckcli.simulate.odds import formulas
from deckcli.simulate.odds.compiling import StackCondition
from deckcli.simulate.odds.groups import StackIndexes
from deckcli.simulate.odds.line_facts import LineFacts
from deckcli.simulate.odds.line_formulas import LineFormulas
from deckcli.simulate.odds.solving import Odds, OddsSolver, SolverSettings
from deckcli.simulate.pile import DrawPile


class LineOdds:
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


class EffectQueries:
    """Puts the queries of effects to the cards of a pile."""

    def __init__(self, pile: DrawPile, library: EffectLibrary) -> None:
        self._pile = pile
        self._library = library

    def stacks_matching(self, query: str) -> StackIndexes:
        """An unknown card matches only the empty query."""
        game = self._pile.deck.game
        card_query = parse_card_query(query, game)
        stacks = set()
        for index, stack in enumerate(self._pile.stacks):
            effects = self._library.effects_of(stack.card).effects
            card = with_effect_fields(stack.card, effects, game)
            if not query or (card.known and card_query.matches(card)):
                stacks.add(index)
        return frozenset(stacks)
