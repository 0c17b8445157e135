"""Runs every rule of one format on one day."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice, product

from deckcli.base.words import join_words, quoted
from deckcli.formats import FormatOnDate
from deckcli.legality.deck_counts import DeckCounts, line_numbers
from deckcli.legality.rules import (
    copy_limit,
    count_limit,
    data_freshness,
    distinct_limit,
    point_cap,
    pool,
    shared_limit,
    unknown_card,
    wrong_zone,
    zone_size,
)
from deckcli.model import Deck, Finding, Rule, Verdict

RULES: Sequence[Callable[[DeckCounts, FormatOnDate], Iterator[Finding]]] = (
    zone_size.check,
    copy_limit.check,
    pool.check,
    wrong_zone.check,
    shared_limit.check,
)
RULE_KINDS: dict[str, Callable[[Rule, DeckCounts, FormatOnDate], Iterator[Finding]]] = {
    "count": count_limit.check,
    "distinct": distinct_limit.check,
    "points": point_cap.check,
}
_MOST_READINGS = 64


class FormatChecker:
    def __init__(
        self,
        format_on_date: FormatOnDate,
        announced: FormatOnDate | None = None,
        strict: bool = False,
    ) -> None:
        """`announced` is the same format under the next list, where players would want to hear of it."""
        self.format_on_date = format_on_date
        self._announced = announced
        self._general = list(data_freshness.findings(format_on_date, strict))
        self._lacks_a_list = any(finding.severity != "note" for finding in self._general)

    def check(self, deck: Deck) -> Verdict:
        return self.check_counts(DeckCounts(deck))

    def check_counts(self, deck_counts: DeckCounts) -> Verdict:
        deck = deck_counts.deck
        if not deck_counts.alternatives:
            return self._verdict(deck_counts)
        # Where a line could be either of two cards, the verdict stands only if it is the same for both.
        choices = [
            (entry, entry.alternative) if entry.alternative else (entry,) for entry in deck.entries
        ]
        readings = list(islice(product(*choices), _MOST_READINGS + 1))
        verdicts = [
            self._verdict(DeckCounts(deck._replace(entries=entries)))
            for entries in readings[:_MOST_READINGS]
        ]
        best = min(verdicts, key=lambda verdict: len(verdict.faults))
        if len({verdict.verdict for verdict in verdicts}) == 1 and len(readings) <= _MOST_READINGS:
            return best
        certain = [finding for finding in best.findings if finding.severity != "error"]
        return best._replace(findings=[*_ambiguities(deck_counts), *certain])

    def errors(self, deck: Deck) -> list[Finding]:
        """Only what makes a deck illegal, with no time spent on suggestions for its unknown cards."""
        return [
            finding
            for finding in _findings(DeckCounts(deck), self.format_on_date)
            if finding.severity == "error"
        ]

    def allows(self, deck_counts: DeckCounts) -> bool:
        """Whether a deck is legal, stopping at its first fault."""
        if deck_counts.unknown or self._lacks_a_list:
            return False
        if deck_counts.alternatives:
            return self.check_counts(deck_counts).legal
        return all(
            finding.severity == "note" for finding in _findings(deck_counts, self.format_on_date)
        )

    def _verdict(self, deck_counts: DeckCounts) -> Verdict:
        format_on_date, deck = self.format_on_date, deck_counts.deck
        findings = [
            *_findings(deck_counts, format_on_date),
            *(unknown_card.check(deck_counts, format_on_date) if deck_counts.unknown else ()),
        ]
        if self._announced and all(finding.severity != "error" for finding in findings):
            findings += _coming(deck_counts, self._announced)
        findings += deck.notes
        findings += self._general
        counts = dict.fromkeys(format_on_date.format.zones, 0) | deck_counts.sizes
        return Verdict(
            deck.source,
            format_on_date.format.id,
            findings,
            deck,
            counts,
            format_on_date.list_date,
            deck.decklist.headers,
        )


def _findings(deck_counts: DeckCounts, format_on_date: FormatOnDate) -> Iterator[Finding]:
    for check in RULES:
        yield from check(deck_counts, format_on_date)
    for rule in format_on_date.format.rules:
        yield from RULE_KINDS[rule.kind](rule, deck_counts, format_on_date)


def _coming(deck_counts: DeckCounts, announced: FormatOnDate) -> Iterator[Finding]:
    for fault in _findings(deck_counts, announced):
        if fault.severity == "error":
            message = f"from {announced.list_date} the deck is illegal: {fault.message}"
            yield fault._replace(rule="upcoming-list", severity="note", message=message)


def _ambiguities(deck_counts: DeckCounts) -> Iterator[Finding]:
    rows = deck_counts.rows_of(entry.card for entry in deck_counts.alternatives)
    for entry in deck_counts.alternatives:
        cards = [entry.card, *([entry.alternative.card] if entry.alternative else [])]
        keys = [card.key for card in cards]
        message = f"{quoted(entry.written)} could be {join_words(list(map(quoted, keys)), 'or')}, and the verdict depends on it"
        fix = f"write {quoted(keys[-1])} for that one, or put it under its own heading; give the other by its id"
        yield Finding(
            "unknown-card",
            "unverified",
            message,
            [entry.card.name],
            line_numbers(rows[entry.card]),
            fix,
            keys,
        )
