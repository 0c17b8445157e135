"""Summons: who may be Summoned, at what price, and to which zone."""

from dataclasses import replace

from deckcli.effects.language import Step, Using
from deckcli.simulate.lines import EXTRA_MONSTER_ZONE
from tests.simulate.yugioh.replay import moves
from tests.simulate.yugioh.replay.board import EXTRA_DECK_TYPES, require
from tests.simulate.yugioh.replay.locks import do_deed
from tests.simulate.yugioh.replay.materials import (
    check_materials,
    check_ritual_levels,
    includes_each,
)
from tests.simulate.yugioh.replay.picks import check_pick, fixed_grant, take_pieces
from tests.simulate.yugioh.replay.seeing import (
    continuous_steps,
    is_at,
    matches,
    see,
    zones_pointed_to,
)

_FROM_FIELD = Using(from_=("monster zone",))
_USUAL_PLACE = {"normal": "hand", "ritual": "hand"}


def summon_by_rules(board, use, changes):
    """A Normal, Synchro, Xyz or Link Summon that the player makes with no effect."""
    require(changes, f"{use.piece} does not arrive")
    require(all(change.step is None for change in changes), "a step belongs to no effect")
    require(changes[-1].card is use.piece.card, f"{use.piece} does not arrive")
    kinds = use.piece.printed_types & {"Synchro", "Xyz", "Link"}
    kind = kinds.pop().lower() if kinds else "normal"
    if kind == "normal":
        _count_normal_summon(board, see(board, use.piece))
    summon_with_materials(board, use, Step(summon=kind), changes)


def summon_with_materials(board, use, step, changes):
    """The last change is the monster's, and the others are its materials or Tributes."""
    kind = step.summon
    *paid, arrival = changes
    is_itself = kind == "contact" or use.effect is None
    monster = see(board, use.piece) if is_itself else take_pieces(board, use, [arrival])[0]
    piece = monster.piece
    require((piece.card, piece.area) == (arrival.card, arrival.origin), f"{piece} does not arrive")
    if kind != "contact":
        places = step.from_ or (_USUAL_PLACE.get(kind, "extra deck"),)
        check_pick(board, use, replace(step, from_=places, with_=()), monster)
    if kind not in ("normal", "contact"):
        require(kind.title() in piece.printed_types, f"{piece} is no {kind} monster")
    if kind in ("fusion", "synchro", "xyz", "link"):
        require("face-up" not in piece.states, f"{piece} is face-up in the Extra Deck")

    materials = take_pieces(board, use, paid, taken=[piece])
    if kind == "normal":
        _normal_summon(board, use, step, monster, zip(paid, materials, strict=True), arrival)
        return monster
    using = step.using or (Using() if kind in ("fusion", "ritual", "contact") else _FROM_FIELD)
    _check_using(board, use, using, materials)
    check_materials(board, kind, monster, materials)
    if kind == "ritual":
        check_ritual_levels(monster, materials, using.exact_levels)

    summon_kind = step.counts_as if kind == "contact" else kind
    check_special_summon(board, use, step, monster, summon_kind)
    for change, material in zip(paid, materials, strict=True):
        _spend(board, use, kind, using, monster, material, change)
    moves.clear_up(board, arriving=piece)
    board.clock += 1
    special_summon(board, use, step, monster, arrival, summon_kind, materials)
    return monster


def check_special_summon(board, use, step, monster, kind):
    """Summoning conditions and locks, which are read before any material leaves."""
    piece, keywords = monster.piece, monster.keywords
    require(not board.rules.is_blocked(piece.card), f"{piece} is not understood")
    is_own_way = _is_own_way(board, use, piece, kind)
    comes_back = piece.area not in ("hand", "deck", "extra deck")
    is_revived_properly = comes_back and piece.was_properly_summoned
    is_ritual = {"Ritual", "Monster"} <= piece.printed_types
    has_first_way = is_ritual or "first summoned its own way" in keywords
    if comes_back and not is_own_way and (has_first_way or piece.printed_types & EXTRA_DECK_TYPES):
        require(is_revived_properly, f"{piece} was not properly Summoned")
    if not step.ignoring_conditions:
        require("cannot be special summoned" not in keywords, f"{piece} is never Special Summoned")
    if not step.ignoring_conditions and not is_own_way:
        require("only summoned its own way" not in keywords, f"{piece} has its own way")
        require(not has_first_way or is_revived_properly, f"{piece} has its own first way")
    if "special summoned once per turn" in keywords:
        earlier = [each for each in board.history if "special summoned" in each.happenings]
        is_first = all(each.after.piece.card is not piece.card for each in earlier)
        require(is_first, f"{piece} is Special Summoned once per turn")
    as_it_will_be = _with_gains(board, use, step, monster)
    do_deed(board, {"summon", "special summon", f"{kind} summon"}, as_it_will_be)


