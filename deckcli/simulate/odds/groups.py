"""Which of a deck's cards a tag, a name or a query stands for."""

from collections.abc import Callable, Mapping, Sequence

from deckcli.base.errors import DeckcliError
from deckcli.base.words import did_you_mean, fold, join_words, quoted
from deckcli.cards import query
from deckcli.cards.catalogue import Catalogue
from deckcli.simulate.odds.conditions import Subject
from deckcli.simulate.pile import CardCopies

Members = frozenset[int]
"""Indexes of stacks."""
Definitions = Mapping[str, str | Sequence[str]]
"""Groups by name: a query, or cards."""


class Groups:
    def __init__(
        self, stacks: Sequence[CardCopies], catalogue: Catalogue, definitions: Definitions
    ) -> None:
        self._stacks = stacks
        self._catalogue = catalogue
        self._defined = {fold(name): definition for name, definition in definitions.items()}
        self.names = list(
            {
                fold(name): name for name in (*(t for s in stacks for t in s.tags), *definitions)
            }.values()
        )
        """The tags and the defined groups."""
        self.notes: dict[str, None] = {}

    def members(self, subject: Subject) -> Members | None:
        """None if the deck has no such tag or card."""
        if subject.kind == "query":
            return self._matching(subject.text)
        lookups = (self.tagged, self._card) if subject.kind == "word" else (self._card, self.tagged)
        for lookup in lookups:
            if (found := lookup(subject.text)) is not None:
                return found
        is_game_group = (
            subject.kind == "word" and subject.text.lower() in self._catalogue.game.groups
        )
        return self._matching(f"is:{subject.text}") if is_game_group else None

    def tagged(self, name: str) -> Members | None:
        tagged = self._where(lambda stack: fold(name) in map(fold, stack.tags))
        if (definition := self._defined.get(fold(name))) is None:
            return tagged or None
        if isinstance(definition, str):
            return tagged | self._matching(definition)
        return tagged.union(
            *(self.listed_card(card, f"the group {quoted(name)}") for card in definition)
        )

    def complaint(self, subject: Subject) -> str:
        """Why `members` gave None."""
        zone = self._catalogue.game.zone(self._catalogue.game.main_zone).name
        if subject.kind == "name" and self._catalogue.find(subject.text).keys:
            return f"{quoted(subject.text)} is not in the {zone}"
        cards = [stack.card.name for stack in self._stacks]
        first, second = (self.names, cards) if subject.kind == "word" else (cards, self.names)
        hint = did_you_mean(subject.text, [*second, *first, *self._catalogue.game.groups])
        hint = hint or (
            f"; its tags are {join_words(self.names)}"
            if self.names
            else "; define one with --group NAME=QUERY"
        )
        return f"the {zone} has no tag or card {quoted(subject.text)}{hint}"

    def _where(self, test: Callable[[CardCopies], bool]) -> Members:
        return frozenset(index for index, stack in enumerate(self._stacks) if test(stack))

    def _card(self, text: str) -> Members | None:
        keys = {*self._catalogue.find(text).keys, self._catalogue.unknown_card(text).key}
        return self._where(lambda stack: stack.card.key in keys) or None

    def listed_card(self, text: str, where: str) -> Members:
        """A file may name real cards that this version of the deck lacks, but no misspelt one."""
        if (found := self._card(text)) is None and not self._catalogue.find(text).keys:
            hint = did_you_mean(text, (stack.card.name for stack in self._stacks))
            raise DeckcliError(f"{quoted(text)}, in {where}, is no known card{hint}")
        return found or frozenset()

    def _matching(self, text: str) -> Members:
        if not text.strip():
            raise DeckcliError("a group's query is empty, and would match every card")
        parsed = query.parse(text, self._catalogue.game)
        fields = {term.field for term in parsed.terms()}
        known = [stack.card for stack in self._stacks if stack.card.known]
        for field in fields.intersection(
            f for card in known for f in self._catalogue.omitted_fields(card)
        ):
            raise DeckcliError(
                f"the starter cards have no {field}; run `deckcli db sync` to ask about it"
            )
        by_name = fields <= {"name"}
        found = self._where(
            lambda stack: (stack.card.known or by_name) and parsed.matches(stack.card)
        )
        if not found:
            self.notes[f"{{{text}}} matches no card of the deck"] = None
        elif not by_name and len(known) < len(self._stacks):
            self.notes[
                f"unknown cards are taken not to match {{{text}}}; {self._catalogue.missing_card_advice}"
            ] = None
        return found
