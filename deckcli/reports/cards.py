"""The report of `card`."""

import textwrap
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from deckcli.base.words import printable
from deckcli.builder import card_facts
from deckcli.formats import FormatOnDate
from deckcli.model import Card, Game
from deckcli.reports.style import StyledCell, bold, coloured, dim, text_table
from deckcli.services.card_lookup import CardDetails, CardLookup
from deckcli.services.workspace import Workspace

if TYPE_CHECKING:
    from deckcli.services.card_effects import ExplainedCard

_WIDEST_LINE = 100
_ROOM_FOR_LABELS = 16
_MOST_LINES_PER_FACT = 3
_STATUS_COLOURS = {"legal": "legal", "banned": "banned", "not in pool": "banned"}
"""Any other status, such as a limit, has the colour of a warning."""


def lookup_json(
    lookup: CardLookup, explained: Mapping[Card, "ExplainedCard"], workspace: Workspace
) -> dict[str, Any]:
    return {
        "cards": [_card_details_json(each, explained.get(each.card)) for each in lookup.cards],
        "notes": lookup.notes,
        "date": workspace.day,
        "card_data": workspace.card_data(),
    }


def _card_details_json(details: CardDetails, explained: "ExplainedCard | None") -> dict[str, Any]:
    from deckcli.reports.card_effects import effects_json  # a search does without effects

    card = details.card
    text_parts = card_facts.text_parts(card, details.game)
    statuses = {}
    for format_on_date in details.formats:
        statuses[format_on_date.format.id] = format_on_date.status(card)
    return {
        "name": card.name,
        "key": card.key,
        "game": details.game.id,
        "ids": card.ids,
        "counts_as": card.counts_as or None,
        "fields": card.fields,
        "statuses": statuses,
        "text_parts": [{"title": part.title, "text": part.text} for part in text_parts],
        "notes": details.notes,
        "effects": effects_json(explained) if explained else None,
    }


def lookup_text(lookup: CardLookup, explained: Mapping[Card, "ExplainedCard"], width: int) -> str:
    width = min(width, _WIDEST_LINE)
    texts = [_card_text(details, explained.get(details.card), width) for details in lookup.cards]
    return "\n".join(texts)


def _card_text(details: CardDetails, explained: "ExplainedCard | None", width: int) -> str:
    from deckcli.reports.card_effects import effects_text  # a search does without effects

    title = bold(details.card.key) + " " + dim(f"({details.game.name})")
    blocks = [f"{title}\n{_facts_table(details.card, details.game, width)}"]
    for part in card_facts.text_parts(details.card, details.game):
        blocks.append(_text_block(part, width))
    for note in details.notes:
        lines = textwrap.wrap(f"note: {note}", width)
        blocks.append("\n".join(dim(line) for line in lines))
    if explained:
        blocks.append(effects_text(explained, width))
    blocks.append(_status_table(details))
    return "\n\n".join(blocks) + "\n"


def _facts_table(card: Card, game: Game, width: int) -> str:
    facts = {}
    for field in [*card_facts.main_fields(game), *card.fields]:
        if field != card_facts.RULES_TEXT_FIELD and field not in game.hidden_fields:
            facts[field] = _fact_text(card, field, game)
    facts[game.id_name or "id"] = ", ".join(str(card_id) for card_id in card.ids)
    facts["counts as"] = card.counts_as

    rows = []
    for label, value in facts.items():
        # An empty value wraps to no lines, and so has no row.
        lines = textwrap.wrap(
            value, width - _ROOM_FOR_LABELS, max_lines=_MOST_LINES_PER_FACT, placeholder=" ..."
        )
        for index, line in enumerate(lines):
            rows.append([label if index == 0 else "", line])
    return text_table(rows, headers=[])


def _fact_text(card: Card, field: str, game: Game) -> str:
    """The words stay beside any signs, as a query takes the words."""
    words = ", ".join(str(value) for value in card.values(field))
    signs = card_facts.signs_text(card, field, game)
    return f"{signs} ({words})" if signs else words


def _text_block(part: card_facts.TextPart, width: int) -> str:
    lines = [bold(part.title)] if part.title else []
    for paragraph in (part.text or "None.").split("\n"):
        lines.extend(printable(line) for line in textwrap.wrap(paragraph, width))
    return "\n".join(lines)


def _status_table(details: CardDetails) -> str:
    rows = []
    for format_on_date in details.formats:
        status = coloured_status(details.card, format_on_date)
        rows.append([format_on_date.format.id, status, format_on_date.list_date or ""])
    return text_table(rows, headers=["Format", "Status", "List"])


def coloured_status(card: Card, format_on_date: FormatOnDate) -> StyledCell:
    status = format_on_date.status(card)
    return StyledCell(coloured(_STATUS_COLOURS.get(status, "warning"), status))
