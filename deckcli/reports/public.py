"""Verdicts that can be shown to everyone: what is wrong, but not with which cards."""

from deckcli.legality.results import GENERAL_RULES, CheckResults
from deckcli.model import Finding, Verdict

_WITHOUT_CARDS = {
    "zone-size": "a zone has too many or too few cards",
    "wrong-zone": "a card is in the wrong zone",
    "copy-limit": "a card has too many copies",
    "banned": "a card is banned",
    "shared-limit": "a shared limit is exceeded",
    "point-cap": "the deck has too many points",
    "not-in-pool": "a card is not in the format's pool",
    "distinct-limit": "the deck breaks a limit on variety",
    "count-limit": "the deck has too many or too few cards of a kind",
    "unknown-card": "a card could not be identified",
    "unreadable": "the list could not be read",
    "not-in-lock": "a card that the lock lacks was looked up in the catalogue",
    "ruling": "a judge has ruled on this list",
}
_NAMING_NO_CARD = {
    "no-list",
    "missing-detail",
    "missing-list",
    "duplicate-player",
    "not-on-roster",
    "lapsed-ruling",
}


def redacted(run: CheckResults) -> CheckResults:
    urls = {
        v.source: None for v in run.verdicts if v.source.lower().startswith("ydke:")
    }  # a URL is its cards
    names = {url: f"<URL {number}>" for number, url in enumerate(urls, 1)}
    return run._replace(
        verdicts=[_redacted(v, names.get(v.source, v.source)) for v in run.verdicts]
    )


def _redacted(verdict: Verdict, source: str) -> Verdict:
    """Only what is known to be harmless is kept. A deck's name and a judge's reason can give cards away too."""
    findings: dict[str, Finding] = {}
    for finding in verdict.findings:
        if finding.rule in _NAMING_NO_CARD or finding.rule in GENERAL_RULES:
            findings[finding.message] = finding
        elif finding.rule in _WITHOUT_CARDS or finding.severity != "note":
            message = _WITHOUT_CARDS.get(finding.rule, finding.rule)
            findings[finding.rule] = Finding(finding.rule, finding.severity, message)
    return verdict._replace(
        source=source,
        findings=list(findings.values()),
        deck=None,
        counts={},
        headers={"player": verdict.player} if verdict.player else {},
        legal_in=(),
        ruling=verdict.ruling and verdict.ruling._replace(reason="", content=""),
    )
