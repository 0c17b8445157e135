"""The web page of `combos`: a graph of what finds what, the tables, and every line."""

import textwrap
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from deckcli.base.words import pluralize, printable
from deckcli.model import Card, Game
from deckcli.reports.combos import layout
from deckcli.reports.combos.finds import Find, FindKind, finds_in
from deckcli.reports.combos.goal import goal_notes, goal_title, hands_table, line_title, why_no_line
from deckcli.reports.combos.reach import nearest_first, reach_blocks, reach_notes
from deckcli.reports.combos.wording import (
    NO_WRAPPING,
    hand_name,
    needs_of,
    skipped_block,
    subtitle_of,
)
from deckcli.reports.page import Block, Page, TextBlock
from deckcli.reports.steps import steps_of
from deckcli.services.combos import Combos, FirstTurn
from deckcli.services.goal_combos import GoalCombos
from deckcli.simulate.lines import Line

_CHARACTERS_IN_A_ROW = 21
_ROWS_IN_A_BOX = 3
_KIND_WORDS: dict[FindKind, str] = {
    "hand": "adds to the hand",
    "field": "puts on the field",
    "graveyard": "sends to the GY, or banishes",
    "material": "is a material for",
}


class Box(NamedTuple):
    name: str
    rows: Sequence[str]
    style: str
    corner: layout.Point


class Arrow(NamedTuple):
    start: int
    """The index of a box."""
    end: int
    kind: FindKind
    path: str


class Graph(NamedTuple):
    boxes: Sequence[Box]
    arrows: Sequence[Arrow]
    width: int
    height: int


class ToldLine(NamedTuple):
    title: str
    steps: Sequence[str]
    needs: Sequence[str]


def combos_html(combos: Combos) -> Iterator[str]:
    game = combos.turn.game
    reaches = list(combos.reaches)
    if combos.skill and not combos.is_one_hand:
        reaches.insert(0, combos.skill.reach)
    lines: list[Line] = []
    lines_by_hand = {}
    for reach in reaches:
        finds = [*nearest_first(reach), *reach.end_phase_lines]
        cards = [card for card in finds if combos.target in (None, card)]
        all_lines = reach.all_lines
        lines.extend(all_lines[card] for card in cards)
        if cards:
            told = [_told(f"To {card.name}", all_lines[card], game) for card in cards]
            lines_by_hand[hand_name(reach.hand)] = told

    turn = combos.turn
    blocks: list[Block] = [skipped_block(turn, NO_WRAPPING)]
    would_repeat_the_lines = combos.target is not None and bool(lines)
    if not would_repeat_the_lines:
        blocks = [*reach_blocks(combos, NO_WRAPPING, shows_all=True), *blocks]
    notes = [*turn.notes, *reach_notes(combos)]
    page = Page(turn.pile.deck.name, blocks, subtitle_of(turn), notes)
    starters = [card for reach in combos.reaches if reach.is_starter for card in reach.hand]
    if combos.is_one_hand:
        return _fill(
            page, _graph(turn, lines, combos.reaches[0].hand), "in the hand", lines_by_hand
        )
    return _fill(page, _graph(turn, lines, starters), "a starter", lines_by_hand)


def goal_html(combos: GoalCombos) -> Iterator[str]:
    turn = combos.turn
    blocks: list[Block] = [hands_table(combos, NO_WRAPPING, shows_all=True)]
    if not combos.lines:
        blocks.append(TextBlock("", [why_no_line(combos)]))
    blocks.append(skipped_block(turn, NO_WRAPPING))
    notes = [*turn.notes, *goal_notes(combos)]
    page = Page(goal_title(combos), blocks, f"{turn.pile.deck.name}: {subtitle_of(turn)}", notes)

    lines_by_hand: dict[str, list[ToldLine]] = {}
    for each in combos.lines:
        told = lines_by_hand.setdefault(hand_name(each.line.hand), [])
        told.append(_told(line_title(each), each.line, turn.game))
    lines = [each.line for each in combos.lines]
    smallest = min((len(line.hand) for line in lines), default=0)
    marked = [card for line in lines if len(line.hand) == smallest for card in line.hand]
    return _fill(page, _graph(turn, lines, marked), "in a smallest hand", lines_by_hand)


def _fill(
    page: Page, graph: Graph, mark_meaning: str, lines_by_hand: dict[str, list[ToldLine]]
) -> Iterator[str]:
    return page.html(
        "combos.html",
        graph=graph,
        box_width=layout.BOX_WIDTH,
        box_height=layout.BOX_HEIGHT,
        kind_words=_KIND_WORDS,
        mark_meaning=mark_meaning,
        lines_by_hand=lines_by_hand,
    )


def _told(title: str, line: Line, game: Game) -> ToldLine:
    steps = steps_of(line, game)
    title += f": {pluralize(len(steps), 'step')}"
    return ToldLine(title, steps, needs_of(line, NO_WRAPPING))


def _graph(turn: FirstTurn, lines: Sequence[Line], marked: Collection[Card]) -> Graph:
    deck = turn.pile.deck
    main_deck = deck.cards(deck.game.main_zone)
    finds: list[Find] = finds_in(lines, deck.all_cards())
    placed = layout.lay_out([(find.finder, find.found) for find in finds])

    boxes = []
    for card, corner in placed.boxes.items():
        style = "main" if card in main_deck else "extra"
        label = f"{main_deck[card]} {card.name}" if card in main_deck else card.name
        rows = textwrap.wrap(
            printable(label), _CHARACTERS_IN_A_ROW, max_lines=_ROWS_IN_A_BOX, placeholder="…"
        )
        boxes.append(Box(card.name, rows, "marked" if card in marked else style, corner))
    indexes = {card: index for index, card in enumerate(placed.boxes)}
    arrows = [
        Arrow(indexes[find.finder], indexes[find.found], find.kind, path)
        for find, path in zip(finds, placed.paths, strict=True)
    ]
    return Graph(boxes, arrows, placed.width, placed.height)
