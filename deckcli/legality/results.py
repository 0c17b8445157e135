"""What every report on verdicts is made from."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any, NamedTuple

from deckcli.base.words import join_words, pluralize
from deckcli.model import Finding, Outcome, Verdict

OUTCOMES: tuple[Outcome, ...] = ("legal", "illegal", "unverified")
GENERAL_RULES = frozenset({"old-data", "list-date", "old-lock"})
"""Notes that are about the run, not the deck. Reports for people give them once."""

_BEST_FIRST = {"legal": 0, "unverified": 1, "illegal": 2}


class CheckResults(NamedTuple):
    verdicts: Sequence[Verdict]
    day: date
    card_data: Sequence[Mapping[str, Any]]
    all_formats: bool = False
    title: str = "Deck check"
    folder: str = ""
    """What the sources are relative to."""

    def summary(self) -> dict[str, int]:
        outcomes = [verdict.verdict for verdict in self.verdicts]
        return {outcome: outcomes.count(outcome) for outcome in OUTCOMES}

    def by_deck(self) -> dict[str, list[Verdict]]:
        decks: dict[str, list[Verdict]] = {}
        for verdict in self.verdicts:
            decks.setdefault(verdict.source, []).append(verdict)
        return decks

    def deciding(self) -> Sequence[Verdict]:
        """With all formats, each deck counts by its best verdict."""
        if not self.all_formats:
            return self.verdicts
        return [
            min(group, key=lambda verdict: _BEST_FIRST[verdict.verdict])
            for group in self.by_deck().values()
        ]

    def exit_status(self) -> int:
        outcomes = {verdict.verdict for verdict in self.deciding()}
        return 1 if "illegal" in outcomes else 3 if "unverified" in outcomes else 0

    def general_notes(self) -> list[Finding]:
        notes = {
            f.message: f
            for verdict in self.verdicts
            for f in verdict.findings
            if f.rule in GENERAL_RULES
        }
        old = {v.format or "": f for v in self.verdicts for f in v.findings if f.rule == "old-data"}
        if len(old) < 2:
            return list(notes.values())
        message = f"the lists and cards known for {join_words(list(old))} may be out of date for {self.day}"
        others = [note for note in notes.values() if note.rule != "old-data"]
        return [*others, next(iter(old.values()))._replace(message=message)]

    def totals(self) -> str:
        """`12 decks: 10 legal, 2 illegal, 0 unverified`."""
        return f"{pluralize(len(self.verdicts), 'deck')}: " + ", ".join(
            f"{n:,} {o}" for o, n in self.summary().items()
        )

    def data_used(self) -> str:
        def one(data: Mapping[str, Any]) -> str:
            ban_list = f" of {data['as_of']}" if data["as_of"] else ""
            return f"{data['game']} {data['kind']} cards{ban_list} ({data['digest']})"

        return (
            f"Checked for {self.day} with {', '.join(map(one, self.card_data)) or 'no card data'}"
        )


def own_findings(verdict: Verdict) -> list[Finding]:
    return [finding for finding in verdict.findings if finding.rule not in GENERAL_RULES]


def with_fix(finding: Finding) -> str:
    return f"{finding.message} (fix: {finding.fix})" if finding.fix else finding.message
