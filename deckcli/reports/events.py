"""What the commands that write an event's files say that they have done."""

from datetime import date
from typing import TYPE_CHECKING, Any

from deckcli.base import places
from deckcli.base.words import join_words, pluralize, quoted
from deckcli.reports.json import finding_json, ruling_json
from deckcli.services.events import CreatedEvent, RecordedRuling, WrittenLock

if TYPE_CHECKING:
    from deckcli.services.event_aliases import RecordedAliases, UnknownName
    from deckcli.services.event_entries import RecordedEntry


def created_event_text(created: CreatedEvent) -> str:
    paths = [created.event_file, created.workflow_file, created.code_owners_file]
    written = ", ".join(places.short_path(path) for path in paths if path)
    return f"Wrote {written}. Next: deckcli event check"


def created_event_json(created: CreatedEvent, day: date) -> dict[str, Any]:
    return {
        "written": [places.short_path(path) for path in created.written],
        "date": day,
        "notes": list(created.notes),
        "warnings": list(created.warnings),
    }


def written_lock_text(lock: WrittenLock) -> str:
    contents = pluralize(lock.card_count, "card")
    if lock.list_date:
        contents += f" and the ban list of {lock.list_date}"
    return f"Wrote {places.short_path(lock.path)}: {contents}"


def written_lock_json(lock: WrittenLock) -> dict[str, Any]:
    return {
        "written": [places.short_path(lock.path)],
        "locked_cards": lock.card_count,
        "list_date": lock.list_date,
        "warnings": list(lock.warnings),
        "date": lock.day,
        "card_data": lock.card_data,
    }


def recorded_ruling_text(recorded: RecordedRuling) -> str:
    return f"{recorded.source}: ruled {recorded.ruling.verdict}"


def recorded_ruling_json(recorded: RecordedRuling) -> dict[str, Any]:
    return {
        "ruling": ruling_json(recorded.ruling),
        "source": recorded.source,
        "covers": list(recorded.ruling.findings or ()),
        "warnings": list(recorded.warnings),
        "written": [places.short_path(recorded.event_file)],
    }


def unknown_name_lines(unknown: "UnknownName", position: int, total: int) -> list[str]:
    decklists = pluralize(unknown.decklist_count, "decklist")
    lines = [f"{position} of {total}: {quoted(unknown.name)}, in {decklists}"]
    for number, card in enumerate(unknown.suggestions, 1):
        lines.append(f"  {number}  {card}")
    return lines


def recorded_aliases_lines(recorded: "RecordedAliases") -> list[str]:
    if not recorded.aliases:
        return ["No alias was recorded"]
    lines = [f"{quoted(name)} is read as {quoted(card)}" for name, card in recorded.aliases.items()]
    for change in recorded.changed_verdicts:
        lines.append(f"{change.source}: was {change.before}, now {change.after}")
    written = ", ".join(places.short_path(path) for path in recorded.written)
    verdicts = pluralize(len(recorded.changed_verdicts), "verdict")
    return [*lines, f"Wrote {written}: {verdicts} changed"]


def recorded_aliases_json(recorded: "RecordedAliases") -> dict[str, Any]:
    changes = []
    for change in recorded.changed_verdicts:
        changes.append({"source": change.source, "before": change.before, "after": change.after})
    return {
        "aliases": [{"name": name, "card": card} for name, card in recorded.aliases.items()],
        "changed": changes,
        "card_data": recorded.card_data,
        "warnings": list(recorded.warnings),
        "written": [places.short_path(path) for path in recorded.written],
    }


def recorded_entry_lines(recorded: "RecordedEntry") -> list[str]:
    verdict = recorded.verdict
    headline = f"{verdict.source} ({verdict.player}): entered"
    if recorded.replaced:
        headline += f" in place of {join_words(recorded.replaced)}"
    faults = [f"  {fault.message}" for fault in verdict.faults]
    return [f"{headline}; it is {verdict.outcome_in_words}", *faults]


def recorded_entry_json(recorded: "RecordedEntry") -> dict[str, Any]:
    return {
        "source": recorded.verdict.source,
        "player": recorded.verdict.player,
        "judge": recorded.correction.judge,
        "reason": recorded.correction.reason,
        "replaced": list(recorded.replaced),
        "verdict": recorded.verdict.verdict,
        "findings": [finding_json(finding) for finding in recorded.verdict.findings],
        "card_data": recorded.card_data,
        "written": [places.short_path(recorded.event_file)],
    }
