"""Moves cards, other than by Summoning them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from deckcli.effects.language import Grant, Step
from deckcli.effects.vocabulary import ALL
from deckcli.simulate.yugioh.lines import restrictions
from deckcli.simulate.yugioh.lines.board import Board, Piece
from deckcli.simulate.yugioh.lines.events import Occurrence
from deckcli.simulate.yugioh.lines.forms import Form, Traits
from deckcli.simulate.yugioh.lines.recording import Moved
from deckcli.simulate.yugioh.lines.zones import has_free_spell_zone

GONE = "gone"
"""The area of a token that has left the field."""
PROPER = "properly summoned"

_SPELL_ZONE_DESTINATIONS = ("set", "equipped", "spell zone", "field zone", "pendulum zone")
_DECK_DESTINATIONS = ("deck", "top of deck", "bottom of deck", "extra deck")
_HAPPENING_OF_AREA = {
    "graveyard": "sent to graveyard",
    "banished": "banished",
    "hand": "added to hand",
    "deck": "returned to deck",
    "extra deck": "returned to deck",
}
_HAPPENING_OF_MANNER = {
    "destroy": "destroyed",
    "tribute": "tributed",
    "discard": "discarded",
    "detach": "detached",
}
_ACTION_OF_DESTINATION = {
    "graveyard": "send to graveyard",
    "banished": "banish",
    "hand": "add to hand",
    "set": "set",
}
_WORD_FOR_DESTINATION = {"set": "set", "equipped": "equip", "spell zone": "place"}


class Move(NamedTuple):
    """How cards are moved."""

    to: str
    how: str = ""
    causes: tuple[str, ...] = ()
    step: Step | None = None
    agent: Piece | None = None
    is_material: bool = False
    host_zone: int | None = None
    """The Monster Zone of the monster to attach or equip them to."""


BY_RULE = Move(to="graveyard", how="rule")


def can_move(board: Board, piece: Piece, move: Move) -> bool:
    """Whether the card itself allows it. Whether a zone is free is seen only when it moves."""
    form = piece.form
    if form.rules.is_blocked and not _is_harmless(form, move):
        return False
    if form.keywords and _is_protected(form, move):
        return False
    action = _ACTION_OF_DESTINATION.get(move.to)
    if action and not restrictions.is_allowed(board, (action,), form):
        return False
    if move.to in _SPELL_ZONE_DESTINATIONS:
        return _suits_spell_zone(form, move.to)
    if move.to == "materials":
        return not form.rules.is_token and form.card.known
    area = _area_reached(form, move.to)
    if area == form.area:
        return False
    if move.how or move.is_material:
        return True
    # A card that would go somewhere else cannot pay a cost, nor meet an "and if you do".
    if move.to in _DECK_DESTINATIONS:
        return area in _DECK_DESTINATIONS
    return area == move.to


def move_card(board: Board, piece: Piece, move: Move) -> list[Occurrence] | None:
    """What happens, for the caller to announce. None if no zone is free."""
    occurrences: list[Occurrence] = []
    if move.to in _SPELL_ZONE_DESTINATIONS:
        form = _form_in_spell_zone(board, piece.form, move)
        if not make_room(board, piece, form.traits.role, occurrences):
            return None
    else:
        form = _form_off_field(board, piece.form, move)
    moved = board.put(piece, form, move.host_zone)
    board.record(Moved(move.step, piece, moved, _word_for(move, form)))
    if form.area == "hand" or form.is_on_field:
        board.arrivals |= form.rules.bit
    action = _ACTION_OF_DESTINATION.get(move.to)
    if action:
        restrictions.note_deed(board, (action,), piece.form)

    happenings = _happenings(piece.form, form, move)
    occurrences.append(Occurrence(happenings, piece, moved, move.causes, move.agent))
    if piece.form.area == "monster zone":
        occurrences += drop_attached_cards(board, piece)
    if move.to == "equipped":
        host = board.monster_in(move.host_zone)
        if host:
            occurrences.append(Occurrence(("equipped",), host, host, move.causes, moved))
    return occurrences


def move_cards(board: Board, pieces: Sequence[Piece], move: Move) -> list[Occurrence] | None:
    occurrences = []
    # Equip Cards go first, as they would be gone once their monster has left.
    for piece in sorted(pieces, key=lambda each: each.form.area == "monster zone"):
        happened = move_card(board, board.pieces[piece.number], move)
        if happened is None:
            return None
        occurrences += happened
    return occurrences


def drop_attached_cards(board: Board, monster: Piece) -> list[Occurrence]:
    """The materials and Equip Cards of a monster that has left go to the GY."""
    occurrences = []
    for piece in board.areas["materials"] + board.areas["spell zone"]:
        if piece.zone == monster.zone:
            occurrences += move_card(board, piece, BY_RULE) or []
    return occurrences


def make_room(board: Board, piece: Piece, role: str, occurrences: list[Occurrence]) -> bool:
    """Whether a card can come to the Spell & Trap Zones. A Field Spell replaces the last one."""
    if piece.form.area == "spell zone":
        return True
    if role != "field zone":
        return has_free_spell_zone(board, role)
    for other in board.areas["spell zone"]:
        if other.form.traits.role == "field zone":
            occurrences += move_card(board, other, BY_RULE) or []
    return True


def grants_from(board: Board, gains: Grant | None) -> tuple[Grant, ...]:
    """A step's grant with its labels worked out, less what no card of the deck asks about."""
    if gains is None:
        return ()
    if gains.level_of or gains.add_level_of:
        level = _level_of(board, gains.level_of) or gains.level
        added = gains.add_level + _level_of(board, gains.add_level_of)
        gains = replace(gains, level=level, add_level=added, level_of="", add_level_of="")
    return board.duel.forms.noticed_grants[gains]


