"""A comment such as `#bench` may say that the ids under it are no part of the deck."""

from collections.abc import Mapping
from itertools import count, takewhile

from deckcli.base.words import quoted
from deckcli.decklists.headings import HeadingReader
from deckcli.decklists.layout import label_words
from deckcli.decklists.syntaxes.ydk.initials import doubts_of_initials
from deckcli.model import Decklist, Doubt, OtherReading


def doubts(
    comments: Mapping[int, str], decklist: Decklist, heading_reader: HeadingReader
) -> list[Doubt]:
    """`comments` are by line number."""
    is_card_line = set(decklist.line_numbers).__contains__
    found = doubts_of_initials(comments, decklist)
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
