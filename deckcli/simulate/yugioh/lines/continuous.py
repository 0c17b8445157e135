"""Brings continuous effects up to date after something has happened."""

from collections.abc import Sequence

from deckcli.effects.language import Grant, Step
from deckcli.effects.vocabulary import ALL
from deckcli.simulate.yugioh.lines.board import Board, Piece
from deckcli.simulate.yugioh.lines.events import Occurrence, announce, pass_the_moment
from deckcli.simulate.yugioh.lines.moving import grants_from
from deckcli.simulate.yugioh.lines.picking import candidates, named_cards
from deckcli.simulate.yugioh.lines.restrictions import continuous_steps, update_field_locks

_STATES_FROM_OTHER_CARDS = frozenset(["equipped", "equipped with monster", "has materials"])


def settle(board: Board, occurrences: Sequence[Occurrence], is_followed: bool = False) -> None:
    """Announce what has happened. If it `is_followed` by a Summon, it is not the last thing."""
    announce(board, occurrences)
    if is_followed:
        pass_the_moment(board)
        return
    duel = board.duel
    if duel.has_auras or not _STATES_FROM_OTHER_CARDS.isdisjoint(duel.survey.states):
        _update_auras(board)
    if duel.has_field_locks:
        update_field_locks(board)


def needs_no_tribute(board: Board, piece: Piece) -> bool:
    """For a monster in the hand."""
    if "needs no tribute" in piece.form.keywords:
        return True
    for view, step in continuous_steps(board, (piece, *board.field(), *board.areas["skill"])):
        waives_tributes = step.gains and "needs no tribute" in step.gains.keywords
        if waives_tributes and piece in _cards_granted(view, step):
            return True
    return False


def extra_summon_queries(board: Board) -> list[str]:
    """The monsters that may be the turn's extra Normal Summon."""
    if board.extra_summons is None:
        return []
    queries = list(board.extra_summons)
    for _, step in continuous_steps(board, board.field() + board.areas["skill"]):
        if step.extra_summon:
            queries.append(step.of)
    return queries


def _cards_granted(view: Board, step: Step) -> list[Piece]:
    if isinstance(step.grant, str) and step.grant != ALL:
        return named_cards(view, step, step.grant)
    return candidates(view, step)


def _update_auras(board: Board) -> None:
    field = board.field()
    sources = [piece for piece in field + board.areas["skill"] if piece.form.has_auras]
    auras: dict[int, tuple[Grant, ...]] = {}
    for view, step in continuous_steps(board, sources):
        grants = grants_from(view, step.gains)
        if step.grant is not None and grants:
            for piece in _cards_granted(view, step):
                auras[piece.number] = auras.get(piece.number, ()) + grants

    states_may_change = not _STATES_FROM_OTHER_CARDS.isdisjoint(board.duel.survey.states)
    for piece in field:
        traits = piece.form.traits
        new_auras = auras.get(piece.number, ())
        states = _states_now(board, piece) if states_may_change else traits.states
        if new_auras != traits.auras or states != traits.states:
            form = board.duel.forms.form(traits._replace(auras=new_auras, states=states))
            board.put(piece, form, piece.zone)


def _states_now(board: Board, piece: Piece) -> frozenset[str]:
    asked = board.duel.survey.states
    states = piece.form.traits.states
    if piece.form.area != "monster zone":
        return states
    found = set()
    for other in board.areas["spell zone"] + board.areas["materials"]:
        if other.zone != piece.zone:
            continue
        if other.form.area == "materials":
            found.add("has materials")
        else:
            found.add("equipped")
            if other.form.rules.is_monster:
                found.add("equipped with monster")
    return (states - _STATES_FROM_OTHER_CARDS) | (found & asked)
