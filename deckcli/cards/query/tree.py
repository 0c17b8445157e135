"""A parsed query. It tests one card, or picks from a whole catalogue column by column."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, Protocol

from deckcli.model import Card, Value


class Columns(Protocol):
    """Cards by row number."""

    def everything(self) -> set[int]: ...

    def having(self, field: str, test: Callable[[Value], bool]) -> set[int]: ...


class Term(NamedTuple):
    """Holds when any of a field's values passes the test."""

    field: str
    operator: str
    operand: str
    test: Callable[[Value], bool]

    def matches(self, card: Card) -> bool:
        if self.field == "name":
            return self.test(card.name)
        return any(map(self.test, card.ids if self.field == "id" else card.values(self.field)))

    def select(self, columns: Columns) -> set[int]:
        return columns.having(self.field, self.test)

    def terms(self) -> Iterator["Term"]:
        yield self


class Not(NamedTuple):
    part: "Query"

    def matches(self, card: Card) -> bool:
        return not self.part.matches(card)

    def select(self, columns: Columns) -> set[int]:
        return columns.everything() - self.part.select(columns)

    def terms(self) -> Iterator[Term]:
        return self.part.terms()


class AllOf(NamedTuple):
    parts: Sequence["Query"]

    def matches(self, card: Card) -> bool:
        return all(part.matches(card) for part in self.parts)

    def select(self, columns: Columns) -> set[int]:
        return (
            set.intersection(*(part.select(columns) for part in self.parts))
            if self.parts
            else columns.everything()
        )

    def terms(self) -> Iterator[Term]:
        return (term for part in self.parts for term in part.terms())


class AnyOf(NamedTuple):
    parts: Sequence["Query"]

    def matches(self, card: Card) -> bool:
        return any(part.matches(card) for part in self.parts)

    def select(self, columns: Columns) -> set[int]:
        return set[int]().union(*(part.select(columns) for part in self.parts))

    def terms(self) -> Iterator[Term]:
        return (term for part in self.parts for term in part.terms())


Query = Term | Not | AllOf | AnyOf
