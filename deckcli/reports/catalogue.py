"""The reports of the `db` commands: the card data that is here, a sync and an import."""

from collections.abc import Sequence
from datetime import date
from typing import TYPE_CHECKING, Any

from deckcli.base.words import pluralize, printable
from deckcli.cards.sources.progress import SyncProblem, SyncResult
from deckcli.reports.style import text_table
from deckcli.services.sync import CardDataStatus, SeriesStatus, StoreStatus

if TYPE_CHECKING:  # it loads pydantic
    from deckcli.services.import_cards import ImportedCards


def status_text(status: CardDataStatus, today: date) -> str:
    lines = [
        _stores_table(status.stores, today),
        "",
        _series_table(status.series, today),
        "",
        printable(f"Stored in {status.home}"),
    ]
    if not status.is_complete:
        lines.append("Run `deckcli db sync` to get every card and ban list.")
    return "\n".join(lines) + "\n"


def status_json(status: CardDataStatus) -> dict[str, Any]:
    return {
        "home": str(status.home),
        "card_data": [_store_json(store) for store in status.stores],
        "lists": [_series_json(series) for series in status.series],
    }


def problem_text(problem: SyncProblem) -> str:
    return f"{problem.source}: {problem.cause}; {problem.cost}"


def sync_json(result: SyncResult, status: CardDataStatus) -> dict[str, Any]:
    return {
        "built": result.built,
        "problems": [_problem_json(problem) for problem in result.problems],
        "home": str(status.home),
        "card_data": [_store_json(store) for store in status.stores],
        "lists": [_series_json(series) for series in status.series],
    }


def import_text(imported: "ImportedCards") -> str:
    cards = pluralize(len(imported.keys), f"{imported.game.name} card")
    if imported.keys_with_effects:
        cards += f" and the effects of {pluralize(len(imported.keys_with_effects), 'card')}"
    return f"Imported {cards} to {imported.cardset_path}"


def import_json(imported: "ImportedCards") -> dict[str, Any]:
    return {
        "game": imported.game.id,
        "cards": imported.keys,
        "effects": imported.keys_with_effects,
        "file": str(imported.cardset_path),
        "warnings": imported.warnings,
    }


def _stores_table(stores: Sequence[StoreStatus], today: date) -> str:
    headers = ["Game", "Cards from", "Cards", "Data of", "Synced", "Digest"]
    rows = [
        (
            store.game_id,
            store.kind,
            f"{store.card_count:,}",
            _day_with_age(store.as_of, today),
            store.synced_on or "",
            store.digest,
        )
        for store in stores
    ]
    return text_table(rows, headers, right=[headers.index("Cards")])


def _series_table(all_series: Sequence[SeriesStatus], today: date) -> str:
    headers = ["Series", "Lists", "First", "Newest", "Last confirmed", "Missing"]
    rows = [
        (
            series.name,
            series.ban_list_count,
            series.first,
            series.newest,
            _day_with_age(series.confirmed_until, today),
            len(series.missing) or "",
        )
        for series in all_series
    ]
    return text_table(rows, headers, right=[headers.index("Lists"), headers.index("Missing")])


def _day_with_age(day: date | None, today: date) -> str:
    if day is None:
        return ""
    age = (today - day).days
    if age <= 0:
        return str(day)
    return f"{day} ({pluralize(age, 'day')} ago)"


def _store_json(store: StoreStatus) -> dict[str, Any]:
    return {
        "game": store.game_id,
        "kind": store.kind,
        "cards": store.card_count,
        "as_of": store.as_of,
        "digest": store.digest,
        "synced": store.synced_on,
        "origin": store.origin,
        "complete": store.catalogue_is_complete,
    }


def _series_json(series: SeriesStatus) -> dict[str, Any]:
    return {
        "series": series.name,
        "lists": series.ban_list_count,
        "first": series.first,
        "newest": series.newest,
        "confirmed": series.confirmed_until,
        "missing": series.missing,
    }


def _problem_json(problem: SyncProblem) -> dict[str, Any]:
    return {
        "source": problem.source,
        "cause": problem.cause,
        "cost": problem.cost,
        "needed": problem.needed,
    }
