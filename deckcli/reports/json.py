"""The report for scripts, with a deck to a line, and the frame of every other command's JSON."""

import json
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from deckcli import __version__
from deckcli.legality.results import CheckResults
from deckcli.model import Finding, Player, Ruling, SetAside, Severity, Verdict
from deckcli.reports.readiness import count_players

SCHEMA = 1

_NO_PLAYER = Player(key="")
_encode = json.JSONEncoder(check_circular=False).encode


def render(results: CheckResults) -> Iterator[str]:
    # The layout is written by hand: asking the json module to indent turns off its C encoder.
    yield f'{{"schema": {SCHEMA},\n "decks": ['

    separator = ""
    for verdict in results.verdicts:
        yield f"{separator}\n  {_deck_text(verdict, results.is_event)}"
        separator = ","

    closing_keys = {
        "summary": results.summary(),
        **_event_json(results),
        "date": results.day.isoformat(),
        "card_data": results.card_data,
        "deckcli": __version__,
    }
    closing_json = _safe_for_logs(_encode(closing_keys)).removeprefix("{")
    yield f"\n ],\n {closing_json}\n"


def _deck_text(verdict: Verdict, is_event: bool) -> str:
    """The findings are most of a large report, and mostly differ only in their line numbers."""
    deck = _verdict_json(verdict, findings=[])
    if is_event:
        deck.update(_player_json(verdict.owner or _NO_PLAYER))
    findings = []
    for rule, severity, message, cards, lines, fix, suggestions in verdict.findings:
        start, end = _text_around_lines(rule, severity, message, tuple(cards), fix, *suggestions)
        findings.append(f"{start}{list(lines)}{end}")
    start, end = _text_around("findings", deck)
    return f"{start}[{', '.join(findings)}]{end}"


@lru_cache(maxsize=4096)
def _text_around_lines(
    rule: str, severity: Severity, message: str, cards: tuple[str, ...], fix: str, *suggestions: str
) -> tuple[str, str]:
    finding = Finding(rule, severity, message, cards, fix=fix, suggestions=suggestions)
    return _text_around("lines", finding_json(finding))


def _text_around(key: str, table: Mapping[str, Any]) -> tuple[str, str]:
    """The JSON before and after this key's empty list. No string can hold the bare quotes."""
    label = f'"{key}": '
    start, _, end = _safe_for_logs(_encode(table)).partition(f"{label}[]")
    return start + label, end


def _event_json(results: CheckResults) -> dict[str, Any]:
    if not results.is_event:
        return {}
    players = count_players(results)
    return {
        "players": {
            "total": players.total,
            "ready": players.ready,
            "to_fix": players.to_fix,
            "missing": players.missing,
        },
        "partial": results.is_partial,
        "set_aside": [_set_aside_json(decklist) for decklist in results.set_aside],
        "warnings": results.warnings,
        "notes": results.notes,
    }


def _player_json(player: Player) -> dict[str, Any]:
    return {
        "player_id": player.id or None,
        "table": player.table or None,
        "team": player.team or None,
    }


def _set_aside_json(decklist: SetAside) -> dict[str, Any]:
    return {
        "source": decklist.source,
        "player": decklist.player.name or None,
        **_player_json(decklist.player),
        "reason": decklist.reason,
        "sent": decklist.sent.isoformat() if decklist.sent else None,
    }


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
    return _verdict_json(verdict, [finding_json(finding) for finding in verdict.findings])


def _verdict_json(verdict: Verdict, findings: list[dict[str, Any]]) -> dict[str, Any]:
    return {
        "source": verdict.source,
        "name": verdict.headers.get("name"),
        "player": verdict.headers.get("player"),
        "format": verdict.format,
        "format_from": verdict.format_from if verdict.format else None,
        "list_date": verdict.list_date.isoformat() if verdict.list_date else None,
        "verdict": verdict.verdict,
        "counts": verdict.counts,
        "findings": findings,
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
