"""Drawing, digging and milling. No line rests on luck, so each card that comes up is a blank."""

from deckcli.effects.language import Step
from deckcli.simulate.yugioh.lines import restrictions
from deckcli.simulate.yugioh.lines.board import Board
from deckcli.simulate.yugioh.lines.forms import Form, Traits
from deckcli.simulate.yugioh.lines.recording import Noted


def run_unseen_step(board: Board, step: Step) -> bool:
    duel = board.duel
    top_card = _blank_in(board, "deck")
    if step.draw:
        kind, count, area, actions = "draw", step.draw, "hand", ["draw", "add to hand"]
    elif step.look:
        # A look for a certain kind of card may find nothing.
        kind, count, area, actions = "look", int(not step.of), "hand", ["add to hand"]
    elif step.to == "banished":
        kind, count, area, actions = "mill", step.mill, "banished", ["banish"]
    else:
        kind, count, area, actions = "mill", step.mill, "graveyard", ["send to graveyard"]

    in_deck = duel.deck_size - _known_cards_out(board) - board.unseen
    if max(count, step.look) > in_deck or not restrictions.is_allowed(board, actions, top_card):
        return False
    restrictions.note_deed(board, actions, top_card)
    board.record(Noted(kind, step, unseen=count))
    board.unseen += count
    board.set_label(step.label, [board.create(_blank_in(board, area)) for _ in range(count)])
    return True


def _blank_in(board: Board, area: str) -> Form:
    return board.duel.forms.form(Traits(board.duel.blank.rules, area))


def _known_cards_out(board: Board) -> int:
    """The cards that have left the Deck by the opening hand or by a search, or a few more."""
    first_forms = board.duel.first_forms
    gone = sum(
        first.area == "deck" and piece.form.area != "deck"
        for first, piece in zip(first_forms, board.pieces, strict=False)
    )
    return gone + board.duel.hand_size
