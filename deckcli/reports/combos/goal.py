"""The hands that meet a goal, with their steps and odds."""

from collections.abc import Sequence
from itertools import zip_longest

from deckcli.base.words import pluralize
from deckcli.reports.combos.wording import (
    hand_name,
    line_block,
    skipped_block,
    subtitle_of,
    turn_notes,
    wrapped,
)
from deckcli.reports.odds import bound_text, percent
from deckcli.reports.page import Block, Page, TableBlock, TextBlock
from deckcli.reports.steps import steps_of
from deckcli.services.goal_combos import GoalCombos, GoalLine

_MOST_HANDS_IN_TABLE = 15
_MOST_HANDS_WITH_STEPS = 6
_MOST_LINES_OF_STEPS = 60
_ROOM_FOR_FIGURES = len("    Odds    Steps  ")


def goal_page(combos: GoalCombos, width: int, shows_all: bool = False) -> Page:
    """`shows_all` cuts no list short."""
    notes = [*turn_notes(combos.turn, shows_all), *goal_notes(combos)]
    blocks: list[Block] = []
    step_blocks = _step_blocks(combos, width, shows_all)
    if not combos.lines:
        blocks.append(TextBlock("", wrapped(why_no_line(combos), width)))
    if len(combos.lines) > 1:
        blocks.append(hands_table(combos, width, shows_all))
    if len(step_blocks) < len(combos.lines):
        notes.append("--all gives every hand with its steps, and --hand CARD those of one hand")
    blocks.extend(step_blocks)
    if shows_all:
        blocks.append(skipped_block(combos.turn, width))
    return Page(goal_title(combos), blocks, subtitle_of(combos.turn), notes, width)


def goal_title(combos: GoalCombos) -> str:
    if combos.hand:
        answer = "Yes" if combos.lines else "No line found"
        return f"{answer}  {combos.goal}"
    odds = percent(combos.odds.probability, decimals=2 if combos.odds.interval else 4)
    if combos.odds.interval:
        odds = f"~{odds}"
    return f"{bound_text(combos.bound)}{odds}  {combos.goal}"


def goal_notes(combos: GoalCombos) -> list[str]:
    notes = list(combos.notes)
    if combos.hand:
        if not combos.is_complete:
            notes.append("the search did not try every way, so the hand may yet get there")
        return notes

    if combos.odds.interval:
        low, high = combos.odds.interval
        hands = pluralize(combos.odds.samples, "hand")
        notes.append(f"sampled from {hands}, 95% interval {percent(low)} to {percent(high)}")
    if not combos.is_floor:
        return notes
    if not combos.is_complete:
        notes.append("the search stopped at its budget, so more hands may get there")
    if combos.largest_hand < combos.turn.hand_size:
        cards = pluralize(combos.largest_hand, "card")
        notes.append(f"lines that need more than {cards} of the hand were not searched for")
    return notes


def hands_table(combos: GoalCombos, width: int, shows_all: bool) -> TableBlock:
    lines = combos.lines
    shown = lines if shows_all else lines[:_MOST_HANDS_IN_TABLE]
    rows: list[Sequence[object]] = []
    for each in shown:
        name_lines = wrapped(hand_name(each.line.hand), width - _ROOM_FOR_FIGURES)
        figures = [percent(each.probability)], [len(steps_of(each.line, combos.turn.game))]
        rows.extend(zip_longest(name_lines, *figures, fillvalue=""))
    if len(shown) < len(lines):
        rows.append([f"and {len(lines) - len(shown):,} more", "", ""])
    return TableBlock(f"{pluralize(len(lines), 'hand')} found", ["Hand", "Odds", "Steps"], rows)


def line_title(each: GoalLine) -> str:
    return f"{hand_name(each.line.hand)} ({percent(each.probability)} of hands)"


def _step_blocks(combos: GoalCombos, width: int, shows_all: bool) -> list[TextBlock]:
    blocks: list[TextBlock] = []
    lines_used = 0
    for each in combos.lines:
        block = line_block(line_title(each), each.line, combos.turn.game, width)
        lines_used += len(block.lines)
        is_too_much = len(blocks) == _MOST_HANDS_WITH_STEPS or lines_used > _MOST_LINES_OF_STEPS
        if blocks and is_too_much and not shows_all:
            break
        blocks.append(block)
    return blocks


def why_no_line(combos: GoalCombos) -> str:
    if combos.hand:
        return f"{hand_name(combos.hand)} does not get there by the effects that were played."
    if combos.is_floor:
        return "No hand that gets there was found."
    return "No hand gets there without a lucky draw."
