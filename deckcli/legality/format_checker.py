"""Runs every rule of one format on one day."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice, product

from deckcli.base.words import listed, quoted
from deckcli.formats import Rulebook
from deckcli.legality.deck_counts import Tally, line_numbers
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

RULES: Sequence[Callable[[Tally, Rulebook], Iterator[Finding]]] = (
    zone_size.check,
    copy_limit.check,
    pool.check,
    wrong_zone.check,
    shared_limit.check,
)
RULE_KINDS: dict[str, Callable[[Rule, Tally, Rulebook], Iterator[Finding]]] = {
    "count": count_limit.check,
    "distinct": distinct_limit.check,
    "points": point_cap.check,
}
_MOST_READINGS = 64


class Referee:
    def __init__(self, book: Rulebook, announced: Rulebook | None = None, strict: bool = False) -> None:
        """`announced` is the same format under the next list, where players would want to hear of it."""
        self.book = book
        self._announced = announced
        self._general = list(data_freshness.findings(book, strict))
        self._lacks_a_list = any(finding.severity != "note" for finding in self._general)

    def judge(self, deck: Deck) -> Verdict:
        return self.judge_tally(Tally(deck))

    def judge_tally(self, tally: Tally) -> Verdict:
        deck = tally.deck
        if not tally.alternatives:
            return self._verdict(tally)
        # Where a line could be either of two cards, the verdict stands only if it is the same for both.
        choices = [(entry, entry.alternative) if entry.alternative else (entry,) for entry in deck.entries]
        readings = list(islice(product(*choices), _MOST_READINGS + 1))
        verdicts = [self._verdict(Tally(deck._replace(entries=entries))) for entries in readings[:_MOST_READINGS]]
        best = min(verdicts, key=lambda verdict: len(verdict.faults))
        if len({verdict.verdict for verdict in verdicts}) == 1 and len(readings) <= _MOST_READINGS:
            return best
        certain = [finding for finding in best.findings if finding.severity != "error"]
        return best._replace(findings=[*_ambiguities(tally), *certain])

    def errors(self, deck: Deck) -> list[Finding]:
        """Only what makes a deck illegal, with no time spent on suggestions for its unknown cards."""
        return [finding for finding in _findings(Tally(deck), self.book) if finding.severity == "error"]

    def allows(self, tally: Tally) -> bool:
        """Whether a deck is legal, stopping at its first fault."""
        if tally.unknown or self._lacks_a_list:
            return False
        if tally.alternatives:
            return self.judge_tally(tally).legal
        return all(finding.severity == "note" for finding in _findings(tally, self.book))

    def _verdict(self, tally: Tally) -> Verdict:
        book, deck = self.book, tally.deck
        findings = [*_findings(tally, book), *(unknown_card.check(tally, book) if tally.unknown else ())]
        if self._announced and all(finding.severity != "error" for finding in findings):
            findings += _coming(tally, self._announced)
        findings += deck.notes
        findings += self._general
        counts = dict.fromkeys(book.ruleset.zones, 0) | tally.sizes
        return Verdict(deck.source, book.ruleset.id, findings, deck, counts, book.list_date, deck.decklist.headers)


def _findings(tally: Tally, book: Rulebook) -> Iterator[Finding]:
    for check in RULES:
        yield from check(tally, book)
    for rule in book.ruleset.rules:
        yield from RULE_KINDS[rule.kind](rule, tally, book)


def _coming(tally: Tally, announced: Rulebook) -> Iterator[Finding]:
    for fault in _findings(tally, announced):
        if fault.severity == "error":
            message = f"from {announced.list_date} the deck is illegal: {fault.message}"
            yield fault._replace(rule="upcoming-list", severity="note", message=message)


def _ambiguities(tally: Tally) -> Iterator[Finding]:
    rows = tally.rows_of(entry.card for entry in tally.alternatives)
    for entry in tally.alternatives:
        cards = [entry.card, *([entry.alternative.card] if entry.alternative else [])]
        keys = [card.key for card in cards]
        message = (
            f"{quoted(entry.written)} could be {listed(list(map(quoted, keys)), 'or')}, and the verdict depends on it"
        )
        fix = f"write {quoted(keys[-1])} for that one, or put it under its own heading; give the other by its id"
        yield Finding(
            "unknown-card", "unverified", message, [entry.card.name], line_numbers(rows[entry.card]), fix, keys
        )
