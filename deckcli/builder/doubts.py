"""Keeps a command that writes a decklist from turning one of the reader's guesses into a fact."""

from collections import Counter

from deckcli.base.errors import DeckcliError
from deckcli.legality.rules import unclear_line
from deckcli.model import Deck, Verdict


def has_same_doubts(before: Deck, after: Deck) -> bool:
    """Whether two decklists of the same cards can be read in the same other ways."""
    return _other_decks(before) == _other_decks(after)


def refuse_to_settle(verdict: Verdict) -> None:
    """For a change that would end a deck's doubts: refuse it if the verdict depends on one."""
    for finding in verdict.findings:
        if finding.rule == unclear_line.RULE:
            place = f"{verdict.source}:{finding.lines[0]}" if finding.lines else verdict.source
            raise DeckcliError(f"{place}: {finding.message}. First {finding.fix}")


def _other_decks(deck: Deck) -> set[object]:
    """The cards and zones of each other reading. None stands for a reading that may be anything."""
    decks: set[object] = set()
    for doubt in deck.likely_doubts():
        if not doubt.other_readings:
            decks.add(None)
        for reading in doubt.other_readings:
            copies: Counter[object] = Counter()
            for entry in deck.read_as(reading).entries:
                copies[entry.zone, entry.card] += entry.count
            decks.add(frozenset(copies.items()))
    return decks
