"""Turns "the hand can play this line" into a formula that the solvers can count.

A line was found with blanks for the rest of the hand. In a real hand those are real cards: they may
be the copies that the line needs in the Deck, or bricks, or what the condition still lacks. So the
formula of a line says that its cards are in the hand, that its needs are in the Deck, and that the
condition holds once the line has moved its cards. What cannot be known is taken at its worst.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping

from deckcli.model import Card
from deckcli.simulate.odds import formulas
from deckcli.simulate.odds.compiling import StackCondition, StackCounter
from deckcli.simulate.odds.conditions import Place
from deckcli.simulate.odds.formulas import Formula, Threshold
from deckcli.simulate.odds.goals import count_among, counted_cards
from deckcli.simulate.odds.groups import StackIndexes
from deckcli.simulate.odds.line_facts import LineFacts
from deckcli.simulate.pile import DrawPile

StacksMatching = Callable[[str], StackIndexes]
"""The stacks that match a query of an effect."""


def stacks_by_card(pile: DrawPile) -> dict[Card, StackIndexes]:
    stacks: dict[Card, StackIndexes] = {}
    for index, stack in enumerate(pile.stacks):
        stacks[stack.card] = stacks.get(stack.card, frozenset()) | {index}
    return stacks


class LineFormulas:
    def __init__(
        self,
        condition: StackCondition,
        pile: DrawPile,
        stacks_matching: StacksMatching,
        deck_places: Iterable[Place] = ("deck",),
        spendable: StackIndexes = frozenset(),
    ) -> None:
        """A line's needs must be in each of `deck_places`. Draw cards may spend `spendable`."""
        self._condition = condition
        self._pile = pile
        self._stacks_matching = stacks_matching
        self._deck_places = list(deck_places)
        self._spendable = spendable
        self._counted = [counted_cards(condition, counter) for counter in condition.counters]
        self._counters: dict[StackCounter, int] = {}
        self._stacks_of = stacks_by_card(pile)

        thresholds = set(formulas.thresholds(condition.formula))
        on_hand = [each for each in thresholds if condition.counters[each.counter].place == "hand"]
        self._wants_in_hand = [each for each in on_hand if each.must_reach]

    def condition_with(self, formula: Formula) -> StackCondition:
        """A formula made here as a condition, with only the counters that it uses."""
        used = sorted({threshold.counter for threshold in formulas.thresholds(formula)})
        new_index = {counter: index for index, counter in enumerate(used)}
        formula = formulas.replace_thresholds(
            formula, lambda threshold: threshold._replace(counter=new_index[threshold.counter])
        )
        all_counters = list(self._counters)
        counters = [all_counters[index] for index in used]
        return StackCondition(formula, counters, self._pile.stacks, self._condition.doubt)

    def holds(self, formula: Formula, held: Counter[int]) -> bool:
        """Whether a formula made here holds for a hand, given as its copies of each stack."""
        totals = {}
        for counter, index in self._counters.items():
            copies = [held[stack] for stack in counter.stacks]
            if counter.place == "deck":
                copies = [self._pile.stacks[stack].copies - held[stack] for stack in counter.stacks]
            totals[index] = sum(map(bool, copies)) if counter.distinct else sum(copies)
        return bool(formulas.evaluate(formula, totals))

    def formula_of(self, facts: LineFacts, hand_size: int) -> Formula:
        """The hand can play the line, and the condition then holds."""
        line = facts.line
        spare_cards = hand_size - len(line.hand) - line.blanks_needed
        if spare_cards < 0:
            return False
        parts = self._has_cards("hand", facts.held)
        for place in self._deck_places:
            parts.extend(self._has_cards(place, line.deck_needs))
        for query in sorted(facts.queries_for_no_other_card):
            stacks = self._stacks_matching(query)
            own_cards = sum(not stacks.isdisjoint(self._stacks_of[card]) for card in line.hand)
            parts.append(self.fewer_than(own_cards + 1, "hand", stacks))

        # A card that pays a cost cannot also be kept for the condition.
        ways = []
        if line.blanks_needed:
            ways.append(self._condition_after(facts, others_help=False))
        if not line.blanks_needed or self._cards_lacking(facts) <= spare_cards:
            ways.append(self._condition_after(facts, others_help=True))
        return formulas.join("and", [*parts, formulas.join("or", ways)])

    def fewer_than(self, number: int, place: Place, stacks: StackIndexes) -> Formula:
        return self._threshold(StackCounter(place, stacks), number, must_reach=False)

    def _has_cards(self, place: Place, copies_by_card: Mapping[Card, int]) -> list[Formula]:
        parts = []
        for card, copies in copies_by_card.items():
            counter = StackCounter(place, self._stacks_of.get(card, frozenset()))
            parts.append(self._threshold(counter, copies, must_reach=True))
        return parts

    def _threshold(self, counter: StackCounter, number: int, *, must_reach: bool) -> Formula:
        if number <= 0:
            return must_reach
        if not counter.stacks:
            return not must_reach
        index = self._counters.setdefault(counter, len(self._counters))
        return Threshold(index, number, must_reach)

    # The condition, once a line has been played

    def _condition_after(self, facts: LineFacts, *, others_help: bool) -> Formula:
        """`others_help`: whether the cards that the line does not name count toward the hand."""

        def after(threshold: Threshold) -> Formula:
            place = self._condition.counters[threshold.counter].place
            if place == "hand" and threshold.must_reach:
                return self._want_after(threshold, facts, others_help)
            if place == "hand":
                return self._limit_after(threshold, facts)
            if place == "shields":
                counter = self._condition.counters[threshold.counter]
                return self._threshold(counter, threshold.number, must_reach=threshold.must_reach)
            if place == "deck":
                return self._deck_after(threshold, facts)
            return self._in_play_after(threshold, facts)

        return formulas.replace_thresholds(self._condition.formula, after)

    def _want_after(self, want: Threshold, facts: LineFacts, others_help: bool) -> Formula:
        lacking = want.number - self._count_at_end(want, facts)
        if lacking <= 0 or not others_help:
            return lacking <= 0
        line = facts.line
        counter = self._condition.counters[want.counter]
        if counter.distinct:
            other_cards = self._without(counter, [*line.hand, *line.end.hand])
            return self._threshold(other_cards, lacking, must_reach=True)
        own_cards = count_among(line.hand, self._counted[want.counter].maybe, distinct=False)
        return self._threshold(counter, own_cards + lacking, must_reach=True)

    def _limit_after(self, limit: Threshold, facts: LineFacts) -> Formula:
        """It must hold before the line too: to Summon a brick is not to have drawn none."""
        line = facts.line
        counter = self._condition.counters[limit.counter]
        before = self._threshold(counter, limit.number, must_reach=False)
        room = limit.number - self._count_at_end(limit, facts) - facts.unknown_drawn
        if room <= 0:
            return False
        if counter.distinct:
            after = self._threshold(self._without(counter, line.end.hand), room, must_reach=False)
        else:
            own_cards = count_among(line.hand, self._counted[limit.counter].surely, distinct=False)
            after = self._threshold(counter, own_cards + room, must_reach=False)
        return formulas.join("and", [before, after])

    def _cards_lacking(self, facts: LineFacts) -> int:
        """The most other cards that the condition may need kept in the hand."""
        return sum(
            max(0, want.number - self._count_at_end(want, facts)) for want in self._wants_in_hand
        )

    def _deck_after(self, threshold: Threshold, facts: LineFacts) -> Formula:
        counter = self._condition.counters[threshold.counter]
        counted = self._counted[threshold.counter]
        moved = {card: net for card, net in facts.taken_from_deck.items() if card in counted.maybe}
        number = threshold.number
        if threshold.must_reach:
            number += facts.unknown_drawn + facts.unknown_milled
        else:
            number -= facts.blanks_put_back

        if counter.distinct:
            counter = self._without(counter, moved)
            if not threshold.must_reach:
                number -= len(moved)
        else:
            for card, taken in moved.items():
                does_harm = (taken > 0) == threshold.must_reach
                if does_harm or card in counted.surely:
                    number += taken
        return self._threshold(counter, number, must_reach=threshold.must_reach)

    def _in_play_after(self, threshold: Threshold, facts: LineFacts) -> Formula:
        counter = self._condition.counters[threshold.counter]
        room = threshold.number - self._count_at_end(threshold, facts)
        if threshold.must_reach:
            return room <= 0
        if counter.place == "field":
            return room > 0

        # What pays for a line or for a draw card may be a card that must stay out of this place.
        main_stacks = counter.stacks.intersection(range(len(self._pile.stacks)))
        parts = [room > 0, self.fewer_than(1, "spent", main_stacks & self._spendable)]
        if counter.place == "graveyard" and main_stacks:
            room -= facts.unknown_milled + min(facts.unknown_drawn, facts.blanks_discarded)
            parts.append(room > 0)
            if room <= facts.blanks_discarded:
                surely = self._counted[threshold.counter].surely
                own_cards = count_among(facts.line.hand, surely, distinct=False)
                parts.append(self.fewer_than(own_cards + room, "hand", main_stacks))
        return formulas.join("and", parts)

    def _count_at_end(self, threshold: Threshold, facts: LineFacts) -> int:
        counter = self._condition.counters[threshold.counter]
        cards = self._counted[threshold.counter].at_worst(threshold)
        in_place = getattr(facts.line.end, counter.place)
        return count_among(in_place, cards, distinct=counter.distinct)

    def _without(self, counter: StackCounter, cards: Iterable[Card]) -> StackCounter:
        stacks = counter.stacks
        for card in cards:
            stacks -= self._stacks_of.get(card, frozenset())
        return counter._replace(stacks=stacks)
