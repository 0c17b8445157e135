"""How promising a position is. This only orders the search, and never changes what is legal."""

from deckcli.simulate.yugioh.lines.board import Board

_MONSTER = 4
_LINK_RATING = 2
_CARD_IN_HAND = 2
_UNUSED_EFFECT = 2
_TRIGGER = 3
_NORMAL_SUMMON = 3
_LOCK = 2


def features(board: Board) -> list[object]:
    """What can be new about a position."""
    areas = board.areas
    found: list[object] = []
    for area in ("monster zone", "hand", "spell zone", "graveyard", "banished"):
        found += [piece.form for piece in areas[area]]
    found += [trigger.ability for trigger in board.triggers]
    return found


def strength(board: Board) -> int:
    """Roughly, how much the player still has to play with."""
    if board.phase == "end":
        return 0
    areas = board.areas
    total = _NORMAL_SUMMON * board.summons_left + _TRIGGER * len(board.triggers)
    total -= _LOCK * (board.locks | board.field_locks).bit_count()
    for piece in areas["monster zone"]:
        total += _MONSTER + _LINK_RATING * (piece.form.card.number("link", 1) - 1)
    total += _CARD_IN_HAND * sum(piece.form.card.known for piece in areas["hand"])
    for area in ("monster zone", "hand", "spell zone", "graveyard"):
        for piece in areas[area]:
            for ability in piece.form.at_will:
                if not ability.name_uses & board.uses and not piece.form.traits.uses:
                    total += _UNUSED_EFFECT
    return total
