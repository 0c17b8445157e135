"""A comment such as `#bench` may say that the ids under it are no part of the deck.

One such as `#s` may be a heading.
"""

from collections.abc import Mapping
from itertools import count, takewhile

from deckcli.base.words import quoted
from deckcli.decklists.headings import HeadingReader
from deckcli.decklists.layout import label_words
from deckcli.model import Decklist, Doubt, OtherReading

_ZONE_BY_INITIAL = {"m": "main", "e": "extra", "x": "extra", "s": "side"}


def doubts(
    comments: Mapping[int, str], decklist: Decklist, heading_reader: HeadingReader
) -> list[Doubt]:
    """`comments` are by line number."""
    is_card_line = set(decklist.line_numbers).__contains__
    found = _doubts_of_initials(comments, decklist)
    for number, comment in comments.items():
        # EDOPro writes each card's name in a comment, and a name has other words.
        if not label_words.has_only_label_words(comment, heading_reader):
            continue
        lines_below = list(takewhile(is_card_line, count(number + 1)))
        if lines_below and label_words.meaning_of(comment, heading_reader) == "outside":
            doubt = Doubt(
                lines=[number],
                message=(
                    f"{quoted(comment)} is read as a comment, "
                    "but the cards under it may be no part of the deck"
                ),
                fix="remove the comment, or those cards",
                other_readings=[OtherReading(counts=dict.fromkeys(lines_below, 0))],
            )
            found.append(doubt)
    return found


def _doubts_of_initials(comments: Mapping[int, str], decklist: Decklist) -> list[Doubt]:
    """One doubt for them all, as whoever writes `#e` for a heading means `#s` as one too."""
    zone_by_comment_line = {}
    for number, comment in comments.items():
        initial = comment.strip("#: ").lower()
        if initial in _ZONE_BY_INITIAL:
            zone_by_comment_line[number] = _ZONE_BY_INITIAL[initial]
    if not zone_by_comment_line:
        return []

    heading_lines = set(decklist.headings.values())
    zones = {}
    zone = None
    for number in sorted({*zone_by_comment_line, *heading_lines, *decklist.line_numbers}):
        if number in zone_by_comment_line or number in heading_lines:
            zone = zone_by_comment_line.get(number)
        elif zone:
            zones[number] = zone
    if not zones:
        return []
    lines = list(zone_by_comment_line)
    doubt = Doubt(
        lines=lines,
        message=f"{quoted(comments[lines[0]])} is read as a comment, but it may be a heading",
        fix='write "#main", "#extra" or "!side", or remove the comment',
        other_readings=[OtherReading(zones=zones)],
    )
    return [doubt]
