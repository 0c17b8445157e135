from collections.abc import Mapping, Sequence
from datetime import date
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from deckcli.model.decks import Deck

Severity = Literal["error", "unverified", "note"]
Outcome = Literal["legal", "illegal", "unverified"]


class Finding(NamedTuple):
    """One fault, doubt or remark about a deck."""

    rule: str
    severity: Severity
    message: str
    cards: Sequence[str] = ()
    lines: Sequence[int] = ()
    fix: str = ""
    suggestions: Sequence[str] = ()


def note(message: str, *lines: int) -> Finding:
    """A remark on how the input was read."""
    return Finding("reading", "note", message, lines=lines)


class Ruling(NamedTuple):
    deck: str
    content: str
    verdict: Outcome
    reason: str
    judge: str = ""


class Verdict(NamedTuple):
    """The result of checking one deck in one format."""

    source: str
    format: str | None
    findings: Sequence[Finding]
    deck: "Deck | None" = None
    counts: Mapping[str, int] = {}
    list_date: date | None = None
    headers: Mapping[str, str] = {}
    format_from: Literal["option", "event", "header", "guess"] = "option"
    legal_in: Sequence[str] = ()
    """Where the format was a guess and the deck fails: the formats that it is legal in."""
    ruling: Ruling | None = None
    """A judge's decision, which beats the findings."""
    within: tuple[str, int] | None = None

    @property
    def verdict(self) -> Outcome:
        if self.ruling:
            return self.ruling.verdict
        outcome: Outcome = "legal"
        for finding in self.findings:
            if finding.severity == "error":
                return "illegal"
            outcome = "unverified" if finding.severity == "unverified" else outcome
        return outcome

    @property
    def outcome_in_words(self) -> str:
        return f"ruled {self.verdict}" if self.ruling else self.verdict

    @property
    def legal(self) -> bool:
        return self.verdict == "legal"

    @property
    def faults(self) -> list[Finding]:
        """The findings that are more than notes."""
        return [finding for finding in self.findings if finding.severity != "note"]

    @property
    def player(self) -> str:
        return self.headers.get("player", "")
