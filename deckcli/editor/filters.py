"""The trunk's drop-down filters. The game's `[display]` table says which there are, and each choice is a query."""

from collections.abc import Iterator
from typing import NamedTuple

from deckcli.cards import query
from deckcli.cards.catalogue import Catalogue


class Filter(NamedTuple):
    name: str
    choices: dict[str, str]
    """Each query by its label."""


def filters_of(catalogue: Catalogue) -> Iterator[Filter]:
    shown = catalogue.game.display
    if kinds := shown.kinds:
        yield Filter("kind", {kind: f"is:{kind}" for kind in kinds})
    for field in dict.fromkeys(filter(None, [*shown.breakdowns, shown.theme])):
        values = {value for store in catalogue.stores for value, _ in store.column(field)}
        ordered = sorted(
            values,
            key=lambda value: (value, "") if isinstance(value, int) else (0, value.casefold()),
        )
        if ordered:
            yield Filter(
                field, {str(value): f"{field}={query.literal(str(value))}" for value in ordered}
            )
