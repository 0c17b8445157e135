"""How many copies of each card a deck can have, over every reading of its decklist."""

from collections import Counter
from collections.abc import Callable, Hashable
from typing import Generic, NamedTuple, TypeVar

from deckcli.base import limits
from deckcli.model import Card, Deck, Entry, OtherReading

Key = TypeVar("Key", bound=Hashable)


class CopyRanges(NamedTuple, Generic[Key]):
    """`least` and `most` count only identified cards."""

    least: Counter[Key]
    most: Counter[Key]
    least_unknown: int
    most_unknown: int
    """Each unknown card could be any card."""


def ranges_by_card(deck: Deck) -> CopyRanges[Card]:
    return _ranges(deck, lambda entry: entry.card)


def ranges_by_zone_and_card(deck: Deck) -> CopyRanges[tuple[str, Card]]:
    return _ranges(deck, lambda entry: (entry.zone, entry.card))


def _ranges(deck: Deck, key_of: Callable[[Entry], Key]) -> CopyRanges[Key]:
    """Doubts are about different lines, so what each can take away or add is added up."""
    as_read = _ranges_as_read(deck, key_of)
    least, most = as_read.least.copy(), as_read.most.copy()
    least_unknown, most_unknown = as_read.least_unknown, as_read.most_unknown
    for doubt in deck.likely_doubts():
        readings = doubt.other_readings
        if not readings:
            readings = [OtherReading(counts=dict.fromkeys(doubt.lines, 0))]
            most_unknown += limits.COUNT
        others = [_ranges_as_read(deck.read_as(reading), key_of) for reading in readings]
        lost: Counter[Key] = Counter()
        gained: Counter[Key] = Counter()
        for other in others:
            lost |= as_read.least - other.least
            gained |= other.most - as_read.most
        least -= lost
        most += gained
        least_unknown -= max(0, as_read.least_unknown - min(each.least_unknown for each in others))
        most_unknown += max(0, max(each.most_unknown for each in others) - as_read.most_unknown)
    return CopyRanges(least, most, max(0, least_unknown), most_unknown)


def _ranges_as_read(deck: Deck, key_of: Callable[[Entry], Key]) -> CopyRanges[Key]:
    least: Counter[Key] = Counter()
    most: Counter[Key] = Counter()
    least_unknown = most_unknown = 0
    for entry in deck.entries:
        if not entry.card.known:
            if not entry.may_be_no_card and not entry.has_unsure_count:
                least_unknown += entry.count
            most_unknown += limits.COUNT if entry.has_unsure_count else entry.count
            continue
        most[key_of(entry)] += entry.count
        if entry.alternative:
            most[key_of(entry.alternative)] += entry.count
        else:
            least[key_of(entry)] += entry.count
    return CopyRanges(least, most, least_unknown, most_unknown)
