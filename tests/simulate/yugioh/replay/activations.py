"""Whether a card may use an effect now: its place, its conditions and its limit."""

from dataclasses import replace

from tests.simulate.yugioh.replay import moves
from tests.simulate.yugioh.replay.board import EXTRA_DECK_TYPES, STAYS_ON_FIELD, require
from tests.simulate.yugioh.replay.locks import do_deed
from tests.simulate.yugioh.replay.picks import has_cards_for
from tests.simulate.yugioh.replay.seeing import all_hold, is_negated, see


def check_and_count(board, use):
    obstacle = _obstacle(board, use)
    require(not obstacle, f"{use.piece} {obstacle}")
    uses, key = _counter_of(board, use)
    uses[key] += 1


def is_available(board, use):
    return not _obstacle(board, use)


def _obstacle(board, use):
    uses, key = _counter_of(board, use)
    if board.rules.is_blocked(use.piece.card):
        return "is not understood"
    if is_negated(board, use.piece):
        return "is negated"
    if not all_hold(board, use.effect.if_, use):
        return "has a condition that does not hold"
    if use.effect.limit and uses[key] >= use.effect.times:
        return f"is used {use.effect.limit}"
    # A cost cannot supply the target, or the card that the effect begins with.
    if not all(has_cards_for(board, use, step, step.choose) for step in use.effect.cost):
        return "has no target"
    if not all(has_cards_for(board, use, step, step.move) for step in use.effect.do[:1]):
        return "has no card to begin with"
    return ""


def _counter_of(board, use):
    card, effect = use.piece.card, use.effect
    uses = use.piece.uses if effect.limit == "once per turn per copy" else board.uses
    return uses, (card.name, effect.shared or board.rules.effects(card).index(effect))


def check_can_activate(board, use):
    sight = see(board, use.piece)
    require("cannot activate effects" not in sight.keywords, f"{use.piece} cannot activate")
    if use.is_card_activation and "Monster" in use.piece.printed_types:
        sight = sight._replace(card=see(board, _as_scale(use.piece)).card)
    do_deed(board, {"activation"}, sight, use)


def check_procedure_place(board, piece, effect):
    usual = "extra deck" if piece.printed_types & EXTRA_DECK_TYPES else "hand"
    is_there = not see(board, piece).places.isdisjoint(effect.in_ or [usual])
    require(is_there and not piece.is_face_down, f"{piece} is not Summoned from there")


def play_card(board, piece, effect, changes):
    """Activates a Spell or Trap Card, or a scale. It takes its change from `changes`."""
    types = piece.printed_types
    said = [(each.step, each.card, each.origin, each.destination) for each in changes[:1]]
    if said == [(None, piece.card, piece.area, "spell zone")]:
        del changes[0]
    else:
        require(piece.area != "hand", f"{piece} is not put on the field")
    if piece.area == "spell zone":
        require(piece.is_face_down, f"{piece} is face-up already")
        # It is the first turn, so every Set card was Set in it.
        keywords = see(board, piece).keywords
        is_early = effect.turn_it_is_set or "may be activated this turn" in keywords
        require(is_early or not types & {"Trap", "Quick-Play"}, f"{piece} was Set this turn")
        piece.states.remove("face-down")
    else:
        role = "field zone" if "Field" in types else ""
        moves.place(board, piece, "pendulum zone" if "Monster" in types else role)
    moves.require_only_one(board, piece)


def check_card_place(board, piece, effect):
    if piece.area == "spell zone":
        return
    require(not effect.turn_it_is_set, f"{piece} must be Set first")
    is_there = not see(board, piece).places.isdisjoint(effect.in_ or ["hand"])
    require(is_there, f"{piece} is not played from there")
    is_trap = "Trap" in piece.printed_types
    require(not is_trap or "hand" in effect.in_, f"{piece} is a Trap, and must be Set first")


def is_spent(use):
    """Whether the card goes to the GY once its Chain is over."""
    piece = use.piece
    if not use.is_card_activation or piece.area != "spell zone" or piece.is_face_down:
        return False
    return not piece.host and not piece.printed_types & STAYS_ON_FIELD


def _as_scale(piece):
    return replace(piece, area="spell zone", role="pendulum zone")
