"""Goes through an effect's steps, and requires of each that the line's changes carry it out."""

from collections import Counter
from itertools import dropwhile, takewhile

from deckcli.simulate.lines import BLANK
from tests.simulate.yugioh.replay import moves, summons
from tests.simulate.yugioh.replay.board import Piece, require
from tests.simulate.yugioh.replay.locks import add_lock, do_deed
from tests.simulate.yugioh.replay.picks import check_picks, fixed_grant, take_pieces
from tests.simulate.yugioh.replay.seeing import all_hold, see

_MONSTER_ZONES = ("field", "monster zone", "main monster zone", "extra monster zone", "linked zone")
_SPELL_ZONES = {"spell zone": "", "field zone": "field zone", "pendulum zone": "pendulum zone"}
_PICKING_VERBS = ("move", "choose", "reveal", "grant")


def run_steps(board, use, steps, changes):
    """Takes from the list `changes` those that the steps account for."""
    for step in steps:
        if not all_hold(board, step.if_, use):
            continue
        if step.either:
            branches = [*step.either, ()] if step.optional else step.either
            run_steps(board, use, board.guess(branches), changes)
            continue
        own = _take_changes(step, changes)
        if own or not step.optional:
            board.clock += 1
            _run_step(board, use, step, own)
            moves.clear_up(board)


def _take_changes(step, changes):
    own = _take_materials(step, changes) if step.summon else []
    while changes and (changes[0].step is step or (step.over and _is_stacking(changes[0]))):
        own.append(changes.pop(0))
    return own


def _take_materials(step, changes):
    """The rules move those of a Tribute, Synchro, Xyz or Link Summon, so they have no step."""
    materials = list(takewhile(lambda change: change.step is None, changes))
    following = changes[len(materials) :]
    if not following or following[0].step is not step:
        return []
    changes[:] = following
    return materials


def _is_stacking(change):
    return change.how == "material" and change.destination == "materials"


def _run_step(board, use, step, changes):
    verb = next((verb for verb in _PICKING_VERBS if getattr(step, verb) is not None), None)
    if verb:
        _label(use, step, _run_picking_step(board, use, step, verb, changes))
        return
    require(changes, f"a step of {use.piece} is left out")
    if step.summon:
        _label(use, step, [summons.summon_with_materials(board, use, step, changes)])
    elif step.token:
        require(len(changes) == step.token, f"the step makes {step.token} tokens")
        _count_together(board, step.token)
        _label(use, step, [_make_token(board, use, step, change) for change in changes])
    else:
        require(len(changes) == 1, f"a step of {use.piece} is done twice")
        _run_step_without_cards(board, use, step)


def _count_together(board, monsters):
    if monsters > 1:
        do_deed(board, {"summon together"}, see(board, Piece(BLANK, None)))


def _label(use, step, sights):
    if step.label:
        use.labels[step.label] = [*use.labels.get(step.label, []), *sights]


def _run_picking_step(board, use, step, verb, changes):
    require(all(change.kind == verb for change in changes), f"the step is a `{verb}`")
    if step.over:
        stacked = [change.card for change in changes if _is_stacking(change)]
        meant = [piece.card for piece in use.pieces(step.over)]
        require(Counter(stacked) == Counter(meant), f"it is Summoned over `{step.over}`")
        changes = [change for change in changes if not _is_stacking(change)]
    picked = take_pieces(board, use, changes)
    check_picks(board, use, step, getattr(step, verb), picked)
    if step.to in _MONSTER_ZONES:
        _count_together(board, len(picked))
    agent = see(board, use.piece)
    for change, sight in zip(changes, picked, strict=True):
        if verb == "move":
            _move(board, use, step, sight, change, agent)
        elif verb == "grant":
            sight.piece.grants.append(fixed_grant(board, use, step.gains))
        elif verb == "reveal":
            moves.note(board, {"revealed"}, sight, {use.cause}, agent)
        elif use.cause == "cost":
            moves.note(board, {"targeted"}, sight, {"effect"}, agent)
    return picked


