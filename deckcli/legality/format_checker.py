"""Runs every rule of one format on one day."""

from collections.abc import Iterator
from itertools import islice, product

from deckcli.base.words import join_words, quoted
from deckcli.formats import FormatOnDate
from deckcli.legality import rules
from deckcli.legality.deck_counts import DeckCounts, line_numbers
from deckcli.legality.rules import data_freshness
from deckcli.model import Deck, Entry, Finding, Verdict

_MOST_READINGS = 64
"""A deck that can be read in more ways than this is `unverified` without trying them all."""
_FEWEST_READINGS = 8
"""So many readings of a deck's doubts are tried, however many namesakes each of them has."""


class FormatChecker:
    def __init__(
        self,
        format_on_date: FormatOnDate,
        announced: FormatOnDate | None = None,
        strict: bool = False,
    ) -> None:
        """`announced` is the same format under its next ban list, to warn of a coming ban.

        With `strict`, as at an event, a ban list that may have been replaced counts as missing.
        """
        self.format_on_date = format_on_date
        self._announced = announced
        self._data_findings = list(data_freshness.findings(format_on_date, strict))
        self._lacks_a_ban_list = any(finding.severity != "note" for finding in self._data_findings)

    def check(self, deck: Deck) -> Verdict:
        return self.check_counts(DeckCounts(deck))

    def check_counts(self, deck_counts: DeckCounts) -> Verdict:
        if deck_counts.deck.doubts:
            return self._verdict_despite_doubts(deck_counts)
        if deck_counts.ambiguous:
            return self._verdict_on_every_namesake(deck_counts)
        return self._verdict(deck_counts)

    def errors(self, deck: Deck) -> list[Finding]:
        """Only what makes a deck illegal, with no time spent on suggestions for unknown cards."""
        if deck.doubts:
            return [fault for fault in self.check(deck).faults if fault.severity == "error"]
        return _errors(DeckCounts(deck), self.format_on_date)

    def allows(self, deck_counts: DeckCounts) -> bool:
        """Whether a deck is legal. It stops at the first fault."""
        if deck_counts.unknown or self._lacks_a_ban_list:
            return False
        if deck_counts.ambiguous or deck_counts.deck.doubts:
            return self.check_counts(deck_counts).legal
        findings = rules.findings(deck_counts, self.format_on_date)
        return all(finding.severity == "note" for finding in findings)

    def _verdict_despite_doubts(self, deck_counts: DeckCounts) -> Verdict:
        from deckcli.legality import doubts

        deck = deck_counts.deck
        namesake_readings = 2 ** len(deck_counts.ambiguous)
        most_readings = max(_FEWEST_READINGS, _MOST_READINGS // namesake_readings)
        verdict = doubts.verdict_on_every_reading(deck, self.check, most_readings)
        return verdict._replace(deck=deck)

    def _verdict_on_every_namesake(self, deck_counts: DeckCounts) -> Verdict:
        """Where a line could be either of two cards, a verdict stands only if both give it."""
        deck = deck_counts.deck
        choices = [_readings_of(entry) for entry in deck.entries]
        readings = list(islice(product(*choices), _MOST_READINGS + 1))
        verdicts = []
        for entries in readings[:_MOST_READINGS]:
            verdicts.append(self._verdict(DeckCounts(deck._replace(entries=entries))))

        best = min(verdicts, key=lambda verdict: len(verdict.faults))
        outcomes = {verdict.verdict for verdict in verdicts}
        if len(outcomes) == 1 and len(readings) <= _MOST_READINGS:
            return best
        other_findings = [finding for finding in best.findings if finding.severity != "error"]
        return best._replace(findings=[*_ambiguities(deck_counts), *other_findings])

    def _verdict(self, deck_counts: DeckCounts) -> Verdict:
        format_on_date = self.format_on_date
        deck = deck_counts.deck
        findings = list(rules.findings(deck_counts, format_on_date))
        if deck_counts.unknown:
            from deckcli.legality.rules import unknown_card  # few decks need it

            findings.extend(unknown_card.check(deck_counts, format_on_date))
        if self._announced and all(finding.severity != "error" for finding in findings):
            findings.extend(_coming_faults(deck_counts, self._announced))
        findings.extend(deck.notes)
        findings.extend(self._data_findings)

        zone_sizes = dict.fromkeys(format_on_date.format.zones, 0)
        zone_sizes.update(deck_counts.zone_sizes)
        return Verdict(
            source=deck.source,
            format=format_on_date.format.id,
            findings=findings,
            deck=deck,
            counts=zone_sizes,
            list_date=format_on_date.list_date,
            headers=deck.decklist.headers,
        )


def _readings_of(entry: Entry) -> list[Entry]:
    if entry.alternative:
        return [entry, entry.alternative]
    return [entry]


def _errors(deck_counts: DeckCounts, format_on_date: FormatOnDate) -> list[Finding]:
    findings = rules.findings(deck_counts, format_on_date)
    return [finding for finding in findings if finding.severity == "error"]


def _coming_faults(deck_counts: DeckCounts, announced: FormatOnDate) -> Iterator[Finding]:
    for fault in _errors(deck_counts, announced):
        message = f"from {announced.list_date} the deck is illegal: {fault.message}"
        yield fault._replace(rule="upcoming-list", severity="note", message=message)


def _ambiguities(deck_counts: DeckCounts) -> Iterator[Finding]:
    entries_by_card = deck_counts.entries_of(entry.card for entry in deck_counts.ambiguous)
    for entry in deck_counts.ambiguous:
        keys = [reading.card.key for reading in _readings_of(entry)]
        choice = join_words([quoted(key) for key in keys], "or")
        fix = (
            f"write {quoted(keys[-1])} for that one, or put it under its own heading; "
            "give the other by its id"
        )
        yield Finding(
            rule="unknown-card",
            severity="unverified",
            message=f"{quoted(entry.written)} could be {choice}, and the verdict depends on it",
            cards=[entry.card.name],
            lines=line_numbers(entries_by_card[entry.card]),
            fix=fix,
            suggestions=keys,
        )
