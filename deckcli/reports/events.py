"""What `event init`, `event lock` and `event rule` say that they have done."""

from typing import Any

from deckcli.base import places
from deckcli.base.words import pluralize
from deckcli.reports.json import ruling_json
from deckcli.services.events import CreatedEvent, RecordedRuling, WrittenLock


def created_event_text(created: CreatedEvent) -> str:
    event_file = places.short_path(created.event_file)
    workflow_file = places.short_path(created.workflow_file)
    return f"Wrote {event_file}, {workflow_file}. Next: deckcli event check"


def created_event_json(created: CreatedEvent) -> dict[str, Any]:
    return {"written": [places.short_path(path) for path in created.written]}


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
        "date": lock.day,
        "card_data": lock.card_data,
    }


def recorded_ruling_text(recorded: RecordedRuling) -> str:
    return f"{recorded.source}: ruled {recorded.ruling.verdict}"


def recorded_ruling_json(recorded: RecordedRuling) -> dict[str, Any]:
    return {
        "ruling": ruling_json(recorded.ruling),
        "written": [places.short_path(recorded.event_file)],
    }
