"""Whether what has just happened sets an effect off."""

from typing import get_args

from deckcli.effects.language import Event
from deckcli.effects.vocabulary import Happening
from tests.simulate.yugioh.replay.seeing import is_at, is_in_place, matches

HAPPENINGS = frozenset(get_args(Happening))


def setting_off(board, piece, effect, occurrences, last_time):
    """Those of the occurrences that let this card use this effect now."""
    event = effect.event or Event()
    return [
        each
        for each in occurrences
        if not each.happenings.isdisjoint(effect.when)
        and (each.time == last_time or not event.can_miss)
        and _is_witness(board, piece, effect, event, each)
        and _fits(board, piece, event, each)
    ]


def _is_witness(board, piece, effect, event, occurrence):
    is_about_itself = occurrence.after.piece is piece
    if event.of is None:
        has_stayed = piece.arrived <= occurrence.time and not piece.is_face_down
        is_in_its_place = not effect.in_ or is_in_place(board, piece, effect)
        return is_about_itself and has_stayed and is_in_its_place and piece.area != "deck"
    if event.other and is_about_itself:
        return False
    if not is_in_place(board, piece, effect):
        return False
    # Nobody can tell when a card came to the hand. Any other must have been there to see it.
    if is_about_itself or piece.area == "monster zone":
        return piece.arrived <= occurrence.time
    return piece.area == "hand" or piece.arrived < occurrence.time


def _fits(board, piece, event, occurrence):
    before, after, agent = occurrence.before, occurrence.after, occurrence.agent
    materials = occurrence.materials
    return all(
        [
            matches(board, before, event.of) or matches(board, after, event.of),
            matches(board, before, event.was),
            not event.from_ or is_at(before, event.from_, piece),
            not event.to or is_at(after, event.to, piece),
            not event.by or not occurrence.causes.isdisjoint(event.by),
            not event.by_card or (agent is not None and matches(board, agent, event.by_card)),
            not event.using or any(matches(board, each, event.using) for each in materials),
        ]
    )
