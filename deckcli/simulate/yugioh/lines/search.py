"""Searches the positions of a turn, most promising first.

A real deck has far too many to try them all. So the search prefers a position that has something
new in it, such as a card that has not been on the field before, or that has something old along
with more to play with. Every other position waits its turn, and a small turn is searched whole.
"""

import heapq
from collections.abc import Callable

from deckcli.simulate.yugioh.lines.board import Board
from deckcli.simulate.yugioh.lines.promise import features, strength
from deckcli.simulate.yugioh.lines.turn import plays

_LONGEST_LINE = 70


class Search:
    """It can be stopped, and taken up again with more of a budget."""

    def __init__(
        self,
        start: Board,
        is_done: Callable[[Board], bool],
        bonus: Callable[[Board], int] = lambda board: 0,
    ) -> None:
        """`is_done` sees each new position. `bonus` adds to the strength of those near a goal."""
        self._is_done = is_done
        self._bonus = bonus
        self._seen = {start.key()}
        self._best_strength: dict[object, int] = {}
        self._queue: list[tuple[int, int, int, int, Board]] = [(0, 0, 0, 0, start)]
        self._duel = start.duel
        self._has_left_some_out = False
        self.positions = 1
        self.found = start if is_done(start) else None

    @property
    def has_more_to_try(self) -> bool:
        return bool(self._queue) and self.found is None

    @property
    def is_complete(self) -> bool:
        return not self._queue and not self._has_left_some_out

    def run(self, positions: int) -> None:
        """Look at about so many more positions."""
        last = self.positions + positions
        choices_cut = self._duel.choices_cut
        while self.has_more_to_try and self.positions < last:
            _, _, depth, _, board = heapq.heappop(self._queue)
            if depth < _LONGEST_LINE:
                self._expand(board, depth + 1)
            else:
                self._has_left_some_out = True
        if self._duel.choices_cut != choices_cut:
            self._has_left_some_out = True

    def _expand(self, board: Board, depth: int) -> None:
        for after in plays(board):
            self.positions += 1
            if self._is_done(after):
                self.found = after
                return
            key = after.key()
            if key not in self._seen:
                self._seen.add(key)
                self._enqueue(after, depth)

    def _enqueue(self, board: Board, depth: int) -> None:
        worth = strength(board) + self._bonus(board)
        best_strength = self._best_strength
        rank = 2
        for feature in features(board):
            best = best_strength.get(feature)
            if best is None:
                rank = 0
            elif worth > best:
                rank = min(rank, 1)
            else:
                continue
            best_strength[feature] = worth
        heapq.heappush(self._queue, (rank, -worth, depth, self.positions, board))
