"""The report for scripts, with a deck to a line, and the frame of every other command's JSON."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from deckcli import __version__
from deckcli.legality.results import CheckResults
from deckcli.model import Finding, Ruling, Verdict

SCHEMA = 1


def render(results: CheckResults) -> Iterator[str]:
    # The layout is written by hand: asking the json module to indent turns off its C encoder.
    encode = json.JSONEncoder(check_circular=False).encode
    yield f'{{"schema": {SCHEMA},\n "decks": ['

    separator = ""
    for verdict in results.verdicts:
        deck_json = _safe_for_logs(encode(verdict_json(verdict)))
        yield f"{separator}\n  {deck_json}"
        separator = ","

    closing_keys = {
        "summary": results.summary(),
        "date": results.day.isoformat(),
        "card_data": results.card_data,
        "deckcli": __version__,
    }
    closing_json = encode(closing_keys).removeprefix("{")
    yield f"\n ],\n {closing_json}\n"


def json_pieces(result: Mapping[str, Any]) -> Iterator[str]:
    """The JSON of any other command. Whole, a large one would take several times its size."""
    framed = {"schema": SCHEMA, **result, "deckcli": __version__}
    # No string is split between two pieces.
    yield from map(_safe_for_logs, json.JSONEncoder(indent=2, default=str).iterencode(framed))
    yield "\n"


def _safe_for_logs(json_text: str) -> str:
    """The same JSON without `##`, which begins a CI runner's commands anywhere in a log."""
    return json_text.replace("##", "#\\u0023")


def verdict_json(verdict: Verdict) -> dict[str, Any]:
    return {
        "source": verdict.source,
        "name": verdict.headers.get("name"),
        "player": verdict.headers.get("player"),
        "format": verdict.format,
        "format_from": verdict.format_from if verdict.format else None,
        "list_date": verdict.list_date.isoformat() if verdict.list_date else None,
        "verdict": verdict.verdict,
        "counts": verdict.counts,
        "findings": [finding_json(finding) for finding in verdict.findings],
        "legal_in": verdict.legal_in,
        "ruling": ruling_json(verdict.ruling) if verdict.ruling else None,
    }


def finding_json(finding: Finding) -> dict[str, Any]:
    return {
        "rule": finding.rule,
        "severity": finding.severity,
        "cards": finding.cards,
        "lines": finding.lines,
        "message": finding.message,
        "fix": finding.fix or None,
        "suggestions": finding.suggestions,
    }


def ruling_json(ruling: Ruling) -> dict[str, Any]:
    return {
        "deck": ruling.deck,
        "content": ruling.content,
        "verdict": ruling.verdict,
        "reason": ruling.reason,
        "judge": ruling.judge,
    }
