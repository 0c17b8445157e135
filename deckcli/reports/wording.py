"""Phrases that several reports on verdicts share."""

from collections.abc import Mapping
from typing import Any

from deckcli.base.words import pluralize
from deckcli.legality.results import CheckResults
from deckcli.model import Finding, Verdict


def totals(results: CheckResults) -> str:
    """`12 decks: 10 legal, 2 illegal, 0 unverified`."""
    decks = pluralize(len(results.verdicts), "deck")
    outcomes = [f"{count:,} {outcome}" for outcome, count in results.summary().items()]
    return f"{decks}: {', '.join(outcomes)}"


def data_used(results: CheckResults) -> str:
    """`Checked for 2026-08-01 with ygo starter cards of 2026-08-22 (ffe5680fd808)`."""
    card_data = ", ".join(_describe_card_data(identity) for identity in results.card_data)
    return f"Checked for {results.day} with {card_data or 'no card data'}"


def _describe_card_data(identity: Mapping[str, Any]) -> str:
    description = f"{identity['game']} {identity['kind']} cards"
    if identity["as_of"]:
        description += f" of {identity['as_of']}"
    return f"{description} ({identity['digest']})"


def source_and_player(verdict: Verdict) -> str:
    """`lists/a.txt (Player 1)`, or the source alone if the player is not known."""
    if verdict.player:
        return f"{verdict.source} ({verdict.player})"
    return verdict.source


def message_with_fix(finding: Finding) -> str:
    """A finding's message, followed by its fix if it has one."""
    if finding.fix:
        return f"{finding.message} (fix: {finding.fix})"
    return finding.message
