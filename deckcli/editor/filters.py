"""The trunk's drop-down filters. The game's `[display]` table says which there are."""

from typing import NamedTuple

from deckcli.cards import query
from deckcli.cards.catalogue import Catalogue
from deckcli.model import Value


class DropDownFilter(NamedTuple):
    name: str
    queries: dict[str, str]
    """The query of each choice, by its label."""


def drop_down_filters(catalogue: Catalogue) -> list[DropDownFilter]:
    display = catalogue.game.display
    filters = []
    if display.kinds:
        filters.append(DropDownFilter("kind", {kind: f"is:{kind}" for kind in display.kinds}))

    fields = list(display.breakdowns)
    if display.theme:
        fields.append(display.theme)
    for field in dict.fromkeys(fields):
        labels = _values_in_catalogue(catalogue, field)
        if labels:
            queries = {label: f"{field}={query.literal(label)}" for label in labels}
            filters.append(DropDownFilter(field, queries))
    return filters


def _values_in_catalogue(catalogue: Catalogue, field: str) -> list[str]:
    values = set()
    for store in catalogue.stores:
        for value, _rows in store.column(field):
            values.add(value)
    return [str(value) for value in sorted(values, key=_sort_key)]


def _sort_key(value: Value) -> tuple[int, str]:
    """A number field can also hold text, such as `?`, which sorts next to 0."""
    if isinstance(value, int):
        return value, ""
    return 0, value.casefold()
