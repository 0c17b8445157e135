"""Describes cards."""

import textwrap
from collections.abc import Sequence
from typing import Any

from deckcli.base.words import clipped, pluralize, printable
from deckcli.builder.searching import Found
from deckcli.formats import FormatOnDate
from deckcli.model import Card
from deckcli.reports.style import Styled, bold, dim, marked, table

_PROSE = "text"
_WIDTH = 100


def card_data(card: Card, format_on_date: FormatOnDate) -> dict[str, Any]:
    about = {
        "name": card.name,
        "key": card.key,
        "game": format_on_date.format.game.id,
        "ids": card.ids,
    }
    return {**about, "counts_as": card.counts_as or None, "fields": card.fields}


def found_data(found: Found) -> list[dict[str, Any]]:
    format_on_date = found.format_on_date
    return [
        {
            **card_data(card, format_on_date),
            "format": format_on_date.format.id,
            "status": format_on_date.status(card),
        }
        for card in found.cards
    ]


def found_text(found: Found, sort: str) -> str:
    format_on_date, game = found.format_on_date, found.format_on_date.format.game
    numeric = [
        name for name in found.asked if name in game.fields and game.fields[name].kind == "number"
    ]
    wanted = dict.fromkeys([*game.display.columns, *numeric, sort.removeprefix("-")])
    columns = [name for name in wanted if any(name in card.fields for card in found.cards)]
    rows = [
        (
            card.key,
            *(clipped(card.value_text(name), 28) for name in columns),
            _status(format_on_date, card),
        )
        for card in found.cards
    ]
    numbers = [place for place, name in enumerate(columns, 1) if game.fields[name].kind == "number"]
    total = pluralize(found.total, f"{game.name} card")
    closing = total if found.total == len(rows) else f"{len(rows)} of {total}; --limit shows more"
    return f"{table(rows, ['Name', *(name.title() for name in columns), format_on_date.format.id], numbers)}\n{dim(closing)}\n"


def card_text(card: Card, books: Sequence[FormatOnDate]) -> str:
    game = books[0].format.game
    facts = {
        name: ", ".join(map(str, card.values(name)))
        for name in (*game.display.columns, *card.fields)
        if name != _PROSE and name not in game.hidden_fields
    }
    facts |= {game.id_name or "id": ", ".join(map(str, card.ids)), "counts as": card.counts_as}
    rows = [
        ("" if index else name, line)
        for name, value in facts.items()
        for index, line in enumerate(_wrapped(value, 3))
    ]
    prose = [
        printable(line)
        for paragraph in card.value_text(_PROSE).split("\n")
        for line in textwrap.wrap(paragraph, _WIDTH)
    ]
    statuses = table(
        [
            (
                format_on_date.format.id,
                _status(format_on_date, card),
                format_on_date.list_date or "",
            )
            for format_on_date in books
        ],
        ["Format", "Status", "List"],
    )
    return (
        "\n\n".join(
            filter(
                None,
                [
                    f"{bold(card.key)} {dim(f'({game.name})')}\n{table(rows, [])}",
                    "\n".join(prose),
                    statuses,
                ],
            )
        )
        + "\n"
    )


def _wrapped(text: str, lines: int) -> list[str]:
    return textwrap.wrap(text, _WIDTH - 15, max_lines=lines, placeholder=" ...")


def _status(format_on_date: FormatOnDate, card: Card) -> Styled:
    status = format_on_date.status(card)
    return Styled(
        marked(
            {"legal": "legal", "banned": "banned", "not in pool": "banned"}.get(status, "warning"),
            status,
        )
    )
