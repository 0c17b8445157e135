"""Answers a question about a deck: exactly if that is quick, and else by sampling."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from math import inf
from typing import Any, NamedTuple

from deckcli.base.errors import DeckcliError
from deckcli.base.words import did_you_mean, fold, join_words, pluralize
from deckcli.cards import query
from deckcli.cards.catalogue import Catalogue
from deckcli.cards.query import QueryError
from deckcli.simulate.odds import conditions, exact
from deckcli.simulate.odds.compiling import Problem, problem_of
from deckcli.simulate.odds.conditions import Subject
from deckcli.simulate.odds.effects import Effect, Playable, Solver
from deckcli.simulate.odds.groups import Groups, Members
from deckcli.simulate.odds.odds_file import OddsFile, Question
from deckcli.simulate.pile import DrawPile

SAMPLES = 1_000_000
_SAMPLES_IN_THE_TABLE = 50_000
_TURNS_SHOWN = 5
_TURNS_SHOWN_WITH_EFFECTS = 2


class Odds(NamedTuple):
    probability: float
    interval: tuple[float, float] | None = None
    """The 95% interval of a sampled answer."""
    samples: int = 0

    @property
    def method(self) -> str:
        return "sampled" if self.interval else "exact"


class Method(NamedTuple):
    effects: bool = False
    samples: int = 0
    """Sample this many hands, however quick the exact answer is."""
    exact: bool = False
    """Work it out, however long that takes."""
    seed: int = 0
    plays: int | None = None


class Answer(NamedTuple):
    question: Question
    pile: DrawPile
    seen: int
    odds: Odds
    turns: Sequence[tuple[Odds | None, Odds | None]]
    """Going first and second, from turn 1. None where the deck has run out."""
    effects: Sequence[Effect]
    notes: Sequence[str]

    @property
    def falls_short(self) -> bool:
        return self.odds.probability < self.question.min - 1e-12


class Calculator:
    def __init__(self, pile: DrawPile, catalogue: Catalogue, odds_file: OddsFile) -> None:
        self.pile = pile
        self.catalogue = catalogue
        self.odds_file = odds_file
        self.groups = Groups(pile.stacks, catalogue, odds_file.groups)

    def problem(
        self, condition: str, others: Sequence["Calculator"] = (), apart: Iterable[Members] = ()
    ) -> Problem:
        """A tag or a card may be missing from this deck only if one of the `others` has it."""

        def members(subject: Subject) -> Members:
            if (found := self.groups.members(subject)) is not None:
                return found
            if all(other.groups.members(subject) is None for other in others):
                if condition == subject.text and (
                    hint := did_you_mean(condition, self.odds_file.questions)
                ):
                    raise QueryError(
                        f'there is no question, tag or card "{condition}"{hint}', condition, 0
                    )
                raise QueryError(self.groups.complaint(subject), condition, subject.position)
            self.groups.notes[f'{self.pile.deck.source} has no "{subject.text}"'] = None
            return frozenset()

        problem = problem_of(conditions.parse(condition), self.pile.stacks, members, apart)
        if "shields" in problem.places and not self.pile.setup.shields:
            raise DeckcliError("the condition asks about shields, and this format deals none")
        return problem

    def answer(
        self, question: Question, method: Method, others: Sequence["Calculator"] = ()
    ) -> Answer:
        pile, notes = self.pile, list(self.pile.notes)
        seen = pile.seen(question.turn, question.second, method.plays)
        pile.require(seen)
        effects = self._effects(notes) if method.effects else {}
        problem = self.problem(question.condition, others, effects)
        playable = [
            (problem.class_of[one], effect) for stacks, effect in effects.items() for one in stacks
        ]
        playable = sorted(dict(playable).items(), key=lambda pair: pair[1].priority)
        last = max(question.turn, _TURNS_SHOWN_WITH_EFFECTS if playable else _TURNS_SHOWN)
        table = [
            [pile.seen(turn + 1, second, method.plays) for second in (False, True)]
            for turn in range(last)
        ]
        hands = sorted(
            {hand for row in table for hand in row if pile.holds(hand)},
            key=lambda hand: (hand != seen, hand),
        )
        odds = solve(problem, playable, hands, pile.setup.shields, method)
        if odds[seen].interval and not method.samples:
            notes.append(
                "the exact answer would take too long, so this one is sampled; --exact waits for it"
            )
        if pile.setup.refill:
            played = "the whole hand" if method.plays is None else pluralize(method.plays, "card")
            notes.append(
                f"each turn plays {played} and refills to {pile.setup.refill}; --plays changes that"
            )
        turns = [(odds.get(first), odds.get(second)) for first, second in table if first in odds]
        return Answer(
            question,
            pile,
            seen,
            odds[seen],
            turns,
            list(effects.values()),
            [*notes, *self.groups.notes],
        )

    def overview(self) -> list[tuple[str, int]]:
        """Each tag with its copies; for a deck with none, each kind of card."""
        stacks, game = self.pile.stacks, self.pile.deck.game
        groups = {name: self.groups.tagged(name) or () for name in self.groups.names}
        if groups:
            return [
                (name, sum(stacks[index].copies for index in members))
                for name, members in groups.items()
            ]
        kinds = {
            kind: query.parse(f"is:{kind}", game)
            for kind in (*game.display.kinds, *game.display.highlights)
        }
        known = [stack for stack in stacks if stack.card.known]
        rows = [
            (kind, sum(stack.copies for stack in known if kinds[kind].matches(stack.card)))
            for kind in kinds
        ]
        return [row for row in rows if row[1]] or [
            (stack.card.name, stack.copies) for stack in stacks
        ]

    def _effects(self, notes: list[str]) -> dict[Members, Effect]:
        deck = self.pile.deck
        tables: dict[Members, Mapping[str, Any]] = {}
        for name, known in deck.game.effects.items():
            if stacks := frozenset(
                i for i, stack in enumerate(self.pile.stacks) if fold(stack.card.name) == fold(name)
            ):
                tables[stacks] = known._asdict()
        for name, table in self.odds_file.effects.items():
            if stacks := self.groups.listed_card(name, "the effects"):
                tables[stacks] = table
            else:
                notes.append(
                    f"{name} is not played, as it is not in the {deck.game.zone(deck.game.main_zone).name}"
                )
        effects = {}
        for stacks, table in tables.items():
            effect = Effect(self.pile.stacks[min(stacks)].card.name, **table)
            if short := [
                f"{n} {deck.game.zone(z).name} cards"
                for z, n in effect.needs.items()
                if sum(deck.cards(z).values()) < n
            ]:
                notes.append(f"{effect.name} is not played, as it needs {join_words(short)}")
            else:
                effects[stacks] = effect
        notes += (
            []
            if effects
            else ["no draw or dig card is modelled in this deck; declare one with --effect"]
        )
        return effects


def solve(
    problem: Problem, effects: Playable, hands: Sequence[int], shields: int, method: Method
) -> dict[int, Odds]:
    """The odds for each hand size. The first is the one that was asked about, and gets the most effort."""
    odds: dict[int, Odds] = {}
    budget = inf if method.exact else exact.BUDGET
    with suppress(exact.TooLongError):
        if effects and not method.samples:
            solver = Solver(problem, effects, shields, budget * 3)
            for hand in hands:
                odds[hand] = Odds(min(1.0, solver.probability(hand)))
        elif not method.samples:
            try:
                odds = _exactly(problem, hands, shields, exact.BUDGET)
            except (
                exact.TooLongError
            ):  # the later turns are dearer than the one that was asked about
                odds = _exactly(
                    problem, [hand for hand in hands if hand <= hands[0]], shields, budget
                )
    for hand in (hand for hand in hands if hand not in odds):
        from deckcli.simulate import shuffling
        from deckcli.simulate.odds import sampling

        samples = method.samples or (SAMPLES // 5 if effects else SAMPLES)
        samples = samples if hand == hands[0] else min(samples, _SAMPLES_IN_THE_TABLE)
        hits = sampling.hits(problem, effects, hand, shields, samples, method.seed)
        odds[hand] = Odds(hits / samples, shuffling.share_interval(hits, samples), samples)
    return odds


def _exactly(
    problem: Problem, hands: Sequence[int], shields: int, budget: float
) -> dict[int, Odds]:
    return {
        hand: Odds(chance)
        for hand, chance in exact.probabilities(problem, hands, shields, budget).items()
    }
