"""What a line may say when none of its readings names a card. Tidy decklists never load this.

Its count may be in a rare style, its name an old one, and a remark may follow.
"""

from collections.abc import Sequence
from typing import NamedTuple

from deckcli.cards.catalogue import CardMatch, Catalogue
from deckcli.decklists import rare_counts, remarks
from deckcli.decklists.headings import HeadingReader
from deckcli.decklists.readings import parse_card_line
from deckcli.model import CardLine, Reading

_Matches = list[tuple[Reading, CardMatch]]


class SecondLook(NamedTuple):
    matches: Sequence[tuple[Reading, CardMatch]] = ()
    """The readings that name a card, each with the cards that it could name."""
    aside: str = ""
    """The remark after the name."""
    is_sure: bool = False
    """False if nothing matches, or if the remark may change what the line says."""
    is_description: bool = False
    """Whether the remark is known to describe the card, and not merely free of telling words."""


def look_again(
    card_line: CardLine, catalogue: Catalogue, heading_reader: HeadingReader
) -> SecondLook:
    if card_line.readings[0].is_id:
        return SecondLook()
    matches = _matches(card_line.readings, catalogue)
    if matches:
        return SecondLook(matches, is_sure=True)

    checker = remarks.RemarkChecker(catalogue, heading_reader)
    zone = card_line.zone or catalogue.game.main_zone
    doubtful = SecondLook()
    for reading in _likeliest_first(card_line.readings):
        for split in remarks.splits(reading.name):
            matches = _matches_before_remark(reading, split, card_line, catalogue)
            if not matches:
                continue
            has_count = all(card.has_count for card, _ in matches)
            if has_count and remarks.speaks_of_another_time(split.remark):
                return SecondLook(matches, aside=split.remark, is_sure=True)
            if all(checker.is_harmless(split, card.name, match, zone) for card, match in matches):
                is_description = checker.is_description(split.remark)
                return SecondLook(
                    matches, split.remark, is_sure=True, is_description=is_description
                )
            if not doubtful.matches:
                doubtful = SecondLook(matches, aside=split.remark)
            break
    return doubtful


def look_for_other_names(card_line: CardLine, catalogue: Catalogue) -> SecondLook:
    """The quick part of `look_again`."""
    matches = _loose_matches(card_line.readings, catalogue)
    return SecondLook(matches, is_sure=bool(matches))


def _with_rare_counts(readings: Sequence[Reading]) -> list[Reading]:
    more = list(readings)
    for reading in readings:
        if not reading.has_count:
            more.extend(rare_counts.all_readings(reading))
    return list(dict.fromkeys(more))


def _likeliest_first(readings: Sequence[Reading]) -> list[Reading]:
    """The barest first, but a usual count before a rare one: `1 Card Destruction` has no unit."""
    barest_first = _with_rare_counts(readings)[::-1]
    usual = [reading for reading in barest_first if reading.has_count and reading in readings]
    return list(dict.fromkeys([*usual, *barest_first]))


def _matches(readings: Sequence[Reading], catalogue: Catalogue) -> _Matches:
    return _loose_matches(_with_rare_counts(readings), catalogue)


def _loose_matches(readings: Sequence[Reading], catalogue: Catalogue) -> _Matches:
    matches = []
    for reading in readings:
        match = catalogue.find_loosely(reading.name)
        is_bare_number = reading.name.isdecimal() and len(reading.name) <= 2
        if match.keys and not is_bare_number and not reading.is_id:
            matches.append((reading, match))
    return matches


def _matches_before_remark(
    reading: Reading, split: remarks.Split, card_line: CardLine, catalogue: Catalogue
) -> _Matches:
    """A line has one count, which stands before its remark or after it."""
    inner_line = parse_card_line(split.card_text, None, bare_counts=card_line.bare_counts)
    matches = []
    for inner, match in _matches(inner_line.readings, catalogue):
        if inner.has_count and reading.has_count:
            continue
        if reading.has_count:
            inner = inner._replace(count=reading.count, has_count=True)
        tags = inner.tags + reading.tags
        matches.append((inner._replace(tags=tags), match))
    return matches
