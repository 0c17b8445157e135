"""A parsed query. It tests one card, or picks from a whole catalogue column by column."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, Protocol

from deckcli.model import Card, Value

ValueTest = Callable[[Value], bool]


class SearchableCards(Protocol):
    """Cards by row number."""

    def all_rows(self) -> set[int]: ...
    def rows_where(self, field: str, test: ValueTest) -> set[int]: ...


class Term(NamedTuple):
    """Holds when any of a field's values passes the test."""

    field: str
    operator: str
    operand: str
    test: ValueTest

    def matches(self, card: Card) -> bool:
        if self.field == "name":
            return self.test(card.name)
        values = card.ids if self.field == "id" else card.values(self.field)
        return any(map(self.test, values))

    def select(self, columns: SearchableCards) -> set[int]:
        return columns.rows_where(self.field, self.test)

    def terms(self) -> Iterator["Term"]:
        yield self


class Not(NamedTuple):
    part: "Query"

    def matches(self, card: Card) -> bool:
        return not self.part.matches(card)

    def select(self, columns: SearchableCards) -> set[int]:
        return columns.all_rows() - self.part.select(columns)

    def terms(self) -> Iterator[Term]:
        return self.part.terms()


class AllOf(NamedTuple):
    """With no parts, it matches every card."""

    parts: Sequence["Query"]

    def matches(self, card: Card) -> bool:
        return all(part.matches(card) for part in self.parts)

    def select(self, columns: SearchableCards) -> set[int]:
        if not self.parts:
            return columns.all_rows()
        selections = [part.select(columns) for part in self.parts]
        return set.intersection(*selections)

    def terms(self) -> Iterator[Term]:
        for part in self.parts:
            yield from part.terms()


class AnyOf(NamedTuple):
    parts: Sequence["Query"]

    def matches(self, card: Card) -> bool:
        return any(part.matches(card) for part in self.parts)

    def select(self, columns: SearchableCards) -> set[int]:
        rows: set[int] = set()
        for part in self.parts:
            rows |= part.select(columns)
        return rows

    def terms(self) -> Iterator[Term]:
        for part in self.parts:
            yield from part.terms()


Query = Term | Not | AllOf | AnyOf
