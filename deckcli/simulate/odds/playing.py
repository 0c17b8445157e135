"""Plays a deck's effects for the odds: first its draw cards, and then one line.

"The hand can play one of these lines, and the condition then holds" is itself a condition on the
cards dealt. The solvers play the draw cards toward that, as they would toward any other.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from deckcli.base.errors import DeckcliError
from deckcli.effects.first_turn import on_first_turn
from deckcli.effects.library import EffectLibrary
from deckcli.effects.understanding import CardEffects
from deckcli.model import Card, DrawEffect
from deckcli.simulate.lines import NOTE_ON_GOING_SECOND, FindsLines, Goal, SkippedCard
from deckcli.simulate.odds.compiling import StackCondition
from deckcli.simulate.odds.draw_spells import as_draw_card, shows_unseen_cards
from deckcli.simulate.odds.effects import DrawCard, PlayedCondition, PlaySummary, find_draw_cards
from deckcli.simulate.odds.goals import goal_of
from deckcli.simulate.odds.groups import CardGroups, StackIndexes
from deckcli.simulate.odds.line_facts import LineFacts
from deckcli.simulate.odds.line_odds import EffectQueries, condition_after_play
from deckcli.simulate.odds.line_search import LineSearch
from deckcli.simulate.odds.play_notes import notes_on_terms, reasons_for_a_floor
from deckcli.simulate.pile import DrawPile, with_one_copy_of

_LARGEST_HAND_SEARCHED = 6
"""A larger hand is served by the lines of one this large."""
_MOST_CARDS_SEARCHED = 200
"""The most different cards in a deck whose lines are looked for."""
_MOST_COPIES_OF_A_REAL_CARD = 4
_LUCK_REASON = "what it draws, digs or mills is not counted"

_DrawCards = dict[StackIndexes, DrawCard]


class DeckEffects(NamedTuple):
    library: EffectLibrary
    open_finder: Callable[[DrawPile, int], FindsLines]
    """Given a pile, and the size of the hand."""
    why_no_lines: str
    """Empty if the finder can be opened."""


class EffectPlayer:
    def __init__(
        self,
        pile: DrawPile,
        groups: CardGroups,
        shorthand: Mapping[str, DrawEffect],
        effects: DeckEffects,
    ) -> None:
        """`shorthand` has the draw and dig cards that the user has declared."""
        self._pile = pile
        self._groups = groups
        self._shorthand = shorthand
        self._library = effects.library
        self._open_finder = effects.open_finder
        self._queries = EffectQueries(pile, effects.library)
        self._why_no_lines = effects.why_no_lines
        if not self._why_no_lines and len(pile.stacks) > _MOST_CARDS_SEARCHED:
            self._why_no_lines = (
                f"searches are not played in a deck of over {_MOST_CARDS_SEARCHED} different cards"
            )

    def play(
        self,
        condition: StackCondition,
        cards_seen: int,
        turn: int,
        *,
        second: bool,
        deck_may_change: bool = False,
    ) -> PlayedCondition:
        """If the `deck_may_change`, the result holds for any numbers of the pile's stacks."""
        if self._why_no_lines:
            return self._play_draw_cards_only(condition)

        hand_size = min(cards_seen, _LARGEST_HAND_SEARCHED)
        piles = self._piles_to_search()
        finders = [self._open_finder(pile, hand_size) for pile in piles]
        in_shorthand, notes = self._draw_cards_in_shorthand()
        draw_cards = in_shorthand | self._draw_cards_by_effects(in_shorthand, finders[-1])
        draw_names = {card.name for card in draw_cards.values()}
        lines: list[LineFacts] = []
        is_complete = True
        is_settled = isinstance(condition.formula, bool)
        if not is_settled and (condition.needs_play or self._has_effects_besides(draw_names)):
            for pile, finder in zip(piles, finders, strict=True):
                found = LineSearch(condition, pile, self._queries, finder, hand_size).find()
                lines.extend(found.lines)
                is_complete &= found.is_complete
            if second:
                notes.append(NOTE_ON_GOING_SECOND)
        if lines and cards_seen > hand_size:
            is_complete = False
        may_have_other_lines = deck_may_change and bool(lines)
        if deck_may_change:
            lines = [line for line in lines if not line.counts_the_deck]

        cards_played = dict.fromkeys(card.name for line in lines for card in line.cards_played)
        summary = PlaySummary(
            has_lines=bool(lines),
            cards_played=[name for name in cards_played if name not in draw_names],
            skipped=self._skipped(finders, goal_of(condition), draw_names, in_shorthand),
            is_complete=is_complete,
        )
        doubts = reasons_for_a_floor(summary, condition, has_draw_cards=bool(draw_cards), turn=turn)
        if may_have_other_lines:
            doubts.append("a changed deck may have lines that were not looked for")
        notes.extend(notes_on_terms(condition, self._library))
        if not (draw_cards or lines or condition.needs_play):
            notes.append("no effect that is played helps to meet this condition")
        if lines or condition.needs_play:
            condition = condition_after_play(
                condition, self._pile, self._queries, lines, hand_size, draw_cards
            )
        summary = summary._replace(is_floor=bool(doubts))
        return PlayedCondition(condition, draw_cards, summary, notes=[*notes, *doubts])

    def _piles_to_search(self) -> list[DrawPile]:
        """The deck as it is, and then with the cards that may be swapped in, if there are any."""
        candidates = [stack.card for stack in self._pile.stacks if not stack.copies]
        if not candidates:
            return [self._pile]
        return [self._pile, with_one_copy_of(self._pile, candidates)]

    def _play_draw_cards_only(self, condition: StackCondition) -> PlayedCondition:
        if condition.needs_play:
            raise DeckcliError(
                f"field(), graveyard() and cast() cannot be used, as {self._why_no_lines}"
            )
        draw_cards, notes = find_draw_cards(self._pile, self._groups, self._shorthand)
        if not draw_cards:
            notes.append(
                "this deck has no draw or dig card that can be played; declare one with --effect"
            )
        has_real_cards = any(stack.card.known for stack in self._pile.stacks)
        if has_real_cards:
            notes.append(self._why_no_lines)
        return PlayedCondition(condition, draw_cards, PlaySummary(is_floor=has_real_cards), notes)

    def _draw_cards_in_shorthand(self) -> tuple[_DrawCards, list[str]]:
        effects_of = self._library.effects_of
        redefined = [card for card in self._copies if effects_of(card).source == "declared"]
        return find_draw_cards(self._pile, self._groups, self._shorthand, redefined)

    def _draw_cards_by_effects(self, in_shorthand: _DrawCards, finder: FindsLines) -> _DrawCards:
        draw_cards = {}
        for card, stacks in self._queries.stacks_by_card.items():
            effects = self._effects_of(card)
            if effects.is_blocked or any(stacks & other for other in in_shorthand):
                continue
            draw_card = as_draw_card(card, effects.effects, self._pile, self._queries, finder)
            if draw_card:
                draw_cards[stacks] = draw_card
        return draw_cards

    def _skipped(
        self,
        finders: Sequence[FindsLines],
        goal: Goal,
        draw_names: set[str],
        in_shorthand: _DrawCards,
    ) -> list[SkippedCard]:
        """Shorthand says all that a card does, and the made-up names of a sketch do nothing."""
        is_sketch = any(
            copies > _MOST_COPIES_OF_A_REAL_CARD and not card.known
            for card, copies in self._copies.items()
        )
        names_in_shorthand = {card.name for card in in_shorthand.values()}
        skipped = {}
        for each in finders[0].skipped(goal):
            if each.card.name not in names_in_shorthand and (each.card.known or not is_sketch):
                skipped[each.card] = each
        # A card that the goal asks for may be in shorthand, or one that may be swapped in.
        for each in finders[-1].skipped(goal):
            is_real = each.card.known or each.card.name in names_in_shorthand
            if is_real and each.card in goal.in_play:
                skipped[each.card] = each._replace(copies=self._copies[each.card])
        for card, copies in self._copies.items():
            rests_on_luck = shows_unseen_cards(self._effects_of(card).effects)
            if copies and rests_on_luck and card.name not in draw_names:
                skipped.setdefault(card, SkippedCard(card, copies, _LUCK_REASON))
        return sorted(skipped.values(), key=lambda each: -each.copies)

    def _effects_of(self, card: Card) -> CardEffects:
        return on_first_turn(self._library.effects_of(card))

    def _has_effects_besides(self, names: set[str]) -> bool:
        effects = [self._effects_of(each) for each in self._copies if each.name not in names]
        return any(effect.do for each in effects for effect in each.effects)

    @cached_property
    def _copies(self) -> dict[Card, int]:
        """Of every zone but the Side Deck. A card that may be swapped in has none."""
        copies = {stack.card: 0 for stack in self._pile.stacks}
        copies.update(self._pile.deck.played_cards())
        return copies
