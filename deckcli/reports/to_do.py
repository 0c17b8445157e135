"""Who has to do what before an event, and which decklists were set aside, a line for each."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from deckcli.base.words import clipped
from deckcli.legality.results import CheckResults, is_missing, ruling_notes
from deckcli.model import Finding, Player, SetAside, Verdict
from deckcli.reports.readiness import (
    Status,
    in_player_order,
    name_order,
    other_problems,
    player_statuses,
)
from deckcli.reports.wording import sent_at

_MOST_CAUSE_CHARS = 200
_MOST_DECKS_REPEATED = 300
"""A longer list is no summary, and would take much memory in a very large event."""


class Task(NamedTuple):
    heading: str
    """The tasks under one heading come together."""
    who: str
    what: str


def tasks(results: CheckResults) -> Iterator[Task]:
    """The players with something to fix, those who are missing, and then any other problems."""
    statuses = player_statuses(results)
    yield from _fixing_tasks(results, statuses)
    yield from _sending_tasks(results, statuses)
    for verdict in other_problems(results):
        yield Task("Other problems", verdict.source, cause(verdict))


def _fixing_tasks(results: CheckResults, statuses: Mapping[str, Status]) -> Iterator[Task]:
    to_fix = []
    for verdict in results.verdicts:
        if verdict.owner and statuses[verdict.owner.key] == "to fix" and needs_its_player(verdict):
            to_fix.append(verdict)
    if len(to_fix) > _MOST_DECKS_REPEATED:
        yield Task("To fix", f"{len(to_fix):,} decklists", "too many to name twice in this report")
        return

    deck_counts = Counter(verdict.owner.key for verdict in results.verdicts if verdict.owner)
    for verdict in in_player_order(to_fix):
        assert verdict.owner
        who = player_label(verdict.owner)
        what = cause(verdict)
        is_unclear_which = deck_counts[verdict.owner.key] > 1 or not verdict.player
        if who and is_unclear_which and not is_missing(verdict):
            what = f"{verdict.source}: {what}"
        yield Task("To fix", who or verdict.source, what)


def _sending_tasks(results: CheckResults, statuses: Mapping[str, Status]) -> Iterator[Task]:
    late_players = [entry.player for entry in results.set_aside if entry.reason == "late"]
    late_keys = {player.key for player in late_players}
    owners = [verdict.owner for verdict in results.verdicts if verdict.owner]
    missing_players = {
        player.key: player
        for player in late_players + owners
        if statuses.get(player.key) == "missing"
    }
    for player in sorted(missing_players.values(), key=name_order):
        what = "sent no decklist in time" if player.key in late_keys else "has sent no decklist"
        yield Task("Missing", player_label(player) or "An unnamed player", what)


def needs_its_player(verdict: Verdict) -> bool:
    """A missing ban list holds up every deck, and is the organiser's to fetch."""
    if verdict.ruling:
        return not verdict.legal
    return any(fault.rule != "no-list" for fault in verdict.faults)


def causes(verdict: Verdict) -> list[Finding]:
    """What decides a verdict, the weightiest first."""
    faults = sorted(verdict.faults, key=lambda fault: fault.severity != "error")
    return ruling_notes(verdict) or faults


def cause(verdict: Verdict) -> str:
    """`Pot of Greed is forbidden (and 2 more)`."""
    findings = causes(verdict)
    if not findings:
        return ""
    text = clipped(findings[0].message, _MOST_CAUSE_CHARS)
    if len(findings) > 1:
        text += f" (and {len(findings) - 1:,} more)"
    return text


def player_label(player: Player) -> str:
    """`Player 1 (ID 0101, table 4)`. Empty if nothing is known of who they are."""
    name = player.name or player.email
    details = []
    if player.id:
        details.append(f"ID {player.id}")
    if not name and details:
        name = details.pop()
    if player.table:
        details.append(f"table {player.table}")
    if name and details:
        return f"{name} ({', '.join(details)})"
    return name


def set_aside_line(decklist: SetAside) -> str:
    """`form.csv#7 (Player 1): superseded, sent 2026-07-30 09:05`."""
    line = decklist.source
    if decklist.player.name:
        line += f" ({decklist.player.name})"
    line += f": {decklist.reason}"
    if decklist.sent:
        line += f", sent {sent_at(decklist.sent)}"
    return line
