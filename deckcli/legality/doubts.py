"""Judges a deck on every reading of its doubts. A verdict stands only if they all give it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import product
from math import prod

from deckcli.legality.rules import unclear_line
from deckcli.model import Deck, Doubt, Finding, OtherReading, Verdict

_Choice = tuple[int, ...]
"""For each doubt, which of its readings is taken. 0 is the reader's own."""

_RULES_THAT_MORE_CARDS_CANNOT_MEND = ("banned", "copy-limit", "not-in-pool", "shared-limit")


def verdict_on_every_reading(
    deck: Deck, check: Callable[[Deck], Verdict], most_readings: int
) -> Verdict:
    """`check` judges a deck that has no doubts."""
    deck = deck._replace(doubts=list(_doubts_worth_trying(deck, check)))
    reading_counts = [1 + len(doubt.other_readings) for doubt in deck.doubts]
    is_any_open_ended = any(not doubt.other_readings for doubt in deck.doubts)
    if is_any_open_ended or prod(reading_counts) > most_readings:
        return _verdict_without_trying_all(deck, check)

    verdicts: dict[_Choice, Verdict] = {}
    for choice in product(*map(range, reading_counts)):
        verdicts[choice] = check(_deck_on(choice, deck))
    outcomes = {verdict.verdict for verdict in verdicts.values()}
    if len(outcomes) == 1:
        return _agreed_verdict(deck.doubts, list(verdicts.values()))
    return _open_verdict(deck.doubts, verdicts)


def _doubts_worth_trying(deck: Deck, check: Callable[[Deck], Verdict]) -> Iterator[Doubt]:
    """A remote doubt keeps one reading for each outcome, and none with a card from elsewhere."""
    for doubt in deck.doubts:
        if not doubt.is_remote:
            yield doubt
            continue
        readings_by_outcome: dict[object, OtherReading] = {}
        for reading in doubt.other_readings:
            errors = _errors(check(deck.read_as(reading)))
            lines_not_in_pool = [error.lines for error in errors if error.rule == "not-in-pool"]
            if not any(doubt.lines[0] in lines for lines in lines_not_in_pool):
                zones = tuple(entry.zone for entry in reading.added.values())
                rules = tuple(error.rule for error in errors)
                readings_by_outcome.setdefault((zones, rules), reading)
        if readings_by_outcome:
            yield doubt._replace(other_readings=list(readings_by_outcome.values()))


def _deck_on(choice: _Choice, deck: Deck) -> Deck:
    deck_so_far = deck._replace(doubts=())
    for doubt, number in zip(deck.doubts, choice, strict=True):
        if number:
            deck_so_far = deck_so_far.read_as(doubt.other_readings[number - 1])
    return deck_so_far


def _agreed_verdict(doubts: Sequence[Doubt], verdicts: Sequence[Verdict]) -> Verdict:
    """An illegal deck is told of the faults that every reading has, if there are any such."""
    first = verdicts[0]
    errors = _errors(first)
    for verdict in verdicts[1:]:
        kinds_there = {_kind_of(error) for error in _errors(verdict)}
        errors = [error for error in errors if _kind_of(error) in kinds_there]
    if not errors:
        errors = _errors_of_first_reading(verdicts)
    return first._replace(findings=[*errors, *_all_but_errors(first), *_notes(doubts, first)])


def _errors_of_first_reading(verdicts: Sequence[Verdict]) -> list[Finding]:
    """Where each reading has a fault of its own, none is stated as if it were the only one."""
    errors = []
    for error in _errors(verdicts[0]):
        for verdict in verdicts[1:]:
            if _kind_of(error) not in map(_kind_of, _errors(verdict)):
                other_fault = _errors(verdict)[0].message
                message = f"{error.message}. If the decklist is read another way, {other_fault}"
                errors.append(error._replace(message=message))
                break
    return errors


def _open_verdict(doubts: Sequence[Doubt], verdicts: Mapping[_Choice, Verdict]) -> Verdict:
    first = next(iter(verdicts.values()))
    deciding = []
    harmless = []
    for position, doubt in enumerate(doubts):
        disagreement = _disagreement(position, verdicts)
        if disagreement:
            deciding.append(_finding(doubt, *disagreement))
        else:
            harmless.append(doubt)
    return first._replace(findings=[*deciding, *_all_but_errors(first), *_notes(harmless, first)])


def _disagreement(
    position: int, verdicts: Mapping[_Choice, Verdict]
) -> tuple[Verdict, Verdict] | None:
    """Two verdicts that differ through one doubt alone: on the reader's reading, and on another."""
    for choice, other in verdicts.items():
        own_choice = (*choice[:position], 0, *choice[position + 1 :])
        own = verdicts[own_choice]
        if own.verdict != other.verdict:
            return own, other
    return None


def _finding(doubt: Doubt, own: Verdict, other: Verdict) -> Finding:
    errors = _errors(own) or _errors(other)
    fault = errors[0] if errors else None
    finding = unclear_line.finding(doubt, fault, is_on_first=own.verdict == "illegal")
    if _is_about_an_unknown_card(doubt, own):
        return finding._replace(rule="unknown-card")
    return finding


def _verdict_without_trying_all(deck: Deck, check: Callable[[Deck], Verdict]) -> Verdict:
    """Only a fault that the undoubted lines have by themselves is certain."""
    first = check(deck._replace(doubts=()))
    no_copies = dict.fromkeys(_lines_whose_copies_may_change(deck.doubts), 0)
    undoubted = check(deck.read_as(OtherReading(counts=no_copies)))
    findings = []
    for error in _errors(undoubted):
        if error.rule in _RULES_THAT_MORE_CARDS_CANNOT_MEND:
            findings.append(error)
    if findings:
        findings.extend(_notes(deck.doubts, first))
    else:
        findings.extend(unclear_line.finding(doubt) for doubt in deck.doubts)
    return first._replace(findings=[*findings, *_all_but_errors(first)])


def _lines_whose_copies_may_change(doubts: Iterable[Doubt]) -> set[int]:
    lines: set[int] = set()
    for doubt in doubts:
        if not doubt.other_readings:
            lines.update(doubt.lines)
        for reading in doubt.other_readings:
            lines.update(reading.counts)
    return lines


def _notes(doubts: Iterable[Doubt], verdict: Verdict) -> list[Finding]:
    """A line that is reported as an unknown card needs no note besides."""
    notes = []
    for doubt in doubts:
        if not doubt.is_remote and not _is_about_an_unknown_card(doubt, verdict):
            notes.append(unclear_line.note(doubt))
    return notes


def _is_about_an_unknown_card(doubt: Doubt, verdict: Verdict) -> bool:
    if not verdict.deck or len(doubt.lines) != 1:
        return False
    for line, entry in verdict.deck.numbered_entries():
        if line == doubt.lines[0] and entry.has_unsure_count:
            return True
    return False


def _kind_of(error: Finding) -> tuple[str, Sequence[str], Sequence[int]]:
    """What stays the same when only a fault's figures change. A zone is known by its first line."""
    if error.cards:
        return error.rule, tuple(error.cards), ()
    return error.rule, (), tuple(error.lines)


def _errors(verdict: Verdict) -> list[Finding]:
    return [finding for finding in verdict.findings if finding.severity == "error"]


def _all_but_errors(verdict: Verdict) -> list[Finding]:
    return [finding for finding in verdict.findings if finding.severity != "error"]
