"""What a deck's effects ask about.

A position records only that, so that two positions which no card can tell apart are equal.
"""

from collections.abc import Sequence

from deckcli.effects.card_queries import parse_card_query
from deckcli.effects.language import Effect, Lock
from deckcli.model import Game
from deckcli.simulate.yugioh.lines.walking import conditions_of, queries_about_play, steps_of


class DeckSurvey:
    """Sets of locks and of remembered happenings are integers, with a bit for each."""

    def __init__(self, effects: Sequence[Effect], game: Game) -> None:
        self.lock_bits: dict[Lock, int] = {}
        self.memory_bits: dict[tuple[str, str], int] = {}
        """For each happening and query that a condition looks back for."""
        self.look_back_locks = 0
        self.states: set[str] = {"face-up", "face-down", "monster card"}
        self.asks_for_stats = False
        self.has_first_actions = any(_comes_first(effect) for effect in effects)
        for effect in effects:
            self._note_locks(effect)
            self._note_memories(effect)
            self._note_queries(effect, game)

    def _next_bit(self) -> int:
        return 1 << (len(self.lock_bits) + len(self.memory_bits))

    def _note_locks(self, effect: Effect) -> None:
        for step in steps_of(effect):
            if step.lock is None:
                continue
            bit = self.lock_bits.setdefault(step.lock, self._next_bit())
            if step.lock.lasts == "whole turn":
                self.look_back_locks |= bit

    def _note_memories(self, effect: Effect) -> None:
        for condition in conditions_of(effect):
            if condition.happened:
                self.memory_bits.setdefault((condition.happened, condition.of), self._next_bit())

    def _note_queries(self, effect: Effect, game: Game) -> None:
        fields = set()
        for text in queries_about_play(effect):
            for term in parse_card_query(text, game).terms():
                fields.add(term.field)
                if term.field == "state":
                    self.states.add(term.operand.lower())
        for step in steps_of(effect):
            for relation in step.relation:
                fields.update(relation.fields)
        if fields & {"atk", "def"}:
            self.asks_for_stats = True


def _comes_first(effect: Effect) -> bool:
    return effect.first_action or "start of duel" in effect.when
