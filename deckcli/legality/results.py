"""The verdicts of one check, which every report on verdicts is made from."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any, NamedTuple

from deckcli.base.words import join_words
from deckcli.model import Finding, Outcome, SetAside, Verdict

OUTCOMES: tuple[Outcome, ...] = ("legal", "illegal", "unverified")
GENERAL_RULES = frozenset({"old-data", "list-date", "list-entry", "undated-pool", "old-lock"})
"""Notes that are about the whole check, not one deck. Reports for people give them once."""

_BADNESS = {"legal": 0, "unverified": 1, "illegal": 2}


class CheckResults(NamedTuple):
    verdicts: Sequence[Verdict]
    day: date
    card_data: Sequence[Mapping[str, Any]]
    all_formats: bool = False
    """Whether each deck has a verdict for every format of its game."""
    title: str = "Deck check"
    folder: str = ""
    """What the verdicts' sources are relative to."""
    is_event: bool = False
    """If so, a verdict on a player has an `owner`. See also `is_missing`."""
    set_aside: Sequence[SetAside] = ()
    is_partial: bool = False
    """Whether the verdicts are on only some of an event's decklists."""
    warnings: Sequence[str] = ()
    """About an event as a whole, as are `notes`."""
    notes: Sequence[str] = ()

    def is_about_no_player(self, verdict: Verdict) -> bool:
        """Whether it is on a file of the event that is nobody's decklist."""
        return self.is_event and verdict.owner is None

    def summary(self) -> dict[str, int]:
        """How many verdicts there are of each outcome."""
        outcomes = [verdict.verdict for verdict in self.verdicts]
        return {outcome: outcomes.count(outcome) for outcome in OUTCOMES}

    def by_deck(self) -> dict[str, list[Verdict]]:
        """Each deck's verdicts, by its source."""
        verdicts_by_source: dict[str, list[Verdict]] = {}
        for verdict in self.verdicts:
            verdicts_by_source.setdefault(verdict.source, []).append(verdict)
        return verdicts_by_source

    def deciding_verdicts(self) -> Sequence[Verdict]:
        """One verdict for each deck. A deck that was checked in all formats counts by its best."""
        if not self.all_formats:
            return self.verdicts
        return [min(verdicts, key=badness) for verdicts in self.by_deck().values()]

    def general_notes(self) -> list[Finding]:
        """The notes that are about the whole check, each once."""
        notes_by_message: dict[str, Finding] = {}
        old_data_by_format: dict[str, Finding] = {}
        for verdict in self.verdicts:
            for finding in verdict.findings:
                if finding.rule in GENERAL_RULES:
                    notes_by_message[finding.message] = finding
                if finding.rule == "old-data":
                    old_data_by_format[verdict.format or ""] = finding

        notes = list(notes_by_message.values())
        if len(old_data_by_format) > 1:
            notes = [note for note in notes if note.rule != "old-data"]
            notes.append(_merge_old_data_notes(old_data_by_format, self.day))
        return notes


def _merge_old_data_notes(notes_by_format: Mapping[str, Finding], day: date) -> Finding:
    format_ids = list(notes_by_format)
    formats = join_words(format_ids)
    message = f"the ban lists and cards known for {formats} may be out of date for {day}"
    return notes_by_format[format_ids[0]]._replace(message=message)


def badness(verdict: Verdict) -> int:
    """A sort key: legal, then unverified, then illegal."""
    return _BADNESS[verdict.verdict]


def is_missing(verdict: Verdict) -> bool:
    """Whether it stands for a decklist that a player has not sent."""
    if verdict.counts:
        return False
    return any(finding.rule == "missing-list" for finding in verdict.findings)


def own_findings(verdict: Verdict) -> list[Finding]:
    """The findings that are about this deck, without the general notes."""
    return [finding for finding in verdict.findings if finding.rule not in GENERAL_RULES]


def ruling_notes(verdict: Verdict) -> list[Finding]:
    """The note that tells of a judge's ruling, if there is one."""
    return [finding for finding in verdict.findings if finding.rule == "ruling"]
