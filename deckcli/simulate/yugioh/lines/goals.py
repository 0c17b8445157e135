"""The search for the smallest hands that reach a goal."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, combinations_with_replacement, count, islice

from deckcli.base import progress
from deckcli.model import Card
from deckcli.simulate.lines import Goal, GoalLines, Line
from deckcli.simulate.yugioh.lines.board import Board
from deckcli.simulate.yugioh.lines.card_rules import CardRules
from deckcli.simulate.yugioh.lines.duel import Duel
from deckcli.simulate.yugioh.lines.goal_plays import interest_in
from deckcli.simulate.yugioh.lines.recording import line_to, position_of
from deckcli.simulate.yugioh.lines.search import Search
from deckcli.simulate.yugioh.lines.turn import opening
from deckcli.simulate.yugioh.lines.walking import conditions_of, steps_of

_Hand = tuple[Card, ...]

_FIRST_LOOK = 40
"""The positions that each hand gets before any hand gets more."""
_MOST_FOR_ONE_CARD = 4_000
_MOST_FOR_A_LARGER_HAND = 1_500
_MOST_HANDS = 3_000
_HANDS_ALWAYS_TRIED = 2
_SHARE_FOR_ONE_CARD = 0.5
_WANTED_CARD = 6
_WANTED_MATERIAL = 2
_ACTIVATIONS = ("card activated", "effect activated")


class GoalTest:
    def __init__(self, duel: Duel, goal: Goal) -> None:
        self._duel = duel
        self._goal = goal
        self._wanted = [rules for card, rules in duel.rules.items() if card in goal.cards]
        counted = [r for card, r in duel.rules.items() if card in goal.cards | goal.unwanted]
        self._numbers = [number for rules in counted for number in duel.numbers.get(rules, ())]
        self._cards = sum(rules.bit for rules in counted)
        self._answers: dict[object, bool] = {}
        cards_to_set = interest_in(duel, goal).cards_to_set
        self.cards_that_may_matter = [
            rules.card
            for rules in duel.numbers
            if rules in cards_to_set or _may_matter(duel, rules, goal)
        ]
        self._needs = [need for r in self._wanted if r.materials for need in r.materials.need]

    def search_from(self, hand: Sequence[Card]) -> Search:
        return Search(opening(self._duel, hand, self._goal), self.is_met, self._bonus)

    def is_met(self, board: Board) -> bool:
        pieces = board.pieces
        key = (board.cast & self._cards, *[pieces[number].form.area for number in self._numbers])
        if key not in self._answers:
            self._answers[key] = self._goal.is_met(position_of(board))
        return self._answers[key]

    def _bonus(self, board: Board) -> int:
        bonus = 0
        for piece in board.field() + board.areas["hand"]:
            if piece.form.rules in self._wanted:
                bonus += _WANTED_CARD
        for need in self._needs:
            fitting = sum(piece.form.fits[need.of] for piece in board.areas["monster zone"])
            bonus += _WANTED_MATERIAL * min(fitting, need.count)
        return bonus


class SmallestHands:
    def __init__(self, duel: Duel, goal: Goal, budget: int) -> None:
        self._duel = duel
        self._test = GoalTest(duel, goal)
        self._cards = self._test.cards_that_may_matter
        self._budget = budget
        self._lines: list[Line] = []
        self._is_complete = True

    def find(self) -> GoalLines:
        largest_hand = 0
        for size in range(self._duel.hand_size + 1):
            hands = list(islice(self._open_hands(size), _MOST_HANDS + 1))
            is_affordable = len(hands) <= _MOST_HANDS and len(hands) * _FIRST_LOOK <= self._budget
            if size > _HANDS_ALWAYS_TRIED and not (is_affordable and self._is_complete):
                break
            self._is_complete &= len(hands) <= _MOST_HANDS
            self._search(hands[:_MOST_HANDS], size)
            largest_hand = size
        return GoalLines(self._lines, self._is_complete, largest_hand)

    def _open_hands(self, size: int) -> Iterator[_Hand]:
        """The hands of this size that no line so far serves."""
        copies = self._duel.copies
        needs_by_hand = {tuple(line.hand): line.deck_needs for line in self._lines}
        if () in needs_by_hand and not needs_by_hand[()]:
            return
        for hand in combinations_with_replacement(self._cards, size):
            held = Counter(hand)
            if any(number > copies[card] for card, number in held.items()):
                continue
            # Every hand has its cards in the same order, so a part of one can be looked up.
            parts = (part for fewer in range(size) for part in combinations(hand, fewer))
            is_served = any(
                all(copies[c] - held[c] >= number for c, number in needs_by_hand[part].items())
                for part in parts
                if part in needs_by_hand
            )
            if not is_served:
                yield hand

    def _search(self, hands: Sequence[_Hand], size: int) -> None:
        """All the hands get a little of the budget, and those that last then get twice as much."""
        is_one_card = size <= 1
        most = _MOST_FOR_ONE_CARD if is_one_card else _MOST_FOR_A_LARGER_HAND
        kept_back = int(self._budget * _SHARE_FOR_ONE_CARD) if is_one_card else 0
        searches = {hand: self._test.search_from(hand) for hand in hands}
        positions = _FIRST_LOOK
        for round_number in count(1):
            waiting = [search for search in searches.values() if search.has_more_to_try]
            is_first_look = positions == _FIRST_LOOK
            if not waiting or positions > most or (self._budget <= kept_back and not is_first_look):
                break
            if not is_first_look:
                positions = min(positions, 1 + (self._budget - kept_back) // len(waiting))
            for search in progress.track(waiting, f"Hands of {size}, round {round_number}"):
                before = search.positions
                search.run(positions)
                self._budget -= search.positions - before
            positions = max(2 * positions, _FIRST_LOOK + 1)

        for hand, search in searches.items():
            if search.found:
                self._lines.append(line_to(search.found, hand))
            elif not search.is_complete:
                self._is_complete = False


def _may_matter(duel: Duel, rules: CardRules, goal: Goal) -> bool:
    """Whether a card in the hand may be better than a blank, or be missed in the Deck."""
    form = duel.first_forms[duel.numbers[rules][0]]
    if form.area != "deck":
        return False
    if rules.card in goal.cards:
        return True
    if not rules.card.known:
        return False
    if rules.is_monster and not rules.is_blocked:
        return True
    if any(each.does_something for each in rules.abilities):
        return True
    for ability in duel.abilities:
        waits_for_an_activation = not ability.happenings.isdisjoint(_ACTIVATIONS)
        if waits_for_an_activation and not ability.is_about_itself and rules.abilities:
            return True
        queries = [step.of for step in steps_of(ability.effect) if step.from_]
        queries += [condition.of for condition in conditions_of(ability.effect)]
        if any(query and form.fits[query] for query in queries):
            return True
    return False
