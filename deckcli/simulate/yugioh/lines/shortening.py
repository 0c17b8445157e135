"""Takes the needless plays out of a line.

The search is best-first, so a line holds whatever made its positions look strong. Each move is
left out in turn, and the rest are made again as nearly as they can be. They are made by the
search's own code, so a shorter line is as legal as any other.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from deckcli.model import Card
from deckcli.simulate.lines import Line, Play
from deckcli.simulate.yugioh.lines.board import Board
from deckcli.simulate.yugioh.lines.duel import Duel
from deckcli.simulate.yugioh.lines.recording import line_to, plays_since
from deckcli.simulate.yugioh.lines.turn import opening, plays

_MOST_FOR_A_LINE = 3_000
"""In positions."""
_MOST_CHAINS_DECLINED = 5


class _Deed(NamedTuple):
    """A play, without the choices that were made in it."""

    kind: str
    card: Card | None
    effect: int
    """Its `id`, as effects are slow to compare."""
    is_forced: bool


class _Detail(NamedTuple):
    """One change, without its zones."""

    deed: _Deed
    step: int
    is_optional: bool
    card: Card | None
    origin: str | None
    destination: str | None


class _Move(NamedTuple):
    """What leads from one position to the next: one play, or a whole Chain."""

    deeds: Sequence[_Deed]
    details: Sequence[_Detail]


class _Node:
    """A position, with the moves to it. Lines from one hand share most of theirs."""

    def __init__(self, board: Board, before: "_Node | None" = None) -> None:
        self.board = board
        self.before = before
        new_plays = plays_since(board, before.board.log) if before else []
        self.move = _move_of(new_plays)
        plays_before, changes_before = before.length if before else (0, 0)
        self.length: tuple[int, int] = (
            plays_before + len(new_plays),
            changes_before + len(self.move.details),
        )
        self.outcomes: dict[Card | None, list[_Node]] = {}

    def path(self) -> list["_Node"]:
        """From the opening position to this one."""
        return [*self.before.path(), self] if self.before else [self]


class Shortener:
    def __init__(self, duel: Duel, budget: int) -> None:
        """`budget` is in positions, for all its lines together."""
        self._duel = duel
        self._budget = budget
        self._openings: dict[tuple[Card, ...], _Node] = {}

    def shortened(self, line: Line, is_done: Callable[[Board], bool]) -> Line:
        """The result needs no more of the Deck or of the hand. It may be the line itself."""
        hand = tuple(line.hand)
        if hand not in self._openings:
            self._openings[hand] = _Node(opening(self._duel, hand))

        def is_end(node: _Node) -> bool:
            return is_done(node.board) and _needs_no_more(line_to(node.board, hand), line)

        if self._budget <= 0:
            return line
        budget_to_keep = max(0, self._budget - _MOST_FOR_A_LINE)
        moves = _moves_of(line.plays)
        length = (len(line.plays), sum(len(move.details) for move in moves))
        best = self._follow(self._openings[hand], moves, is_end)
        while best:
            shorter = self._after_one_pass(best, is_end, budget_to_keep)
            if shorter is best:
                return line_to(best.board, hand) if best.length < length else line
            best = shorter
        return line

    def _after_one_pass(
        self, best: _Node, is_end: Callable[[_Node], bool], budget_to_keep: int
    ) -> _Node:
        """Later moves go first, as an earlier one may be there only for their sake."""
        for index in reversed(range(len(best.path()) - 1)):
            path = best.path()
            if index + 1 >= len(path):
                continue
            move, *later_moves = [node.move for node in path[index + 1 :]]
            for instead in _with_less(move):
                if self._budget <= budget_to_keep:
                    return best
                end = self._follow(path[index], [*instead, *later_moves], is_end)
                if end and end.length < best.length:
                    best = end
                    break
        return best

    def _follow(
        self, node: _Node, moves: Sequence[_Move], is_end: Callable[[_Node], bool]
    ) -> _Node | None:
        """The end that the moves come to. Those that can no longer be made are passed over."""
        for move in moves:
            if not move.deeds:
                continue
            ways = self._ways(node, move)
            ends = [way for way in ways if is_end(way)]
            if ends:
                return min(ends, key=lambda end: end.length)
            if ways:
                node = min(ways, key=lambda way: _difference(way.move, move))
        return None

    def _ways(self, node: _Node, move: _Move) -> list[_Node]:
        """Triggers that the move has no use for are declined first."""
        for _ in range(_MOST_CHAINS_DECLINED):
            outcomes = self._outcomes(node, move.deeds[0].card)
            allowed = [each for each in outcomes if _adds_no_choice(each.move, move)]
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


def _adds_no_choice(made: _Move, meant: _Move) -> bool:
    return all(deed.is_forced or deed in meant.deeds for deed in made.deeds)


def _needs_no_more(line: Line, original: Line) -> bool:
    if line.blanks_needed > original.blanks_needed:
        return False
    return Counter(line.deck_needs) <= Counter(original.deck_needs)


def _with_less(move: _Move) -> Iterator[list[_Move]]:
    """No move at all; the Chain without one link; the move without one optional step."""
    if not move.deeds:
        return
    yield []
    if len(move.deeds) > 1:
        for deed in move.deeds:
            deeds = [each for each in move.deeds if each != deed]
            yield [_Move(deeds, [each for each in move.details if each.deed != deed])]
    for step in dict.fromkeys(each.step for each in move.details if each.is_optional):
        yield [_Move(move.deeds, [each for each in move.details if each.step != step])]


def _difference(made: _Move, meant: _Move) -> int:
    counts = Counter(made.details)
    counts.subtract(meant.details)
    return sum(map(abs, counts.values()))


def _moves_of(line_plays: Sequence[Play]) -> list[_Move]:
    moves = []
    group = []
    links_waiting = 0
    for play in line_plays:
        group.append(play)
        if play.kind == "activate":
            links_waiting += 1
        elif links_waiting:
            links_waiting -= 1
        if not links_waiting:
            moves.append(_move_of(group))
            group = []
    return moves


def _move_of(move_plays: Sequence[Play]) -> _Move:
    deeds = []
    details = []
    for play in move_plays:
        is_forced = play.effect is not None and play.effect.mandatory
        kind = "activate" if play.kind == "resolve" else play.kind
        deed = _Deed(kind, play.card, id(play.effect), is_forced)
        if deed not in deeds:
            deeds.append(deed)
        for change in play.changes:
            is_optional = change.step is not None and change.step.optional
            places = (change.origin, change.destination)
            details.append(_Detail(deed, id(change.step), is_optional, change.card, *places))
    return _Move(deeds, details)
