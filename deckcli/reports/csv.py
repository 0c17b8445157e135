"""A row for each deck, for a spreadsheet."""

import re
from collections.abc import Iterator

from deckcli.base import sheets
from deckcli.base.words import clipped, printable
from deckcli.legality.results import CheckResults, with_fix

_CELL_CHARS = 30_000
"""A little under what Excel takes."""


def render(run: CheckResults) -> Iterator[str]:
    zones = list({zone: None for verdict in run.verdicts for zone in verdict.counts})
    titles = ["source", "player", "name", "format", "list_date", "verdict", "ruling"]
    titles += [*zones, "rules", "faults", "card_data"]
    yield sheets.write_rows([list(map(printable, titles))])
    card_data = " ".join(f"{data['game']}:{data['digest']}" for data in run.card_data)
    for verdict in run.verdicts:
        row = [
            verdict.source,
            verdict.player,
            verdict.headers.get("name"),
            verdict.format,
            verdict.list_date,
        ]
        row += [
            verdict.verdict,
            next((f.message for f in verdict.findings if f.rule == "ruling"), ""),
        ]
        sizes = [verdict.counts.get(zone) for zone in zones]
        faults = [
            " ".join({fault.rule: None for fault in verdict.faults}),
            " | ".join(map(with_fix, verdict.faults)),
        ]
        cells = ("" if cell is None else str(cell) for cell in (*row, *sizes, *faults, card_data))
        yield sheets.write_rows([list(map(_cell, cells))])


def _cell(text: str) -> str:
    """Where spreadsheets split rows at semicolons, a formula can start after any of them."""
    return re.sub(r""";(?=[ "]*[=+@-])""", ";'", clipped(printable(text), _CELL_CHARS))
