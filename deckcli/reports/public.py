"""Verdicts that can be shown to everyone: what is wrong, but not with which cards."""

from collections.abc import Sequence

from deckcli.legality.results import GENERAL_RULES, CheckResults
from deckcli.legality.rules import public_messages
from deckcli.model import Finding, Verdict

_PUBLIC_MESSAGES = {
    **public_messages(),
    "unreadable": "the decklist could not be read",
    "not-in-lock": "a card that the lock lacks was looked up in the catalogue",
    "ruling": "a judge has ruled on this decklist",
}
"""By rule: what is said in place of a message that may name cards."""
_RULES_THAT_NAME_NO_CARD = GENERAL_RULES | {
    "no-list",
    "missing-detail",
    "missing-list",
    "duplicate-player",
    "not-on-roster",
    "lapsed-ruling",
}
_URL_SCHEMES = ("ydke:", "ygo://", "http://", "https://")


def redact(results: CheckResults) -> CheckResults:
    url_labels: dict[str, str] = {}
    verdicts = []
    for verdict in results.verdicts:
        source = verdict.source
        if source.lower().startswith(_URL_SCHEMES):  # such a URL spells out its cards
            source = url_labels.setdefault(source, f"<URL {len(url_labels) + 1}>")
        verdicts.append(_redact_verdict(verdict, source))
    return results._replace(verdicts=verdicts)


def _redact_verdict(verdict: Verdict, source: str) -> Verdict:
    """Only what is known to be harmless is kept.

    A deck's name and a judge's reason can give cards away too.
    """
    headers = {}
    if verdict.player:
        headers["player"] = verdict.player
    ruling = None
    if verdict.ruling:
        ruling = verdict.ruling._replace(reason="", content="")
    return Verdict(
        source=source,
        format=verdict.format,
        findings=_redact_findings(verdict.findings),
        list_date=verdict.list_date,
        headers=headers,
        format_from=verdict.format_from,
        ruling=ruling,
        container=verdict.container,
    )


def _redact_findings(findings: Sequence[Finding]) -> list[Finding]:
    """Each harmless message once, and one finding for each other rule that is broken."""
    distinct: dict[str, Finding] = {}
    for finding in findings:
        if finding.rule in _RULES_THAT_NAME_NO_CARD:
            distinct[finding.message] = finding
        elif finding.rule in _PUBLIC_MESSAGES or finding.severity != "note":
            message = _PUBLIC_MESSAGES.get(finding.rule, finding.rule)
            distinct[finding.rule] = Finding(finding.rule, finding.severity, message)
    return list(distinct.values())
