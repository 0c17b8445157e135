"""The web page of verdicts: a row for each deck, the worst first, which opens to show the deck."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deckcli.legality.excerpts import Quoter
from deckcli.legality.results import CheckResults, own_findings
from deckcli.model import Player, Verdict
from deckcli.reports.html import deck_sections, fill_template
from deckcli.reports.readiness import in_player_order
from deckcli.reports.text import verdict_details
from deckcli.reports.to_do import cause, set_aside_line
from deckcli.reports.wording import data_used, outcome_word, totals

_GROUPS_WORST_FIRST = ("problem", "illegal", "unverified", "missing", "legal")


class DeckRow(NamedTuple):
    verdict: Verdict
    group: str
    """The tick box that shows or hides it."""
    cells: dict[str, str]
    """By the column's title."""


def render(results: CheckResults) -> Iterator[str]:
    verdicts = in_player_order(results.verdicts) if results.is_event else results.verdicts
    rows = [_row(results, verdict) for verdict in verdicts]
    rows.sort(key=lambda row: _GROUPS_WORST_FIRST.index(row.group))
    return fill_template(
        "verdicts.html",
        title=results.title,
        results=results,
        rows=rows,
        columns=_filled_columns(rows),
        group_counts=Counter(row.group for row in rows),
        set_aside_lines=[set_aside_line(decklist) for decklist in results.set_aside],
        totals=totals(results),
        data_used=data_used(results),
        own_findings=own_findings,
        verdict_details=verdict_details,
        quoter_of=Quoter,
        deck_sections=deck_sections,
    )


def _row(results: CheckResults, verdict: Verdict) -> DeckRow:
    outcome = outcome_word(results, verdict)
    owner = verdict.owner or Player(key="")
    cells = {
        "Verdict": outcome,
        "Player": verdict.player or owner.name,
        "ID": owner.id,
        "Table": owner.table,
        "Team": owner.team,
        "Decklist": "" if outcome == "missing" else verdict.source,
        "Format": "" if results.is_event else verdict.format or "",
        "Cause": cause(verdict),
    }
    return DeckRow(verdict, outcome.removeprefix("ruled "), cells)


def _filled_columns(rows: Sequence[DeckRow]) -> list[str]:
    titles = rows[0].cells if rows else ()
    return [title for title in titles if any(row.cells[title] for row in rows)]
