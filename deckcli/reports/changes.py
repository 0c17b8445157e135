"""The reports of `diff`, `new`, `add`, `remove` and `move`: what changed, and the verdict after."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from deckcli import reports
from deckcli.base.words import printable
from deckcli.builder.comparing import ZoneDiff
from deckcli.legality.results import CheckResults
from deckcli.model import Game, Verdict
from deckcli.reports.json import verdict_json
from deckcli.reports.style import bold, coloured
from deckcli.reports.text import fault_label, verdict_line
from deckcli.reports.wording import message_with_fix
from deckcli.services.workspace import Workspace

if TYPE_CHECKING:  # a command loads only the service that it uses
    from deckcli.services.compare import DeckComparison
    from deckcli.services.edit import SavedEdit


def edit_json(saved: "SavedEdit", workspace: Workspace) -> dict[str, Any]:
    return {
        "changes": _changes_json(saved.changes),
        "deck": verdict_json(saved.verdict),
        "date": workspace.day,
        "card_data": workspace.card_data(),
        "written": [str(saved.path)],
    }


def comparison_json(comparison: "DeckComparison", workspace: Workspace) -> dict[str, Any]:
    document: dict[str, Any] = {
        "sources": [comparison.before.source, comparison.after.source],
        "format": comparison.format.id,
        "changes": _changes_json(comparison.changes),
        "warnings": comparison.warnings,
    }
    if comparison.siding_verdict:
        document["deck"] = verdict_json(comparison.siding_verdict)
    document["date"] = workspace.day
    document["card_data"] = workspace.card_data()
    return document


def _changes_json(changes: Mapping[str, ZoneDiff]) -> dict[str, Any]:
    zones = {}
    for zone_id, diff in changes.items():
        zones[zone_id] = {
            "before": diff.size_before,
            "after": diff.size_after,
            "in": diff.added,
            "out": diff.removed,
        }
    return zones


def edit_text(saved: "SavedEdit") -> str:
    return _changes_text(saved.changes, saved.game) + "\n" + short_verdict_text(saved.verdict)


def short_verdict_text(verdict: Verdict) -> str:
    """A line for each fault, and then the verdict."""
    lines = [
        f"{fault_label(fault)}: {printable(message_with_fix(fault))}" for fault in verdict.faults
    ]
    lines.append(verdict_line(verdict))
    return "\n".join(lines) + "\n"


def comparison_text(comparison: "DeckComparison", workspace: Workspace) -> str:
    text = _changes_text(comparison.changes, comparison.format.game)
    if comparison.siding_verdict:
        results = CheckResults([comparison.siding_verdict], workspace.day, workspace.card_data())
        text += "\n" + "".join(reports.render("text", results))
    return text


def _changes_text(changes: Mapping[str, ZoneDiff], game: Game) -> str:
    blocks = []
    for zone_id, diff in changes.items():
        if diff.added or diff.removed:
            blocks.append(_zone_text(game.zone(zone_id).heading, diff))
    if not blocks:
        return "The decks have the same cards.\n"
    return "\n\n".join(blocks) + "\n"


def _zone_text(heading: str, diff: ZoneDiff) -> str:
    if diff.size_before == diff.size_after:
        size = str(diff.size_after)
    else:
        size = f"{diff.size_before} -> {diff.size_after}"

    # The colours of the verdicts serve as a diff's usual green and red.
    lines = [bold(f"{heading} ({size})")]
    for name, copies in diff.added.items():
        lines.append(coloured("legal", f"+{copies} {name}"))
    for name, copies in diff.removed.items():
        lines.append(coloured("illegal", f"-{copies} {name}"))
    return "\n".join(lines)
