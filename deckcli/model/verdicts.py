"""What a check finds."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import TYPE_CHECKING, Literal, NamedTuple

from deckcli.model.players import Player

if TYPE_CHECKING:
    from deckcli.model.decks import Deck

Severity = Literal["error", "unverified", "note"]
Outcome = Literal["legal", "illegal", "unverified"]
FormatOrigin = Literal["option", "event", "header", "guess"]
"""What chose the format that a deck is read in."""


class Finding(NamedTuple):
    """One fault, doubt or remark about a deck."""

    rule: str
    severity: Severity
    message: str
    cards: Sequence[str] = ()
    lines: Sequence[int] = ()
    fix: str = ""
    suggestions: Sequence[str] = ()


def reading_note(message: str, *lines: int) -> Finding:
    """A remark on how the input was read."""
    return Finding(rule="reading", severity="note", message=message, lines=lines)


class Ruling(NamedTuple):
    """A tournament judge's decision on one decklist."""

    deck: str
    content: str
    """The digest of the decklist that was ruled on."""
    verdict: Outcome
    reason: str
    judge: str = ""
    findings: Sequence[str] | None = None
    """The faults that it was made on. With None, it covers any that there may be."""


class Container(NamedTuple):
    """The zip or sign-up sheet that a decklist came in."""

    file: str
    line: int = 0
    """0 for a file that has no lines."""


class QuotedLine(NamedTuple):
    """A line of a decklist, as a report shows it under a fault."""

    number: int
    text: str
    card_name: str
    """The card's name, if the line gives only its id."""
    is_card: bool


class Excerpt(NamedTuple):
    """As much of a deck as the text report shows."""

    zone_headings: Mapping[str, str]
    """By the zone's id."""
    lines: Sequence[QuotedLine]
    """Those of its faults. A table of them would take a tenth more memory in a large event."""


class Verdict(NamedTuple):
    """The result of checking one deck in one format."""

    source: str
    format: str | None
    """The format's id, or None if the decklist could not be read far enough to tell."""
    findings: Sequence[Finding]
    deck: "Deck | None" = None
    counts: Mapping[str, int] = {}
    """The cards in each zone."""
    list_date: date | None = None
    headers: Mapping[str, str] = {}
    format_from: FormatOrigin = "option"
    legal_in: Sequence[str] = ()
    """Where the format was a guess and the deck fails: the formats that it is legal in."""
    ruling: Ruling | None = None
    """A judge's decision, which overrides the findings."""
    container: Container | None = None
    owner: Player | None = None
    """In an event: whose decklist it is."""
    excerpt: Excerpt | None = None
    """Stands in for `deck` in a check that keeps no decks."""

    @property
    def verdict(self) -> Outcome:
        if self.ruling:
            return self.ruling.verdict
        outcome: Outcome = "legal"
        for finding in self.findings:
            if finding.severity == "error":
                return "illegal"
            if finding.severity == "unverified":
                outcome = "unverified"
        return outcome

    @property
    def outcome_in_words(self) -> str:
        if self.ruling:
            return f"ruled {self.verdict}"
        return self.verdict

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
