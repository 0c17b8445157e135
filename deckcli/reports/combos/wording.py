"""What the reports of `combos` share: names, lines with their needs, and notes."""

import textwrap
from collections import Counter
from collections.abc import Sequence

from deckcli.base.words import pluralize, printable
from deckcli.model import Card, Game
from deckcli.reports.odds import situation
from deckcli.reports.page import TextBlock
from deckcli.reports.steps import steps_of
from deckcli.services.combos import FirstTurn
from deckcli.simulate.lines import Line, note_on_skipped

NO_WRAPPING = 10**6
"""The width of a web page, which breaks its own lines."""

_KEPT_TOGETHER = "\x00"
"""Stands for a space at which a line must not break. `printable` lets none through."""


def subtitle_of(turn: FirstTurn) -> str:
    dealt = situation(
        second=turn.second, turn=1, cards_seen=turn.hand_size, deck_size=turn.pile.size
    )
    return f"turn 1, {dealt}, in {turn.format.id}"


def turn_notes(turn: FirstTurn, names_all: bool = False) -> list[str]:
    notes = turn.notes
    if turn.skipped and not names_all:
        notes.append(note_on_skipped(turn.skipped))
    return notes


def skipped_block(turn: FirstTurn, width: int) -> TextBlock:
    """Every card that was skipped, most copies first, with the reason."""
    lines = []
    for each in turn.skipped:
        lines += wrapped(f"{each.copies} {each.card.name}: {each.reason}", width, indent="  ")
    return TextBlock("Not played in full, so the deck may do more", lines)


def hand_name(hand: Sequence[Card]) -> str:
    """Such as `2 Bonfire + Sangan`."""
    names = []
    for card, copies in Counter(hand).items():
        names.append(card.name if copies == 1 else f"{copies} {card.name}")
    return " + ".join(names) or "Any hand"


def line_block(title: str, line: Line, game: Game, width: int) -> TextBlock:
    """The numbered steps, and what else they need."""
    steps = steps_of(line, game)
    digits = len(str(len(steps)))
    lines = []
    for number, step in enumerate(steps, start=1):
        lines += wrapped(f"{number:>{digits}}. {step}", width, indent=" " * (digits + 2))
    if not steps:
        lines.append("There is nothing to play.")
    return TextBlock(title, [*lines, *needs_of(line, width)])


def needs_of(line: Line, width: int) -> list[str]:
    lines = []
    if line.deck_needs:
        needs = [f"{copies} {card.name}" for card, copies in line.deck_needs.items()]
        lines += listed(needs, width, opening="Must be in the Deck: ", indent="  ")
    if line.blanks_needed:
        lines.append(f"Uses up {pluralize(line.blanks_needed, 'spare card')} of the hand.")
    return lines


def wrapped(text: str, width: int, indent: str = "") -> list[str]:
    return _wrap(printable(text), width, indent)


def listed(items: Sequence[str], width: int, opening: str = "", indent: str = "") -> list[str]:
    """Semicolons part the items, as names have commas. Only one too long for a line is broken."""
    room = width - len(opening) - len(";")
    words = []
    for item in map(printable, items):
        words.append(item.replace(" ", _KEPT_TOGETHER) if len(item) <= room else item)
        room = width - len(indent) - len(";")
    lines = _wrap(opening + "; ".join(words), width, indent)
    return [line.replace(_KEPT_TOGETHER, " ") for line in lines]


def _wrap(text: str, width: int, indent: str) -> list[str]:
    return textwrap.wrap(text, width, subsequent_indent=indent, break_on_hyphens=False)