def special_summon(board, use, step, monster, change, kind, materials=()):
    piece = monster.piece
    origin = piece.area
    require(origin != "monster zone", f"{piece} is on the field already")
    is_monster = "Monster" in piece.printed_types or step.gains is not None
    require(is_monster, f"{piece} is no monster")
    _check_zone(board, use, step, piece, change)
    moves.put(board, piece, "monster zone", zone=change.to_zone)
    happenings = {"special summoned"} | ({f"{kind} summoned"} if kind else set())
    piece.states |= happenings
    if origin == "extra deck":
        piece.states.add("from extra deck")
    if _is_own_way(board, use, piece, kind):
        piece.was_properly_summoned = True
    if step.face_down:
        piece.states.add("face-down")
    _arrive(board, use, step, monster, happenings, materials, kind)


def stack_onto(board, use, monster, materials):
    """The monsters, and what is attached to them, become the materials of another."""
    for material in materials:
        require(material.piece.area == "monster zone", f"{material.piece} is not on the field")
        for held in board.held_by(material.piece, "materials"):
            held.host = monster.piece
        moves.attach(board, material, monster.piece, {use.cause}, monster, {"used as material"})
    moves.clear_up(board, arriving=monster.piece)


def _arrive(board, use, step, monster, happenings, materials, kind):
    if step.gains:
        monster.piece.grants.append(fixed_grant(board, use, step.gains))
    moves.require_only_one(board, monster.piece)
    agent = see(board, use.piece) if use.effect else None
    moves.note(board, {"moved", *happenings}, monster, {use.cause, kind}, agent, materials)


def _with_gains(board, use, step, monster):
    """A token or a Trap Monster is nothing until it has what the step gives it."""
    if "Token" not in monster.piece.printed_types and "Monster" in monster.piece.printed_types:
        return monster
    grants = [fixed_grant(board, use, step.gains)] if step.gains else []
    arrived = replace(monster.piece, area="monster zone", grants=grants)
    return monster._replace(card=see(board, arrived).card)


def _is_own_way(board, use, piece, kind):
    if use.cause == "procedure" and use.piece is piece:
        return True
    effects = board.rules.effects(piece.card)
    summoners = [effect.summoned_by for effect in effects if effect.summoned_by]
    if summoners:
        return any(matches(board, see(board, use.piece), query) for query in summoners)
    keywords = {word for effect in effects for word in effect.keywords}
    has_procedure = any("procedure" in effect.when for effect in effects)
    if not has_procedure and not piece.printed_types & {"Ritual", *EXTRA_DECK_TYPES}:
        return use.piece is piece
    is_strict = keywords & {"only summoned its own way", "first summoned its own way"}
    if kind == "fusion" and has_procedure and is_strict:
        return "may be fusion summoned" in keywords
    return kind is not None and kind.title() in piece.printed_types


def _check_using(board, use, using, materials):
    require(len(materials) >= using.at_least, "too few materials")
    require(using.at_most is None or len(materials) <= using.at_most, "too many materials")
    require(includes_each(board, materials, using.including), "a material is missing")
    required = [piece for label in using.with_ for piece in use.pieces(label)]
    used = [material.piece for material in materials]
    for piece in required:
        require(piece in used and piece not in use.lost, f"{piece} must be a material")
    for material in materials:
        if material.piece not in required:
            is_there = is_at(material, using.from_, use.piece)
            require(is_there, f"{material.piece} is no material from there")
            require(matches(board, material, using.of), f"{material.piece} is not `{using.of}`")


