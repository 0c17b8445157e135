"""Plays a deck's effects for the odds: first its draw cards, and then one line.

"The hand can play one of these lines, and the condition then holds" is itself a condition on the
cards dealt. The solvers play the draw cards toward that, as they would toward any other.
"""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import NamedTuple

from deckcli.base.errors import DeckcliError
from deckcli.effects.library import EffectLibrary
from deckcli.model import Card, DrawEffect
from deckcli.simulate.lines import FindsLines, SkippedCard
from deckcli.simulate.odds.compiling import StackCondition
from deckcli.simulate.odds.draw_spells import as_draw_card, shows_unseen_cards
from deckcli.simulate.odds.effects import DrawCard, PlayedCondition, PlaySummary, find_draw_cards
from deckcli.simulate.odds.groups import CardGroups, StackIndexes
from deckcli.simulate.odds.line_facts import LineFacts
from deckcli.simulate.odds.line_odds import EffectQueries, condition_after_play
from deckcli.simulate.odds.line_search import LineSearch
from deckcli.simulate.odds.play_notes import notes_on_unplayable_goals, reasons_for_a_floor
from deckcli.simulate.pile import DrawPile, with_one_copy_of

_LARGEST_HAND_SEARCHED = 6
"""A larger hand is served by the lines of one this large."""
_MOST_CARDS_SEARCHED = 200
"""The most different cards in a deck whose lines are looked for."""
_MOST_COPIES_OF_A_REAL_CARD = 4
_LUCK_REASON = "what it draws, digs or mills is not counted"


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
        deck_may_change: bool = False,
    ) -> PlayedCondition:
        """If the `deck_may_change`, the result holds for any numbers of the pile's stacks."""
        if self._why_no_lines:
            return self._play_draw_cards_only(condition)

        hand_size = min(cards_seen, _LARGEST_HAND_SEARCHED)
        piles = self._piles_to_search()
        finders = [self._open_finder(pile, hand_size) for pile in piles]
        draw_cards, notes = self._draw_cards(finders[-1])
        lines: list[LineFacts] = []
        is_complete = True
        if condition.needs_play or self._has_effects:
            for pile, finder in zip(piles, finders, strict=True):
                found = LineSearch(condition, pile, self._queries, finder, hand_size).find()
                lines.extend(found.lines)
                is_complete &= found.is_complete
        if lines and (deck_may_change or cards_seen > hand_size):
            is_complete = False
        if deck_may_change:
            lines = [line for line in lines if not line.counts_the_deck]

        draw_names = {card.name for card in draw_cards.values()}
        cards_played = dict.fromkeys(card.name for line in lines for card in line.cards_played)
        summary = PlaySummary(
            has_lines=bool(lines),
            cards_played=[name for name in cards_played if name not in draw_names],
            skipped=self._skipped(finders[0], draw_names),
            is_complete=is_complete,
        )
        doubts = reasons_for_a_floor(summary, has_draw_cards=bool(draw_cards), turn=turn)
        notes.extend(notes_on_unplayable_goals(condition, self._library))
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

    def _draw_cards(self, finder: FindsLines) -> tuple[dict[StackIndexes, DrawCard], list[str]]:
        """A table of shorthand says all that a card does. The others are told by their effects."""
        effects_by_card = {card: self._library.effects_of(card) for card in self._copies}
        redefined = [card for card, each in effects_by_card.items() if each.source == "declared"]
        draw_cards, notes = find_draw_cards(self._pile, self._groups, self._shorthand, redefined)
        in_shorthand = {stack for stacks in draw_cards for stack in stacks}
        for card, stacks in self._queries.stacks_by_card.items():
            effects = effects_by_card[card]
            if effects.is_blocked or not in_shorthand.isdisjoint(stacks):
                continue
            draw_card = as_draw_card(card, effects.effects, self._pile, self._queries, finder)
            if draw_card:
                draw_cards[stacks] = draw_card
        return draw_cards, notes

    def _skipped(self, finder: FindsLines, draw_names: set[str]) -> list[SkippedCard]:
        """The made-up names of a sketch, such as `34 Other`, stand for cards that do nothing."""
        is_sketch = any(
            copies > _MOST_COPIES_OF_A_REAL_CARD and not card.known
            for card, copies in self._copies.items()
        )
        skipped = {each.card: each for each in finder.skipped() if each.card.known or not is_sketch}
        for card, copies in self._copies.items():
            if copies and shows_unseen_cards(self._library.effects_of(card).effects):
                skipped.setdefault(card, SkippedCard(card, copies, _LUCK_REASON))
        not_played = [each for each in skipped.values() if each.card.name not in draw_names]
        return sorted(not_played, key=lambda each: -each.copies)

    @cached_property
    def _has_effects(self) -> bool:
        effects = [self._library.effects_of(card) for card in self._copies]
        return any(effect.do for each in effects for effect in each.effects)

    @cached_property
    def _copies(self) -> dict[Card, int]:
        """Of every zone but the Side Deck. A card that may be swapped in has none."""
        deck = self._pile.deck
        copies = {stack.card: 0 for stack in self._pile.stacks}
        for entry in deck.entries:
            if not deck.game.zone(entry.zone).is_reserve:
                copies[entry.card] = copies.get(entry.card, 0) + entry.count
        return copies
