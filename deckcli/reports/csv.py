"""The report for a spreadsheet, with a row for each deck."""

from collections.abc import Iterator, Sequence

from deckcli.base import sheets
from deckcli.base.words import clipped, printable
from deckcli.legality.results import CheckResults, ruling_notes
from deckcli.model import Player, Verdict
from deckcli.reports.readiness import player_statuses
from deckcli.reports.wording import message_with_fix

_TITLES_BEFORE_ZONES = ("source", "player", "name", "format", "list_date", "verdict", "ruling")
_TITLES_AFTER_ZONES = ("rules", "faults", "card_data")
_EVENT_TITLES = ("player_id", "table", "team", "player_status", "set_aside")
_MOST_CELL_CHARS = 30_000
"""A little under what Excel takes."""


def render(results: CheckResults) -> Iterator[str]:
    zone_ids = _zone_ids(results.verdicts)
    titles = [*_TITLES_BEFORE_ZONES, *zone_ids, *_TITLES_AFTER_ZONES]
    if results.is_event:
        titles.extend(_EVENT_TITLES)
    header = [printable(title) for title in titles]
    yield sheets.write_rows([header])

    digests = [f"{identity['game']}:{identity['digest']}" for identity in results.card_data]
    card_data = " ".join(digests)
    # A player may have other decks than those of a partial check.
    statuses = {} if results.is_partial else player_statuses(results)
    set_aside = _set_aside_by_player(results)
    for verdict in results.verdicts:
        values = _row_values(verdict, zone_ids, card_data)
        if results.is_event:
            owner = verdict.owner or Player(key="")
            values.extend([owner.id, owner.table, owner.team, statuses.get(owner.key)])
            values.append(" | ".join(set_aside.get(owner.key, ())))
        yield sheets.write_rows([[_cell_text(value) for value in values]])


def _set_aside_by_player(results: CheckResults) -> dict[str, list[str]]:
    labels_by_key: dict[str, list[str]] = {}
    for decklist in results.set_aside:
        labels = labels_by_key.setdefault(decklist.player.key, [])
        labels.append(f"{decklist.source} ({decklist.reason})")
    return labels_by_key


def _zone_ids(verdicts: Sequence[Verdict]) -> list[str]:
    """Every zone that some deck has a size for."""
    zone_ids = []
    for verdict in verdicts:
        for zone_id in verdict.counts:
            if zone_id not in zone_ids:
                zone_ids.append(zone_id)
    return zone_ids


def _row_values(verdict: Verdict, zone_ids: Sequence[str], card_data: str) -> list[object]:
    rulings = ruling_notes(verdict)
    zone_sizes = [verdict.counts.get(zone_id) for zone_id in zone_ids]
    broken_rules = dict.fromkeys(fault.rule for fault in verdict.faults)
    return [
        verdict.source,
        verdict.player,
        verdict.headers.get("name"),
        verdict.format,
        verdict.list_date,
        verdict.verdict,
        rulings[0].message if rulings else None,
        *zone_sizes,
        " ".join(broken_rules),
        " | ".join(message_with_fix(fault) for fault in verdict.faults),
        card_data,
    ]


def _cell_text(value: object) -> str:
    if value is None:
        return ""
    return clipped(printable(str(value)), _MOST_CELL_CHARS)
