"""Weighs the readings of one line that each name a card."""

import re
from typing import NamedTuple

from deckcli.base.words import quoted
from deckcli.cards.catalogue import CardMatch
from deckcli.model import Card, CardLine, Reading

_COUNT_AS_A_COMMENT = r"\s(?:#|//)\s?[xX×]?(\d)[xX×]?$"  # `Sangan // x3`


class MatchedReading(NamedTuple):
    """A reading that names at least one card."""

    reading: Reading
    match: CardMatch

    def shares_a_card_with(self, other: "MatchedReading") -> bool:
        return not set(self.match.keys).isdisjoint(other.match.keys)

    def is_by_label(self) -> bool:
        """Whether it names its card by an id or a set number."""
        return bool(self.match.printing) or self.reading.name.isdecimal()

    def in_words(self) -> str:
        return f"{self.reading.count} {quoted(self.match.keys[0])}"


def best_of(matched_readings: list[MatchedReading]) -> MatchedReading:
    """The first that is spelt exactly, or else the first."""
    for matched in matched_readings:
        if matched.match.exact:
            return matched
    return matched_readings[0]


def without_parts_of_the_name(
    best: MatchedReading, matched_readings: list[MatchedReading]
) -> list[MatchedReading]:
    """The `TB-11` of `Maliss <C> TB-11` is no set number, though another card has that one."""
    if best.is_by_label():
        return matched_readings
    kept = []
    for other in matched_readings:
        is_part = other.is_by_label() and other.reading.name in best.reading.name
        if not is_part:
            kept.append(other)
    return kept


def are_different_names(cards: list[Card]) -> bool:
    """Whether a loose spelling fits several names, as `Rai Mei` fits Raimei and Rai-Mei."""
    ordinary_names = {card.name for card in cards if card.key == card.name}
    return len(ordinary_names) > 1


def contradicting(
    best: MatchedReading, matched_readings: list[MatchedReading]
) -> MatchedReading | None:
    """The other half of a line with one card's name, and another's id or set number."""
    if best.match.guessed_from is not None:
        return None
    for other in matched_readings:
        if other is best or other.reading.count != best.reading.count:
            continue
        is_sure = other.match.exact and other.match.guessed_from is None
        has_label = best.is_by_label() or other.is_by_label()
        if is_sure and has_label and not other.shares_a_card_with(best):
            return other
    return None


def rival_of(best: MatchedReading, matched_readings: list[MatchedReading]) -> MatchedReading | None:
    """Something else that the line could mean: another count, or another card."""
    for other in matched_readings:
        if other is best or other.reading.tags != best.reading.tags:
            continue
        if other.reading.count != best.reading.count or not other.shares_a_card_with(best):
            return other
    return None


def count_in_comment(card_line: CardLine, best: MatchedReading) -> int | None:
    """The number that is the whole comment of a line with no count."""
    if best.reading.has_count or best.reading is card_line.readings[0]:
        return None
    after_name = card_line.readings[0].name.partition(best.reading.name)[2]
    count = re.search(_COUNT_AS_A_COMMENT, after_name) if after_name else None
    if not count or int(count[1]) == best.reading.count:
        return None
    return int(count[1])
