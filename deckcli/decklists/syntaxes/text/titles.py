"""Marks the card lines that may be a title or a stray remark, going by where they stand.

`decklists.skipping` has the last word, as it knows the cards.
"""

from dataclasses import replace

from deckcli.decklists.outline import Outline
from deckcli.model import CardLine, Role

_MOST_TITLE_LINES = 5
_FIRST_YEAR = 1000
"""From here on, a number is a year and no count, as in `2026 Regionals`."""
_MOST_USUAL_COPIES = 9


def states_a_count(card_line: CardLine) -> bool:
    """A bare id does too, as it is always one copy."""
    barest = card_line.readings[-1]
    return (barest.has_count and barest.count < _FIRST_YEAR) or barest.name.isdigit()


def mark_doubtful_lines(outline: Outline) -> None:
    """Give a role to each line that may be no card. A later test overrules an earlier one."""
    card_lines = outline.card_lines
    uncounted = []
    for index, card_line in enumerate(card_lines):
        if not states_a_count(card_line) and not card_line.problem:
            uncounted.append(index)

    roles: dict[int, Role] = {}
    if len(uncounted) < len(card_lines) / 2:
        for index in uncounted:
            roles[index] = "stray"
    for index in _uncounted_lines_set_apart_at_top(outline, uncounted):
        roles[index] = "maybe-title"
    for index in _lines_above_opening_heading(outline):
        roles[index] = _role_above_opening_heading(card_lines[index])

    for index, role in roles.items():
        if not _is_special_card(outline, index):
            card_lines[index] = replace(card_lines[index], role=role)


def _uncounted_lines_set_apart_at_top(outline: Outline, uncounted: list[int]) -> range:
    """The first lines, if they have no count and a heading or only counted lines follow."""
    first_heading = outline.first_heading
    most = _MOST_TITLE_LINES
    if first_heading:
        most = min(most, first_heading.cards_above)
    top_lines = 0
    while top_lines < most and top_lines in uncounted:
        top_lines += 1

    if first_heading and top_lines == first_heading.cards_above:
        return range(top_lines)
    has_more_lines = top_lines < len(outline.card_lines)
    others_have_counts = all(_is_special_card(outline, index) for index in uncounted[top_lines:])
    if has_more_lines and others_have_counts:
        return range(top_lines)
    return range(0)


def _lines_above_opening_heading(outline: Outline) -> range:
    """The few lines above a first heading such as `Main` or `Monsters`."""
    first = outline.first_heading
    if first and first.heading.opens_decklist and first.cards_above <= _MOST_TITLE_LINES:
        return range(first.cards_above)
    return range(0)


def _role_above_opening_heading(card_line: CardLine) -> Role:
    """There `2 Sangan` is a card, `40 card Dragons` a title, and `5 Colour Control` either."""
    if states_a_count(card_line) and card_line.readings[-1].count <= _MOST_USUAL_COPIES:
        return "stray"
    return "title"


def _is_special_card(outline: Outline, index: int) -> bool:
    """Whether a line is in a zone for one card, such as a Skill, where it needs no count."""
    return outline.heading_reader.holds_one_card(outline.card_lines[index].zone)
