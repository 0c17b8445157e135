"""Takes the needless plays out of a line.

The search is best-first, so a line holds whatever made its positions look strong. Each move is
left out in turn, and the rest are made again as nearly as they can be. Then the plays that are
left are tried in other orders. All are made by the search's own code, so a shorter line is as
legal as any other.
"""

import heapq
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import count

from deckcli.model import Card
from deckcli.simulate.lines import Goal, Line
from deckcli.simulate.yugioh.lines.board import Board
from deckcli.simulate.yugioh.lines.duel import Duel
from deckcli.simulate.yugioh.lines.line_moves import (
    LineMove,
    adds_no_choice,
    difference,
    move_of,
    moves_of,
    with_less,
)
from deckcli.simulate.yugioh.lines.recording import line_to, plays_since
from deckcli.simulate.yugioh.lines.turn import opening, plays

_MOST_FOR_A_LINE = 3_000
"""In positions."""
_MOST_POSITIONS_REARRANGED = 200
_MOST_CHAINS_DECLINED = 5


class _Node:
    """A position, with the moves to it. Lines from one hand share most of theirs."""

    def __init__(self, board: Board, before: "_Node | None" = None) -> None:
        self.board = board
        self.before = before
        new_plays = plays_since(board, before.board.log) if before else []
        self.move = move_of(new_plays)
        plays_before, changes_before = before.length if before else (0, 0)
        self.length: tuple[int, int] = (
            plays_before + len(new_plays),
            changes_before + len(self.move.details),
        )
        self.outcomes: dict[Card | None, list[_Node]] = {}

    def path(self) -> list["_Node"]:
        """From the opening position to this one."""
        return [*self.before.path(), self] if self.before else [self]


_Test = Callable[[_Node], bool]


class Shortener:
    def __init__(self, duel: Duel, budget: int) -> None:
        """`budget` is in positions, for all its lines together."""
        self._duel = duel
        self._budget = budget
        self._budget_to_keep = 0
        """What the line in hand must leave for the others."""
        self._openings: dict[tuple[tuple[Card, ...], Goal | None], _Node] = {}

    def shortened(
        self, line: Line, is_done: Callable[[Board], bool], goal: Goal | None = None
    ) -> Line:
        """The result needs no more of the Deck or of the hand. It may be the line itself."""
        hand = tuple(line.hand)
        if (hand, goal) not in self._openings:
            self._openings[hand, goal] = _Node(opening(self._duel, hand, goal))

        def is_end(node: _Node) -> bool:
            return is_done(node.board) and _needs_no_more(line_to(node.board, hand), line)

        if self._budget <= 0:
            return line
        self._budget_to_keep = max(0, self._budget - _MOST_FOR_A_LINE)
        moves = moves_of(line.plays)
        length = (len(line.plays), sum(len(move.details) for move in moves))
        start = self._openings[hand, goal]
        best = self._follow(start, moves, is_end)
        if best is None:
            return line
        best = self._without_needless_moves(best, is_end)
        rearranged = self._rearranged(best, line, is_end)
        if rearranged:
            best = self._without_needless_moves(rearranged, is_end)
        return line_to(best.board, hand) if best.length < length else line

    def _without_needless_moves(self, best: _Node, is_end: _Test) -> _Node:
        while True:
            shorter = self._after_one_pass(best, is_end)
            if shorter is best:
                return best
            best = shorter

    def _rearranged(self, best: _Node, line: Line, is_end: _Test) -> _Node | None:
        """An end with fewer plays, by the same ones in any order and with any choices."""
        path = best.path()
        deeds = [deed for node in path for deed in node.move.deeds]
        cards = dict.fromkeys(deed.card for deed in deeds if deed.card)
        any_of_them = LineMove(deeds, details=())
        order = count()
        queue = [(0, next(order), path[0])]
        seen: set[int] = set()
        while queue and len(seen) < _MOST_POSITIONS_REARRANGED and self._has_budget():
            *_, node = heapq.heappop(queue)
            if is_end(node):
                return node
            if node.board.key() in seen:
                continue
            seen.add(node.board.key())
            for card in [None] if node.board.triggers else cards:
                for after in self._outcomes(node, card):
                    is_shorter = after.length[0] < best.length[0]
                    if is_shorter and _keeps_to(after.move, any_of_them, line):
                        heapq.heappush(queue, (after.length[0], next(order), after))
        return None

    def _has_budget(self) -> bool:
        return self._budget > self._budget_to_keep

    def _after_one_pass(self, best: _Node, is_end: _Test) -> _Node:
        """Later moves go first, as an earlier one may be there only for their sake."""
        for index in reversed(range(len(best.path()) - 1)):
            path = best.path()
            if index + 1 >= len(path):
                continue
            move, *later_moves = [node.move for node in path[index + 1 :]]
            for instead in with_less(move):
                if not self._has_budget():
                    return best
                end = self._follow(path[index], [*instead, *later_moves], is_end)
                if end and end.length < best.length:
                    best = end
                    break
        return best

    def _follow(self, node: _Node, moves: Sequence[LineMove], is_end: _Test) -> _Node | None:
        """The end that the moves come to. Those that can no longer be made are passed over."""
        for move in moves:
            if not move.deeds:
                continue
            ways = self._ways(node, move)
            ends = [way for way in ways if is_end(way)]
            if ends:
                return min(ends, key=lambda end: end.length)
            if ways:
                node = min(ways, key=lambda way: difference(way.move, move))
        return None

    def _ways(self, node: _Node, move: LineMove) -> list[_Node]:
        """Triggers that the move has no use for are declined first."""
        for _ in range(_MOST_CHAINS_DECLINED):
            outcomes = self._outcomes(node, move.deeds[0].card)
            allowed = [each for each in outcomes if adds_no_choice(each.move, move)]
            ways = [each for each in allowed if set(each.move.deeds) & set(move.deeds)]
            if ways or not allowed or not node.board.triggers:
                return ways
            node = min(allowed, key=lambda each: each.length)
        return []

    def _outcomes(self, node: _Node, card: Card | None) -> list[_Node]:
        if node.board.triggers:
            card = None
        if card not in node.outcomes:
            node.outcomes[card] = [_Node(after, node) for after in plays(node.board, card)]
            self._budget -= 1 + len(node.outcomes[card])
        return node.outcomes[card]


def _keeps_to(move: LineMove, meant: LineMove, line: Line) -> bool:
    from_deck = [detail.card for detail in move.details if detail.origin == "deck"]
    return adds_no_choice(move, meant) and all(card in line.deck_needs for card in from_deck)


def _needs_no_more(line: Line, original: Line) -> bool:
    if line.blanks_needed > original.blanks_needed:
        return False
    return Counter(line.deck_needs) <= Counter(original.deck_needs)