def _level_of(board: Board, label: str) -> int:
    return sum(piece.form.level for piece in board.labels.get(label, ()))


def _is_harmless(form: Form, move: Move) -> bool:
    """Whether a card whose drawback is unknown may be moved so."""
    if move.to in ("hand", "set"):
        return True
    leaves_quietly = move.to in ("graveyard", "banished", *_DECK_DESTINATIONS)
    return form.area == "hand" and leaves_quietly and not move.is_material


def _is_protected(form: Form, move: Move) -> bool:
    if not form.is_on_field:
        return False
    if move.how == "tribute" and "cannot be tributed" in form.keywords:
        return True
    if move.how == "destroy" and "cannot be destroyed" in form.keywords:
        return True
    is_picked = move.step is not None and move.step.move != ALL
    if move.how == "destroy" and is_picked and "may be protected" in form.keywords:
        return True
    is_others_effect = "effect" in move.causes and not (move.agent and move.agent.form is form)
    return is_others_effect and "unaffected" in form.keywords


def _suits_spell_zone(form: Form, destination: str) -> bool:
    types = form.rules.types
    if form.rules.is_token or not form.card.known:
        return False
    if destination == "set":
        return not types.isdisjoint(["Spell", "Trap"])
    if destination == "field zone":
        return "Field" in types
    if destination == "pendulum zone":
        return "Pendulum" in types
    return destination == "equipped" or form.area != "spell zone"


def _area_reached(form: Form, destination: str) -> str:
    rules = form.rules
    if form.is_on_field:
        if rules.is_token:
            return "banished" if destination == "banished" else GONE
        if "banished on leaving" in form.keywords and destination != "materials":
            return "banished"
        if "to deck on leaving" in form.keywords and destination != "materials":
            destination = "deck"
        elif destination == "graveyard" and "Pendulum" in rules.types:
            return "extra deck"
    if destination in _DECK_DESTINATIONS or destination == "hand":
        if rules.is_extra or (destination == "extra deck" and "Pendulum" in rules.types):
            return "extra deck"
        return "hand" if destination == "hand" else "deck"
    return destination


def _form_off_field(board: Board, form: Form, move: Move) -> Form:
    is_face_down = move.step is not None and move.step.face_down
    key = (move.to, is_face_down)
    if key not in form.next:
        area = GONE if form.rules.is_token else _area_reached(form, move.to)
        states: frozenset[str] = frozenset()
        is_face_up = not form.rules.is_extra or move.to == "graveyard"
        if area == "extra deck" and "Pendulum" in form.rules.types and is_face_up:
            states = frozenset(["face-up"])
        elif area == "banished" and is_face_down:
            states = frozenset(["face-down"])
        elif area in ("graveyard", "banished", "materials"):
            states = form.traits.states & {PROPER}
        if area == "banished" and not is_face_down:
            states |= {"face-up"}
        form.next[key] = board.duel.forms.form(Traits(form.rules, area, states=states))
    return form.next[key]


def _form_in_spell_zone(board: Board, form: Form, move: Move) -> Form:
    role = ""
    if move.to == "equipped":
        role = "equip"
    elif move.to == "pendulum zone":
        role = move.to
    elif "Field" in form.rules.types:
        role = "field zone"
    side = "face-down" if move.to == "set" else "face-up"
    states = frozenset([side]) | (form.traits.states & {PROPER})
    grants = grants_from(board, move.step.gains if move.step else None)
    uses = form.traits.uses if form.area == "spell zone" else 0
    traits = Traits(form.rules, "spell zone", role, states, grants, uses=uses)
    return board.duel.forms.form(traits)


def _happenings(before: Form, after: Form, move: Move) -> list[str]:
    happenings = []
    if before.area != after.area:
        happenings.append("moved")
    is_face_up_in_extra = after.area == "extra deck" and "face-up" in after.traits.states
    if after.area in _HAPPENING_OF_AREA and not is_face_up_in_extra:
        happenings.append(_HAPPENING_OF_AREA[after.area])
    if move.how in _HAPPENING_OF_MANNER:
        happenings.append(_HAPPENING_OF_MANNER[move.how])
    if move.to == "set":
        happenings.append("set")
    if move.is_material:
        happenings.append("used as material")
    return happenings


def _word_for(move: Move, form: Form) -> str:
    """For `Change.how`."""
    if move.how:
        return move.how
    if move.is_material:
        return "material"
    if form.traits.role in ("field zone", "pendulum zone") and move.to != "set":
        return form.traits.role
    if form.area == "banished" and form.is_face_down:
        return "face-down"
    return _WORD_FOR_DESTINATION.get(move.to, "")
