"""The reports of `port`."""

from pathlib import Path
from typing import Any

from deckcli.base.words import join_words, pluralize, printable
from deckcli.reports.json import verdict_json
from deckcli.reports.style import bold, text_table
from deckcli.reports.text import fault_label
from deckcli.reports.wording import message_with_fix
from deckcli.services.port import PortedDeck
from deckcli.services.workspace import Workspace

_MOST_CUTS_NAMED = 3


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
                "cost": cut.cost,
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
        "cost": ported.cost,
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


def port_text(ported: PortedDeck, written: Path | None) -> str:
    blocks = [bold(_headline(ported))]
    if ported.cuts:
        blocks.append(_cuts_table(ported))
    blocks.append("\n".join(printable(line) for line in _state_lines(ported)))
    blocks.append("\n".join(_suggestion_lines(ported)))
    if written:
        blocks.append(printable(f"Wrote {written}."))
    elif ported.cuts or ported.moves:
        blocks.append("Nothing was written; -o FILE saves the ported deck.")
    return "\n\n".join(block for block in blocks if block) + "\n"


def _headline(ported: PortedDeck) -> str:
    target = ported.draft.format.id
    list_date = ported.draft.format_on_date.list_date
    if list_date:
        target += f" (list of {list_date})"
    copies = sum(cut.copies for cut in ported.cuts)
    outcome = pluralize(copies, "cut") if copies else "nothing to cut"
    return f"{ported.source} in {target}: {outcome}"


def _cuts_table(ported: PortedDeck) -> str:
    game = ported.draft.deck.game
    rows = []
    for cut in ported.cuts:
        roles = ", ".join(ported.roles[cut.card])
        rows.append([game.zone(cut.zone).heading, cut.copies, cut.card.name, roles, cut.reason])
    return text_table(rows, ["Zone", "Cut", "Card", "Role", "Why"], right=[1])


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


def _suggestion_lines(ported: PortedDeck) -> list[str]:
    """And then the faults that the open slots do not already tell of."""
    game = ported.draft.deck.game
    lines = []
    for suggestion in ported.suggestions:
        names = join_words([card.name for card in suggestion.replaces], most=_MOST_CUTS_NAMED)
        zone = game.zone(suggestion.zone).heading
        lines.append(printable(f"{zone}, for {names} ({suggestion.role}):"))
        lines.append(printable("  " + "; ".join(card.key for card in suggestion.cards)))
    for fault in ported.verdict.faults:
        if fault.rule != "zone-size" or fault in ported.faults_left:
            lines.append(f"{fault_label(fault)}: {printable(message_with_fix(fault))}")
    return lines
