"""What the player may not do."""

from tests.simulate.yugioh.replay.board import FIELD, require
from tests.simulate.yugioh.replay.seeing import continuous_steps, is_at, matches, see


def do_deed(board, actions, sight, use=None):
    """Refuses what a lock forbids, and remembers the rest for the locks that look back."""
    locks = [(step.lock, each) for each, step in continuous_steps(board, "lock")]
    for lock, source, staying in board.locks:
        if all(piece.area in FIELD and piece.arrived == time for piece, time in staying):
            locks.append((lock, source))
    for lock, source in locks:
        is_barred = _bars(board, lock, source, actions, sight)
        require(not is_barred, f"{source.piece} forbids `{lock.no}` of {sight.piece}")
    board.deeds.append((actions, sight, use))


def add_lock(board, lock, use):
    if lock.lasts == "whole turn":
        for actions, sight, doer in board.deeds:
            is_too_late = doer is not use and _bars(board, lock, use, actions, sight)
            require(not is_too_late, f"{use.piece} looks back at `{lock.no}` of {sight.piece}")
    staying = use.pieces(lock.card) if lock.lasts == "while on field" else []
    board.locks.append((lock, use, [(piece, piece.arrived) for piece in staying]))


def _bars(board, lock, source, actions, sight):
    if lock.no not in actions:
        return False
    if lock.from_ and not is_at(sight, lock.from_, source.piece):
        return False
    if lock.named_as and sight.card.name not in _names(board, lock.named_as, source):
        return False
    may_be_anything = not sight.piece.card.known
    return may_be_anything or matches(board, sight, lock.of)


def _names(board, label, source):
    if label == "field":
        return [see(board, piece).card.name for piece in board.at(*FIELD)]
    return [sight.card.name for sight in source.labels.get(label, [])]
