"""Moving a card: where it really goes, whether there is room, and what has then happened to it."""

from collections import Counter

from deckcli.simulate.lines import EXTRA_MONSTER_ZONE
from tests.simulate.yugioh.replay.board import EXTRA_DECK_TYPES, FIELD, Occurrence, require
from tests.simulate.yugioh.replay.locks import do_deed
from tests.simulate.yugioh.replay.seeing import see

_MANNERS = {
    "destroy": ("destroyed", "cannot be destroyed"),
    "tribute": ("tributed", "cannot be tributed"),
    "discard": ("discarded", None),
}
_ARRIVALS = {
    "graveyard": ("sent to graveyard", "send to graveyard"),
    "banished": ("banished", "banish"),
    "hand": ("added to hand", "add to hand"),
    "deck": ("returned to deck", None),
    "extra deck": ("returned to deck", None),
}
_PENDULUM_ZONES = 2


def note(board, happenings, before, causes=(), agent=None, materials=()):
    after = see(board, before.piece)
    occurrence = Occurrence(
        set(happenings), before, after, set(causes), agent, list(materials), board.clock
    )
    board.history.append(occurrence)


def put(board, piece, area, zone=None, role="", host=None):
    """A card that moves is a new card: it forgets its states, its changes and its uses."""
    board.deck_size += (area == "deck") - (piece.area == "deck")
    if area in ("hand", "deck", "extra deck"):
        piece.was_properly_summoned = False
    piece.area, piece.role, piece.host = area, role, host
    piece.zone = zone
    piece.states, piece.grants, piece.uses = set(), [], Counter()
    piece.arrived = board.clock


def send(board, before, to, how, causes, agent, also=()):
    """To a place off the field. `before` is the card as it was. Returns where it really went."""
    piece = before.piece
    happenings = {"moved", *also}
    if how:
        happening, protection = _MANNERS[how]
        require(protection not in before.keywords, f"{piece} {protection}")
        require(how != "discard" or piece.area == "hand", f"{piece} is discarded from no hand")
        happenings.add(happening)
    if piece.area == "materials":
        happenings.add("detached")

    area = _real_destination(before, to)
    if area is not None:
        happening, action = _ARRIVALS[area]
        is_only_returned = area == "graveyard" and piece.area == "banished"
        stays_face_up = area == "extra deck" and to == "graveyard"
        if not is_only_returned and not stays_face_up:
            happenings.add(happening)
        do_deed(board, {action}, before)
    put(board, piece, area)
    if area == "extra deck" and to == "graveyard":
        piece.states.add("face-up")
    note(board, happenings, before, causes, agent)
    return area


def send_as_said(board, change, before, to, how, causes, agent, also=()):
    area = send(board, before, to, how, causes, agent, also)
    require(area == change.destination, f"{before.piece} goes to the {area}")
    return area


def _real_destination(before, to):
    piece = before.piece
    types = piece.printed_types
    if "Token" in types:
        return None
    if piece.area in FIELD:
        if "banished on leaving" in before.keywords:
            return "banished"
        if "to deck on leaving" in before.keywords:
            to = "deck"
        if "Pendulum" in types and to == "graveyard":
            return "extra deck"
    if to in ("top of deck", "bottom of deck"):
        to = "deck"
    if to in ("hand", "deck") and types & EXTRA_DECK_TYPES:
        return "extra deck"
    return to


def place(board, piece, role="", host=None):
    """Puts a card in the Spell & Trap Zone, or the Field Zone."""
    others = [each for each in board.at("spell zone") if each is not piece]
    in_field_zone = [each for each in others if each.role == "field zone"]
    if role == "field zone":
        require("Field" in piece.printed_types, f"{piece} is no Field Spell")
        for old in in_field_zone:
            send_by_rule(board, old)
    else:
        zones = main_zones(board)
        require(len(others) - len(in_field_zone) < zones, f"no Spell & Trap Zone for {piece}")
    if role == "pendulum zone":
        require("Pendulum" in piece.printed_types, f"{piece} is no Pendulum Monster")
        scales = sum(each.role == role for each in others)
        require(scales < _PENDULUM_ZONES, f"no Pendulum Zone for {piece}")
    put(board, piece, "spell zone", role=role, host=host)


def set_card(board, piece, causes=(), agent=None):
    before = see(board, piece)
    require(piece.printed_types & {"Spell", "Trap"}, f"{piece} is no Spell or Trap")
    do_deed(board, {"set"}, before)
    place(board, piece, role="field zone" if "Field" in piece.printed_types else "")
    piece.states.add("face-down")
    note(board, {"set", "moved"}, before, causes, agent)


def attach(board, before, host, causes=(), agent=None, also=()):
    piece = before.piece
    require("Token" not in piece.printed_types, "a token cannot be an Xyz Material")
    require("Xyz" in host.printed_types, f"{host} is no Xyz Monster")
    require(piece is not host, f"{piece} cannot be its own material")
    put(board, piece, "materials", host=host)
    # A card that becomes an Xyz Material does not count as having left the field.
    note(board, also, before, causes, agent)


def require_only_one(board, piece):
    if "only one on the field" in see(board, piece).keywords:
        names = [see(board, each).card.name for each in board.at(*FIELD) if not each.is_face_down]
        require(names.count(piece.card.name) <= 1, f"only one {piece} may be on the field")


def clear_up(board, arriving=None):
    """Materials and Equip Cards go when their monster has gone."""
    for piece in board.at("materials", "spell zone"):
        if piece.host not in (None, arriving) and piece.host.area != "monster zone":
            send_by_rule(board, piece)


def send_by_rule(board, piece):
    how = "destroy" if piece.host and piece.area == "spell zone" else None
    before = see(board, piece)
    before = before._replace(keywords=before.keywords - {"cannot be destroyed"})
    origin = piece.area
    area = send(board, before, "graveyard", how, causes=(), agent=None)
    board.history[-1].happenings.discard("detached")
    board.moves_by_rule[piece.card, origin, area] += 1


def main_zones(board):
    return min(board.rules.limits.monster_zones, EXTRA_MONSTER_ZONE)
