"""A parsed query. It tests one card, or picks from a whole catalogue column by column."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, Protocol

from deckcli.base import progress
from deckcli.model import Card, Value

ValueTest = Callable[[Value], bool]

ROLE_FIELD = "is"
"""The field of a term such as `is:handtrap`. Its test takes a card's key, and may be slow."""

STANDING_FIELD = "in format"
"""The field of a term such as `is:banned` or `points>5`. Its test takes a card's key."""


class SearchableCards(Protocol):
    """Cards by row number."""

    @property
    def keys_by_row(self) -> dict[int, str]: ...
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
        if self.field in (ROLE_FIELD, STANDING_FIELD):
            return self.test(card.key)
        values = card.ids if self.field == "id" else card.values(self.field)
        return any(map(self.test, values))

    def select(self, columns: SearchableCards) -> set[int]:
        if self.field == STANDING_FIELD:
            return {row for row, key in columns.keys_by_row.items() if self.test(key)}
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
        for part in self.parts:  # noqa: SIM110  # a generator slows the benchmarks of 8,000 decks
            if not part.matches(card):
                return False
        return True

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
        for part in self.parts:  # noqa: SIM110  # as in `AllOf`
            if part.matches(card):
                return True
        return False

    def select(self, columns: SearchableCards) -> set[int]:
        rows: set[int] = set()
        for part in self.parts:
            rows |= part.select(columns)
        return rows

    def terms(self) -> Iterator[Term]:
        for part in self.parts:
            yield from part.terms()


Query = Term | Not | AllOf | AnyOf


def roles_in(query: Query) -> list[str]:
    """The roles that a query asks about."""
    roles = [term.operand for term in query.terms() if term.field == ROLE_FIELD]
    return list(dict.fromkeys(roles))


def select_rows(query: Query, columns: SearchableCards) -> set[int]:
    """As `query.select`, but a role is tested only on the cards that the other terms leave open."""
    if not roles_in(query):
        return query.select(columns)
    return _select_among(query, columns, columns.all_rows())


def _select_among(query: Query, columns: SearchableCards, rows: set[int]) -> set[int]:
    if not roles_in(query):
        return rows & query.select(columns)
    if isinstance(query, Term):
        tracked_rows = progress.track(sorted(rows), "Reading cards")
        return {row for row in tracked_rows if query.test(columns.keys_by_row[row])}
    if isinstance(query, Not):
        return rows - _select_among(query.part, columns, rows)

    quick_parts_first = sorted(_flat_parts(query), key=lambda part: bool(roles_in(part)))
    if isinstance(query, AllOf):
        for part in quick_parts_first:
            rows = _select_among(part, columns, rows)
        return rows
    selected: set[int] = set()
    for part in quick_parts_first:
        selected |= _select_among(part, columns, rows - selected)
    return selected


def _flat_parts(query: AllOf | AnyOf) -> Iterator[Query]:
    """`(a b) c` has three parts."""
    for part in query.parts:
        if isinstance(part, AllOf | AnyOf) and type(part) is type(query):
            yield from _flat_parts(part)
        else:
            yield part