def _move(board, use, step, before, change, agent):
    piece = before.piece
    to = step.to or "graveyard"
    causes = {use.cause}
    if to in _MONSTER_ZONES:
        _special_summon(board, use, step, before, change)
        return
    if to == "materials":
        moves.attach(board, before, _host(use, step, change), causes, agent)
    elif to == "equipped":
        _equip(board, before, _host(use, step, change), causes, agent)
    elif to == "set":
        moves.set_card(board, piece, causes, agent)
    elif to in _SPELL_ZONES:
        require(not board.rules.is_blocked(piece.card), f"{piece} is not understood")
        role = "field zone" if "Field" in piece.printed_types else _SPELL_ZONES[to]
        moves.place(board, piece, role or _SPELL_ZONES[to])
        moves.require_only_one(board, piece)
        moves.note(board, {"moved"}, before, causes, agent)
    else:
        area = moves.send_as_said(board, change, before, to, step.how, causes, agent)
        if to in ("graveyard", "hand") and not step.how and _must_arrive(use, step):
            require(area == to, f"{piece} does not get to the {to}, and more depends on it")
        if step.face_down:
            piece.states.add("face-down")
    require(piece.area == change.destination, f"{piece} goes to the {piece.area}")
    if step.gains:
        piece.grants.append(fixed_grant(board, use, step.gains))


def _must_arrive(use, step):
    """A cost must, and so must a step that others follow, as with "and if you do"."""
    later = list(dropwhile(lambda each: each is not step, use.effect.do))[1:]
    return use.cause != "effect" or any(not each.aside and not each.lock for each in later)


def _special_summon(board, use, step, monster, change):
    if use.cause == "procedure" and monster.piece is use.piece:
        require(use.piece.arrived <= use.paid_at, f"{use.piece} has paid for itself")
    summons.check_special_summon(board, use, step, monster, step.counts_as)
    materials = [see(board, piece) for piece in use.pieces(step.over)]
    require(materials or not step.over, f"there is no `{step.over}` to Summon it over")
    summons.stack_onto(board, use, monster, materials)
    summons.special_summon(board, use, step, monster, change, step.counts_as, materials)


def _host(use, step, change):
    hosts = [piece for piece in use.pieces(step.host or "self") if piece not in use.lost]
    hosts = [host for host in hosts if host.area == "monster zone" and host.zone == change.to_zone]
    require(hosts and not hosts[0].is_face_down, f"{change.card.name} has no monster to go to")
    return hosts[0]


def _equip(board, before, host, causes, agent):
    piece = before.piece
    require(piece is not host, f"{piece} cannot be equipped to itself")
    host_before = see(board, host)
    if piece.area == "spell zone":
        piece.host = host
    else:
        moves.place(board, piece, host=host)
        moves.note(board, {"moved"}, before, causes, agent)
    moves.note(board, {"equipped"}, host_before, causes, see(board, piece))


def _make_token(board, use, step, change):
    require(change.kind == "token" and "Token" in change.card.values("type"), "this is no token")
    token = see(board, Piece(change.card, None))
    board.pieces.append(token.piece)
    summons.check_special_summon(board, use, step, token, kind=None)
    summons.special_summon(board, use, step, token, change, kind=None)
    return token


def _run_step_without_cards(board, use, step):
    if step.draw:
        _take_from_top(board, use, step, step.draw, "hand", {"draw", "add to hand"})
    elif step.look:
        require(board.deck_size >= step.look, "the Deck is too small")
        _take_from_top(board, use, step, 0 if step.of else 1, "hand", {"add to hand"})
    elif step.mill:
        area = step.to or "graveyard"
        action = "banish" if area == "banished" else "send to graveyard"
        _take_from_top(board, use, step, step.mill, area, {action})
    elif step.lock:
        add_lock(board, step.lock, use)
    elif step.pay:
        board.life -= board.life // 2 if step.pay == "half" else step.pay
        require(board.life > 0, "the Life Points run out")
    elif step.extra_summon:
        board.extra_summons.append(step.of)
    elif step.at_end_of_turn:
        board.delayed.append((use, step.at_end_of_turn, board.clock))
    else:
        require(step.aside, "a step has no verb")


def _take_from_top(board, use, step, count, area, actions):
    """With the worst of luck: it is of no use, and may be a copy of any card that is needed."""
    require(board.deck_size >= count, "the Deck is too small")
    do_deed(board, actions, see(board, Piece(BLANK, "deck")))
    for _ in range(count):
        for piece in {piece.card: piece for piece in board.at("deck")}.values():
            board.pieces.remove(piece)
        blank = Piece(BLANK, "deck")
        board.pieces.append(blank)
        moves.put(board, blank, area)
        _label(use, step, [see(board, blank)])
