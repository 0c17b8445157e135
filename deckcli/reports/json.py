"""The report for scripts, with a deck to a line."""

import json
from collections.abc import Iterator
from typing import Any

from deckcli import __version__
from deckcli.legality.results import CheckResults
from deckcli.model import Finding, Verdict

SCHEMA = 1


def render(run: CheckResults) -> Iterator[str]:
    # Indenting would turn off the json module's C encoder.
    encode = json.JSONEncoder(check_circular=False).encode
    yield f'{{"schema": {SCHEMA},\n "decks": ['
    for index, verdict in enumerate(run.verdicts):
        yield _inert(f"{',' if index else ''}\n  {encode(verdict_data(verdict))}")
    rest = {
        "summary": run.summary(),
        "date": run.day.isoformat(),
        "card_data": run.card_data,
        "deckcli": __version__,
    }
    yield f"\n ],\n {encode(rest)[1:]}\n"


def document(**data: Any) -> str:
    """The JSON of any other command."""
    return (
        _inert(
            json.dumps({"schema": SCHEMA, **data, "deckcli": __version__}, indent=2, default=str)
        )
        + "\n"
    )


def _inert(text: str) -> str:
    """The same JSON without `##`, which begins a CI runner's commands wherever it stands in a log."""
    return text.replace("##", "#\\u0023")


def verdict_data(verdict: Verdict) -> dict[str, Any]:
    return {
        "source": verdict.source,
        "name": verdict.headers.get("name"),
        "player": verdict.headers.get("player"),
        "format": verdict.format,
        "format_from": verdict.format_from if verdict.format else None,
        "list_date": verdict.list_date and verdict.list_date.isoformat(),
        "verdict": verdict.verdict,
        "counts": verdict.counts,
        "findings": list(map(finding_data, verdict.findings)),
        "legal_in": verdict.legal_in,
        "ruling": verdict.ruling and verdict.ruling._asdict(),
    }


def finding_data(finding: Finding) -> dict[str, Any]:
    rule, severity, message, cards, lines, fix, suggestions = finding
    return {
        "rule": rule,
        "severity": severity,
        "cards": cards,
        "lines": lines,
        "message": message,
        "fix": fix or None,
        "suggestions": suggestions,
    }
