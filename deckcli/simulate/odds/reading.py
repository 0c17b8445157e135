"""Reads a condition for one deck: what each of its words stands for.

A word is first a tag, a group or a card; then a question of the odds file; then a role, or
`won`; and last, unless an odds file has it, a nickname or a part of the name of one card.
"""

from collections.abc import Mapping, Sequence
from functools import cache, cached_property, partial

from deckcli.base.errors import DeckcliError
from deckcli.base.words import did_you_mean, fold, quoted
from deckcli.cards.query import QueryError, searchable_roles
from deckcli.formats.short_names import take_only_card, whole_name
from deckcli.model import Card
from deckcli.simulate.odds.bounds import Doubt, doubt_on_odds
from deckcli.simulate.odds.compiling import StackCondition, count_by_stack
from deckcli.simulate.odds.conditions import (
    GAME_IS_WON,
    PLACES_OF_PLAY,
    BooleanCondition,
    CardSelector,
    ComboCondition,
    Condition,
    CountCondition,
    Place,
)
from deckcli.simulate.odds.groups import CardGroups, StackIndexes
from deckcli.simulate.odds.odds_file import Question
from deckcli.simulate.odds.parsing import parse_condition
from deckcli.simulate.pile import CardCopies, DrawPile

_WON = "won"
_WORDS_OF_PLAY = (_WON, "win", "mana")
"""These are never taken for a part of a card's name."""
_WON_IS_NO_CARD = '"won" is true or false of a game, and cannot be counted or put in a place'
_NEEDS_WHOLE_GAMES = "{} needs whole games to be played out; use `deckcli goldfish --goal`"