def _spend(board, use, kind, using, monster, material, change):
    causes = {use.cause} if kind == "contact" else {kind}
    if kind in ("fusion", "ritual"):
        causes.add(use.cause)
        require("unaffected" not in material.keywords, f"{material.piece} is unaffected")
    also = set() if kind == "contact" else {"used as material"}
    if also:
        do_deed(board, {"material"}, material)
    if kind == "xyz":
        require(change.destination == "materials", f"{material.piece} must be attached")
        moves.attach(board, material, monster.piece, causes, monster, also)
        return
    how = using.how
    if kind == "ritual" and using.to == "graveyard" and material.places & {"hand", "field"}:
        how = how or "tribute"
    area = moves.send_as_said(board, change, material, using.to, how, causes, monster, also)
    if kind == "contact" and using.to == "graveyard" and not how:
        require(area == "graveyard", f"{material.piece} cannot be sent to the GY")


def _count_normal_summon(board, monster):
    queries = [step.of for _, step in continuous_steps(board, "extra_summon")]
    is_extra_allowed = any(matches(board, monster, each) for each in queries + board.extra_summons)
    ways = []
    if board.normal_summons < board.rules.limits.summons:
        ways.append("usual")
    if is_extra_allowed and not board.has_had_extra_summon:
        ways.append("extra")
    require(ways, f"no Normal Summon is left for {monster.piece}")
    if board.guess(ways) == "usual":
        board.normal_summons += 1
    else:
        board.has_had_extra_summon = True


def _normal_summon(board, use, step, monster, payments, arrival):
    piece, keywords = monster.piece, monster.keywords
    payments = list(payments)
    require(not board.rules.is_blocked(piece.card), f"{piece} is not understood")
    can_be = (
        matches(board, monster, "is:summonable") and "cannot be normal summoned" not in keywords
    )
    require(can_be, f"{piece} cannot be Normal Summoned")
    level = monster.card.number("level")
    prices = {sum(level >= lowest for lowest in board.rules.limits.tribute_levels)}
    if "needs three tributes" in keywords:
        prices = {3}
    if "needs no tribute" in keywords:
        prices.add(0)
    require(len(payments) in prices, f"{piece} needs {max(prices)} Tributes")
    do_deed(board, {"summon", "normal summon"}, monster)

    for change, tribute in payments:
        require(tribute.piece.area == "monster zone", f"{tribute.piece} is not on the field")
        causes = {"tribute summon"}
        moves.send_as_said(board, change, tribute, "graveyard", "tribute", causes, monster)
    moves.clear_up(board)
    board.clock += 1
    _check_zone(board, use, step, piece, arrival)
    moves.put(board, piece, "monster zone", zone=arrival.to_zone)
    piece.states.add("normal summoned")
    happenings = {"normal summoned", "tribute summoned"} if payments else {"normal summoned"}
    _arrive(board, use, step, monster, happenings, [each for _, each in payments], kind=None)


def _check_zone(board, use, step, piece, change):
    to, zone = step.to, change.to_zone
    require(change.destination == "monster zone", f"{piece} does not arrive")
    require(board.monster_in(zone) is None, f"zone {zone} is taken")
    if zone == EXTRA_MONSTER_ZONE:
        require(moves.main_zones(board) == EXTRA_MONSTER_ZONE, "there is no Extra Monster Zone")
        require(piece.area == "extra deck", f"{piece} does not come from the Extra Deck")
        require(to not in ("main monster zone", "linked zone"), f"{piece} needs a {to}")
        return
    require(zone in range(moves.main_zones(board)), f"there is no zone {zone}")
    require(to != "extra monster zone", f"{piece} needs the {to}")
    if to == "linked zone":
        label = step.host or "self"
        hosts = board.at("monster zone") if label == "all" else set(use.pieces(label)) - use.lost
        is_pointed_to = any(zone in zones_pointed_to(host) for host in hosts)
        require(is_pointed_to, f"`{label}` does not point to zone {zone}")
    if piece.area == "extra deck" and ("Link" in piece.printed_types or "face-up" in piece.states):
        is_linked = any(zone in zones_pointed_to(each) for each in board.at("monster zone"))
        require(is_linked, f"no Link Monster points to zone {zone}")
