"""What the odds need to know of a line: what it moves, and what it takes for granted."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import get_args

from deckcli.effects.language import Condition, Step
from deckcli.effects.vocabulary import ALL, Barred
from deckcli.model import Card
from deckcli.simulate.lines import BLANK, Change, Line

NO_PLAY = Line(hand=(), plays=(), deck_needs={}, blanks_needed=0)

DEEDS = frozenset(
    [kind for kind in get_args(Barred) if kind.endswith("summon")] + ["draw", "set", "material"]
)
"""The things that a lock can forbid, and that `LineFacts.deeds` tells of."""

_PLACES_OF_SPENT_CARDS = frozenset(["graveyard", "banished"])


class LineFacts:
    def __init__(self, line: Line) -> None:
        self.line = line
        self.held = Counter(line.hand)
        self.taken_from_deck: Counter[Card] = Counter()
        """Less those that go back."""
        self.extra_deck_cards = 0
        """The most cards of the Extra Deck that it can have used."""
        self.blanks_discarded = 0
        self.blanks_put_back = 0
        self.unknown_drawn = 0
        self.unknown_milled = 0
        self.deeds: set[str] = set()
        """What it does that a lock can forbid, in the words of `vocabulary.Barred`."""
        for play in line.plays:
            for change in play.changes:
                self._count(change)
                self.deeds.update(_deeds_of(change))

        effects = [play.effect for play in line.plays if play.effect]
        steps = [step for each in effects for step in steps_in((*each.cost, *each.do))]
        conditions = [condition for effect in effects for condition in effect.if_]
        conditions.extend(condition for step in steps for condition in step.if_)
        self._conditions = list(_conditions_in(conditions))
        self._limits = [each for each in self._conditions if each.at_most is not None]
        self._empties_the_hand = any(step.move == ALL and "hand" in step.from_ for step in steps)
        self._must_come_first = any(
            effect.first_action or "start of duel" in effect.when for effect in effects
        )
        self.looks_back_on = {
            step.lock.no for step in steps if step.lock and step.lock.lasts == "whole turn"
        }
        """What must not have been done earlier in the turn."""

    @property
    def counts_the_hand(self) -> bool:
        """Whether it holds only for a hand of the size that it was found for."""
        counts_any_card = any("hand" in each.in_ and not each.of for each in self._conditions)
        return counts_any_card or self._empties_the_hand

    @property
    def needs_untouched_turn(self) -> bool:
        """Whether having played any card before it might spoil it."""
        minds_earlier_plays = any(
            each.happened or _PLACES_OF_SPENT_CARDS.intersection(each.in_) for each in self._limits
        )
        return minds_earlier_plays or self._must_come_first or self.counts_the_hand

    @property
    def queries_for_no_other_card(self) -> set[str]:
        """It rests on the rest of the hand matching none of these, as blanks do not."""
        places = {"hand"}
        if self.blanks_discarded:
            places.update(_PLACES_OF_SPENT_CARDS)
        return {each.of for each in self._limits if each.of and places.intersection(each.in_)}

    @property
    def counts_the_deck(self) -> bool:
        """Whether it asks of the Deck what `Line.deck_needs` does not say."""
        return any("deck" in each.in_ for each in self._conditions)

    @property
    def cards_played(self) -> list[Card]:
        """Those whose effects it uses."""
        return [play.card for play in self.line.plays if play.card and play.effect]

    def without_idle_cards(self) -> Line:
        """The line without the cards that only lie in the hand. It may then fall short of its goal.

        `LineFormulas` lets any card of the hand make up what a line lacks, so it serves more hands.
        """
        line = self.line
        if any("hand" in each.in_ for each in self._conditions):
            return line
        used = {play.card for play in line.plays if play.area == "hand"}
        for play in line.plays:
            used.update(change.card for change in play.changes if change.origin == "hand")
        idle = Counter(card for card in line.hand if card not in used)
        left_in_hand = list((Counter(line.end.hand) - idle).elements())
        return line._replace(
            hand=[card for card in line.hand if card in used],
            end=line.end._replace(hand=left_in_hand),
        )

    def _count(self, change: Change) -> None:
        self.extra_deck_cards += change.origin == "extra deck"
        if change.kind in ("draw", "look") and change.step:
            self.unknown_drawn += change.step.draw or 1
        if change.kind == "mill" and change.step:
            self.unknown_milled += change.step.mill
        if change.kind != "move" or change.card is None or change.origin == change.destination:
            return
        if change.card is BLANK:
            self.blanks_discarded += change.origin == "hand"
            self.blanks_put_back += change.destination == "deck"
        elif change.origin == "deck":
            self.taken_from_deck[change.card] += 1
        elif change.destination == "deck":
            self.taken_from_deck[change.card] -= 1


def steps_in(steps: Iterable[Step]) -> Iterator[Step]:
    """Each step, and those inside it."""
    for step in steps:
        yield step
        for branch in (*step.either, step.at_end_of_turn):
            yield from steps_in(branch)


def _conditions_in(conditions: Iterable[Condition]) -> Iterator[Condition]:
    for condition in conditions:
        yield condition
        yield from _conditions_in(condition.any)


def _deeds_of(change: Change) -> list[str]:
    if change.kind == "draw":
        return ["draw"]
    if change.how == "normal summon":
        return ["summon", "normal summon"]
    if change.kind == "token" or change.how.endswith(" summon"):
        return ["summon", "special summon", change.how]
    if change.how in ("set", "material"):
        return [change.how]
    return []