class ConditionReader:
    def __init__(
        self, pile: DrawPile, groups: CardGroups, questions: Mapping[str, Question]
    ) -> None:
        self._pile = pile
        self._groups = groups
        self._questions = questions
        self._names_by_folded = {fold(name): name for name in questions}

    def read(
        self, text: str, other: "ConditionReader | None" = None, *, in_whole_games: bool = False
    ) -> StackCondition:
        """The deck may lack a tag or a card that the `other` deck has.

        `won` and `mana()` are errors, unless the condition is to be met `in_whole_games`.
        """

        def select(selector: CardSelector, place: Place) -> StackIndexes:
            if place == "mana" and not in_whole_games:
                raise self._error(_NEEDS_WHOLE_GAMES.format("mana()"), selector, text)
            stacks = self._groups_for(place).select(selector)
            if stacks is None:
                selector = self._with_whole_name(selector, text, other)
                stacks = self._groups_for(place).select(selector)
            if stacks is not None:
                return stacks
            if other is None or other._groups_for(place).select(selector) is None:
                raise self._error(self._why_missing(selector, place, text), selector, text)
            self._groups.add_note(f'{self._pile.deck.source} has no "{selector.text}"')
            return frozenset()

        def with_wins(tree: Condition) -> Condition:
            if isinstance(tree, BooleanCondition):
                return tree._replace(parts=tuple(with_wins(part) for part in tree.parts))
            if isinstance(tree, ComboCondition) or not self._is_a_win(tree, other):
                return tree
            if not in_whole_games:
                raise self._error(_NEEDS_WHOLE_GAMES.format('"won"'), tree.selectors[0], text)
            return GAME_IS_WON

        tree = with_wins(parse_condition(text, partial(self._find_question, other=other)))
        condition = count_by_stack(tree, self._pile.stacks, select)
        condition = condition._replace(doubt=doubt_on_odds(tree, cache(self._doubt_on_cards)))
        has_shields = any(counter.place == "shields" for counter in condition.counters)
        if has_shields and not self._pile.setup.shields:
            raise DeckcliError("the condition asks about shields, and this format deals none")
        if condition.needs_play:
            return condition._replace(stacks=self._stacks_in_play)
        return condition

    def _with_whole_name(
        self, selector: CardSelector, text: str, other: "ConditionReader | None"
    ) -> CardSelector:
        """A short name means the same card in both decks, and the user is told which."""
        is_from_file = any(text == question.condition for question in self._questions.values())
        if is_from_file or selector.question or selector.kind == "query":
            return selector
        readers = [self, other] if other else [self]
        if any(reader._has_another_meaning(selector) for reader in readers):
            return selector

        in_decks = [card for reader in readers for card in reader._own_cards()]
        offered = [stack.card for stack in self._pile.stacks]
        for cards in (in_decks, offered):
            fitting = self._groups.cards_by_short_name(selector.text, among=cards)
            if fitting:
                card = take_only_card(selector.text, fitting)
                return selector._replace(kind="name", text=whole_name(card))
        return selector

    def _has_another_meaning(self, selector: CardSelector) -> bool:
        """A tag that only the Side Deck has is still a tag, and no card's name."""
        if self._groups_in_play.select_own(selector) is not None:
            return True
        tags = {fold(tag) for entry in self._pile.deck.entries for tag in entry.tags}
        roles = searchable_roles(self._pile.deck.game)
        return fold(selector.text) in {*tags, *map(fold, roles), *_WORDS_OF_PLAY}

    def _own_cards(self) -> list[Card]:
        """Those of the Main and Extra Decks, before any side plan too."""
        stacks = [*self._stacks_in_play, *self._pile.unsided_stacks]
        return [stack.card for stack in stacks if stack.copies]

    def _find_question(
        self, selector: CardSelector, open_questions: Sequence[str], other: "ConditionReader | None"
    ) -> tuple[str, str] | None:
        name = selector.text
        if name not in self._questions:
            name = self._names_by_folded.get(fold(name), "")
        if not name or selector.kind == "query":
            return None
        if self._is_players_own(selector, other):
            return None
        # A question may be named after the role that it asks about, or after the win.
        if name in open_questions and fold(name) in (_WON, *self._groups.role_names()):
            return None

        question = self._questions[name]
        if question.second or question.turn > 1:
            self._groups.add_note(
                f"as a term, the question {quoted(name)} gives only its condition, "
                "and not its own turn or going second"
            )
        return name, question.condition

    def _is_a_win(self, count: CountCondition, other: "ConditionReader | None") -> bool:
        """Whether it is the word `won` by itself, and no tag has that name."""
        selector = count.selectors[0]
        if selector.kind != "word" or fold(selector.text) != _WON:
            return False
        return count == CountCondition((selector,)) and not self._is_players_own(selector, other)

    def _is_players_own(self, selector: CardSelector, other: "ConditionReader | None") -> bool:
        """Whether it is a tag, a group or a card of either deck."""
        readers = [self, other] if other else [self]
        return any(each._groups_in_play.select_own(selector) is not None for each in readers)

    def _doubt_on_cards(self, selector: CardSelector, place: Place) -> Doubt:
        return self._groups_for(place).doubt_on(selector)

    def _groups_for(self, place: Place) -> CardGroups:
        if place in PLACES_OF_PLAY:
            return self._groups_in_play
        return self._groups

    @cached_property
    def _groups_in_play(self) -> CardGroups:
        return self._groups.with_stacks(self._stacks_in_play)

    @cached_property
    def _stacks_in_play(self) -> list[CardCopies]:
        """The pile's stacks, and then those of the Extra Deck."""
        deck = self._pile.deck
        stacks = list(self._pile.stacks)
        for entry in deck.entries:
            zone = deck.game.zone(entry.zone)
            if entry.zone != deck.game.main_zone and not (zone.is_reserve or zone.holds_one_card):
                stacks.append(CardCopies(entry.card, entry.count, entry.tags))
        return stacks

    def _why_missing(self, selector: CardSelector, place: Place, text: str) -> str:
        if selector.kind == "word" and fold(selector.text) == _WON:
            return _WON_IS_NO_CARD
        message = self._groups_for(place).explain_missing(selector)
        if self._groups_in_play.select(selector) is not None:
            return f"{message}; ask about it with field(), graveyard() or cast()"
        # A word may be the misspelt name of a question.
        hint = did_you_mean(selector.text, self._questions)
        if hint and (selector.text == text or "did you mean" not in message):
            return f'there is no question, tag or card "{selector.text}"{hint}'
        return message

    def _error(self, message: str, selector: CardSelector, text: str) -> QueryError:
        if selector.question:
            message = f'in the question "{selector.question}": {message}'
            text = self._questions[selector.question].condition
        return QueryError(message, text, selector.position)
