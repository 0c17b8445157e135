"""Changes to a deck that better its odds. Only lists that are legal in the format are proposed."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from deckcli.base.errors import DeckcliError
from deckcli.legality.format_checker import FormatChecker
from deckcli.model import Deck, Entry, Finding
from deckcli.simulate.odds import exact
from deckcli.simulate.odds.calculator import Calculator
from deckcli.simulate.odds.groups import Members
from deckcli.simulate.pile import CardCopies, DrawPile

TOO_LONG = "the condition is too involved to work out exactly for so many lists; simplify it"
_RULES_ON_ONE_CARD = ("banned", "copy-limit", "not-in-pool", "wrong-zone")


class Proposal(NamedTuple):
    probability: float
    changes: Mapping[str, int]
    """Copies more or fewer, by card."""
    size: int
    counts: Mapping[str, int] = {}
    """The copies of each varied group."""
    alike: Sequence[str] = ()
    """Other cards that could go out instead, to the same effect."""


def with_candidates(pile: DrawPile, entries: Sequence[Entry]) -> DrawPile:
    """The pile with no copies yet of cards that may come in."""
    held = {stack.card for stack in pile.stacks}
    new = {
        entry.card: CardCopies(entry.card, 0, entry.tags)
        for entry in entries
        if entry.card not in held
    }
    return pile._replace(stacks=[*pile.stacks, *new.values()])


class Tuner:
    def __init__(
        self,
        calculator: Calculator,
        format_checker: FormatChecker,
        condition: str,
        seen: int,
        kept: Members,
    ) -> None:
        """`kept` are the stacks that must stay as they are."""
        self.pile = pile = calculator.pile
        pile.require(seen)
        self.stacks, self.seen, self.kept = pile.stacks, seen, kept
        self.problem = calculator.problem(condition)
        self.copies = [stack.copies for stack in self.stacks]
        self.format_checker = format_checker
        # `9 Starter` stands for cards that are not chosen yet, so copy limits cannot apply to such a list's unknowns.
        self.sketch = any(
            not stack.card.known and stack.copies > format_checker.format_on_date.copies
            for stack in self.stacks
        )
        self._odds = cache(self._odds_of)

    def odds(self, copies: Sequence[int]) -> float:
        sizes = [0] * len(self.problem.sizes)
        for one, count in zip(self.problem.class_of, copies, strict=True):
            sizes[one] += count
        return self._odds(tuple(sizes))

    def _odds_of(self, sizes: tuple[int, ...]) -> float:
        try:
            return exact.probability(
                self.problem._replace(sizes=sizes), self.seen, self.pile.setup.shields
            )
        except exact.TooLongError:
            raise DeckcliError(TOO_LONG) from None

    def changed(self, *steps: tuple[int, int]) -> list[int]:
        copies = list(self.copies)
        for stack, change in steps:
            copies[stack] += change
        return copies

    def room(self, stack: int, most: int) -> int:
        """How many more copies of a card the deck may have."""
        card, format_on_date = self.stacks[stack].card, self.format_checker.format_on_date
        if self.sketch and not card.known:
            return most
        held = sum(entry.count for entry in self.pile.deck.entries if entry.card is card)
        return (
            0
            if format_on_date.why_not_in_pool[card]
            else max(0, min(most, format_on_date.allowed_copies[card] - held))
        )

    def faults(self, copies: Sequence[int]) -> list[Finding]:
        deck = self.pile.deck
        main = deck.game.main_zone
        entries = [entry for entry in deck.entries if entry.zone != main]
        for (card, *_), count in zip(self.stacks, copies, strict=True):
            entries += (
                [Entry(card, count, main, card.name, possible_zones=() if card.known else (main,))]
                if count
                else []
            )
        changed = Deck(deck.source, deck.game, entries, [0] * len(entries), deck.decklist)
        sketched = {
            stack.card.name for stack in self.stacks if self.sketch and not stack.card.known
        }
        return [
            fault
            for fault in self.format_checker.errors(changed)
            if fault.rule != "copy-limit" or fault.cards[0] not in sketched
        ]

    def doubt_about(self, offer: Entry) -> str:
        """Why a card that was offered may not be among the changes, or nothing."""
        stack = next(index for index, stack in enumerate(self.stacks) if stack.card == offer.card)
        name, before = (
            offer.card.name,
            {(fault.rule, *fault.cards) for fault in self.faults(self.copies)},
        )
        for fault in self.faults(self.changed((stack, 1))):
            if fault.rule in _RULES_ON_ONE_CARD and (fault.rule, *fault.cards) not in before:
                return f"{name} cannot come in: {fault.message}"
        if set(offer.tags) - set(self.stacks[stack].tags):
            return f"{name} keeps the tags that it has in the deck"
        hint = f'; give it a tag, as in --with "{name} [tag]"'
        return (
            "" if self.problem.class_of[stack] else f"the condition does not ask about {name}{hint}"
        )

    def proposal(self, copies: Sequence[int], probability: float) -> Proposal:
        changes: dict[str, int] = {}
        for stack, count in zip(self.stacks, copies, strict=True):
            changes[stack.card.name] = changes.get(stack.card.name, 0) + count - stack.copies
        ordered = sorted(changes.items(), key=lambda change: change[1] < 0)
        return Proposal(
            probability, {name: change for name, change in ordered if change}, sum(copies)
        )

    def swaps(self, top: int) -> list[Proposal]:
        """The best single swaps that help, or that make an illegal deck legal."""
        free = [index for index in range(len(self.stacks)) if index not in self.kept]
        floor = -1 if self.faults(self.copies) else self.odds(self.copies) + 1e-12
        by_effect: dict[tuple[int, int], list[int]] = {}
        for coming in free:
            for going in free:
                if self.copies[going] and going != coming and self.room(coming, 1):
                    by_effect.setdefault((coming, self.problem.class_of[going]), []).append(going)
        scored = [
            (self.odds(self.changed((coming, 1), (outs[0], -1))), coming, outs)
            for (coming, _), outs in by_effect.items()
        ]

        def legal() -> Iterator[Proposal]:
            for probability, coming, outs in sorted(scored, key=lambda swap: -swap[0]):
                allowed = [
                    out
                    for out in outs
                    if probability > floor and not self.faults(self.changed((coming, 1), (out, -1)))
                ]
                if allowed:
                    best = self.proposal(self.changed((coming, 1), (allowed[-1], -1)), probability)
                    yield best._replace(alike=[self.stacks[out].card.name for out in allowed[:-1]])

        return list(islice(legal(), top))
