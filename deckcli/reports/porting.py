"""The reports of `port`."""

from pathlib import Path
from typing import Any

from deckcli.base.words import join_words, pluralize
from deckcli.reports.json import verdict_json
from deckcli.reports.page import Block, Page, TableBlock, TextBlock, names_in_lines
from deckcli.reports.wording import message_with_fix
from deckcli.services.port import PortedDeck
from deckcli.services.workspace import Workspace

_MOST_CUTS_NAMED = 3
_INDENT = "    "


def port_json(ported: PortedDeck, workspace: Workspace, written: Path | None) -> dict[str, Any]:
    total_points, point_cap = ported.points or (None, None)
    return {
        "source": ported.source,
        "format": ported.draft.format.id,
        "cuts": [
            {
                "name": cut.card.name,
                "zone": cut.zone,
                "count": cut.copies,
                "reason": cut.reason,
                "roles": list(ported.roles[cut.card]),
                "loss": cut.cost,
            }
            for cut in ported.cuts
        ],
        "moves": [
            {
                "name": move.card.name,
                "count": move.copies,
                "from": move.origin,
                "to": move.destination,
            }
            for move in ported.moves
        ],
        "loss": ported.cost,
        "total_points": total_points,
        "point_cap": point_cap,
        "open_slots": [
            {"zone": slots.zone, "open": slots.open, "needed": slots.needed}
            for slots in ported.open_slots
        ],
        "suggestions": [
            {
                "zone": suggestion.zone,
                "role": suggestion.role,
                "replaces": [card.name for card in suggestion.replaces],
                "cards": [card.key for card in suggestion.cards],
            }
            for suggestion in ported.suggestions
        ],
        "deck": verdict_json(ported.verdict),
        "text": ported.draft.text,
        "warnings": list(ported.warnings),
        "date": workspace.day,
        "card_data": workspace.card_data(),
        "written": [str(written)] if written else [],
    }


def port_text(ported: PortedDeck, written: Path | None, width: int) -> str:
    ending = []
    if written:
        ending = [f"Wrote {written}."]
    elif ported.cuts or ported.moves:
        ending = ["Nothing was written; -o FILE saves the ported deck."]
    blocks: list[Block] = [
        _cuts_table(ported, width),
        TextBlock("", _state_lines(ported)),
        TextBlock("", _suggestion_lines(ported, width)),
        TextBlock("", _fault_lines(ported)),
        TextBlock("", ending),
    ]
    return Page(_headline(ported), blocks).fitted(width).text()


def _headline(ported: PortedDeck) -> str:
    target = ported.draft.format.id
    list_date = ported.draft.format_on_date.list_date
    if list_date:
        target += f" (list of {list_date})"
    copies = sum(cut.copies for cut in ported.cuts)
    outcome = pluralize(copies, "cut") if copies else "nothing to cut"
    return f"{ported.source} in {target}: {outcome}"


def _cuts_table(ported: PortedDeck, width: int) -> TableBlock:
    game = ported.draft.deck.game
    rows = []
    for cut in ported.cuts:
        roles = ", ".join(ported.roles[cut.card])
        rows.append([game.zone(cut.zone).heading, cut.copies, cut.card.name, roles, cut.reason])
    headers = ["Zone", "Cut", "Card", "Role", "Why"]
    return TableBlock("", headers, rows, text_columns=(0, 2, 3, 4)).fitted(width)


def _state_lines(ported: PortedDeck) -> list[str]:
    game = ported.draft.deck.game
    lines = []
    for move in ported.moves:
        lines.append(
            f"{move.copies} {move.card.name} moved to the {game.zone(move.destination).name}"
        )
    if ported.points:
        spent, budget = ported.points
        lines.append(f"Points: {spent} of {budget}")
    for slots in ported.open_slots:
        line = f"{game.zone(slots.zone).name}: {pluralize(slots.open, 'open slot')}"
        if slots.needed == slots.open:
            line += " to fill"
        elif slots.needed:
            line += f", of which {slots.needed} must be filled"
        lines.append(line)
    if not ported.verdict.faults:
        lines.append(f"The ported deck is legal in {ported.draft.format.id}.")
    return lines


def _suggestion_lines(ported: PortedDeck, width: int) -> list[str]:
    game = ported.draft.deck.game
    lines = []
    for suggestion in ported.suggestions:
        names = join_words([card.name for card in suggestion.replaces], most=_MOST_CUTS_NAMED)
        zone = game.zone(suggestion.zone).heading
        lines.append(f"{zone}, for {names} ({suggestion.role}):")
        keys = [card.key for card in suggestion.cards]
        lines.extend(_INDENT + line for line in names_in_lines(keys, width - len(_INDENT)))
    return lines


def _fault_lines(ported: PortedDeck) -> list[str]:
    """The faults that the open slots do not already tell of."""
    lines = []
    for fault in ported.verdict.faults:
        if fault.rule != "zone-size" or fault in ported.faults_left:
            lines.append(f"{fault.severity}[{fault.rule}]: {message_with_fix(fault)}")
    return lines
