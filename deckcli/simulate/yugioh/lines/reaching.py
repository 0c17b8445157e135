"""The search for all that a hand leads to."""

from collections.abc import Sequence

from deckcli.model import Card
from deckcli.simulate.lines import Reach
from deckcli.simulate.yugioh.lines.board import Board
from deckcli.simulate.yugioh.lines.duel import Duel
from deckcli.simulate.yugioh.lines.recording import line_to
from deckcli.simulate.yugioh.lines.search import Search
from deckcli.simulate.yugioh.lines.turn import opening


class ReachSearch:
    """Sets of cards are integers, with the `bit` of each."""

    def __init__(
        self, duel: Duel, hand: Sequence[Card], given: int = 0, stop_at_first: bool = False
    ) -> None:
        """`given` are the cards that a Skill finds with no help, which make no starter."""
        self._duel = duel
        self._hand = hand
        self._stop_at_first = stop_at_first
        self._boards: dict[Card, Board] = {}
        self._end_phase_boards: dict[Card, Board] = {}
        self._reached_in_end_phase = 0
        self.reached = 0
        for card in hand:
            self.reached |= duel.rules[card].bit
        main_cards = sum(rules.bit for rules in duel.numbers if not rules.is_extra)
        self._finds_of_a_starter = main_cards & ~self.reached & ~given
        self.search = Search(opening(duel, hand), self._note_arrivals)

    @property
    def is_starter(self) -> bool:
        return bool(self.reached & self._finds_of_a_starter)

    def result(self) -> Reach:
        lines = {card: line_to(board, self._hand) for card, board in self._boards.items()}
        end_phase_lines = {
            card: line_to(board, self._hand)
            for card, board in self._end_phase_boards.items()
            if card not in lines
        }
        return Reach(self._hand, lines, end_phase_lines, self.is_starter, self.search.is_complete)

    def _note_arrivals(self, board: Board) -> bool:
        new = board.arrivals & ~self.reached
        if not new:
            return False
        if board.phase == "end":
            self._keep(board, new & ~self._reached_in_end_phase, self._end_phase_boards)
            self._reached_in_end_phase |= new
            return False
        self._keep(board, new, self._boards)
        self.reached |= new
        return self._stop_at_first and self.is_starter

    def _keep(self, board: Board, cards: int, boards: dict[Card, Board]) -> None:
        for card, rules in self._duel.rules.items():
            if rules.bit & cards:
                boards[card] = board
