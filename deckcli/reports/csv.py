"""A row for each deck, for a spreadsheet."""

from collections.abc import Iterator

from deckcli.base import sheets
from deckcli.base.words import clipped, safe
from deckcli.reports.run import Run, with_fix

_CELL_CHARS = 30_000
"""A little under what Excel takes."""


def render(run: Run) -> Iterator[str]:
    zones = list({zone: None for verdict in run.verdicts for zone in verdict.counts})
    titles = [
        "source",
        "player",
        "name",
        "format",
        "list_date",
        "verdict",
        "ruling",
        *zones,
        "rules",
        "faults",
        "card_data",
    ]
    yield sheets.write_rows([list(map(safe, titles))])
    card_data = " ".join(f"{data['game']}:{data['digest']}" for data in run.card_data)
    for verdict in run.verdicts:
        row = [verdict.source, verdict.player, verdict.headers.get("name"), verdict.format, verdict.list_date]
        row += [
            verdict.verdict,
            next((finding.message for finding in verdict.findings if finding.rule == "ruling"), ""),
        ]
        sizes = [verdict.counts.get(zone) for zone in zones]
        faults = [" ".join({fault.rule: None for fault in verdict.faults}), " | ".join(map(with_fix, verdict.faults))]
        cells = ("" if cell is None else str(cell) for cell in (*row, *sizes, *faults, card_data))
        yield sheets.write_rows([[clipped(safe(cell), _CELL_CHARS) for cell in cells]])
