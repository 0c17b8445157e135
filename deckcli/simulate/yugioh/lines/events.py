"""What happens to cards, and the triggers that it sets off."""

from collections.abc import Sequence
from typing import NamedTuple

from deckcli.simulate.yugioh.lines.board import Board, Piece, Trigger
from deckcli.simulate.yugioh.lines.card_rules import Ability
from deckcli.simulate.yugioh.lines.zones import pointed_zones


class Occurrence(NamedTuple):
    happenings: Sequence[str]
    before: Piece
    after: Piece
    causes: Sequence[str] = ()
    agent: Piece | None = None
    """The card whose effect did it, or that the material was used for."""
    materials: Sequence[Piece] = ()


def announce(board: Board, occurrences: Sequence[Occurrence]) -> None:
    """Set off the triggers for things that happen at the same time."""
    duel = board.duel
    for occurrence in occurrences:
        for ability in occurrence.after.form.rules.own_triggers:
            if not ability.happenings.isdisjoint(occurrence.happenings):
                _offer(board, ability, occurrence.after, occurrence)
        for happening in occurrence.happenings:
            for ability in duel.watchers.get(happening, ()):
                _offer_to_copies(board, ability, occurrence, occurrences)
        if duel.survey.memory_bits:
            _remember(board, occurrence)


def pass_the_moment(board: Board) -> None:
    """Something else is about to happen, so the triggers that can miss their timing do."""
    if board.triggers:
        board.triggers = tuple(each for each in board.triggers if not each.ability.event.can_miss)


def _offer_to_copies(
    board: Board, ability: Ability, occurrence: Occurrence, occurrences: Sequence[Occurrence]
) -> None:
    for number in board.duel.numbers.get(ability.rules, ()):
        watcher = board.pieces[number]
        if ability.places.isdisjoint(watcher.form.places):
            if _may_yet_come_to_hand(watcher, ability, occurrence):
                _offer(board, ability, watcher, occurrence)
            continue
        if watcher is occurrence.after:
            sees_it = not ability.event.other and watcher.form.is_on_field
        else:
            sees_it = not any(_has_just_arrived(watcher, each) for each in occurrences)
        if sees_it and _is_about(ability.event.of or "", occurrence):
            _offer(board, ability, watcher, occurrence)


def _may_yet_come_to_hand(watcher: Piece, ability: Ability, occurrence: Occurrence) -> bool:
    """Nobody can tell when a card came to the hand, so it may answer the Chain that added it."""
    if watcher.form.area != "deck" or "hand" not in ability.places:
        return False
    if "effect" not in occurrence.causes or ability.effect.mandatory or ability.event.can_miss:
        return False
    return _is_about(ability.event.of or "", occurrence)


def settle_triggers_from_the_deck(board: Board) -> None:
    """After a Chain, such a trigger stands only if its card has come to the hand."""
    kept = []
    for trigger in board.triggers:
        source = board.pieces[trigger.source.number]
        if trigger.source.form.area != "deck":
            kept.append(trigger)
        elif source.form.area == "hand":
            kept.append(trigger._replace(source=source))
    board.triggers = tuple(kept)


def _has_just_arrived(piece: Piece, occurrence: Occurrence) -> bool:
    return occurrence.after is piece and occurrence.before.form.area != piece.form.area


def _is_about(query: str, occurrence: Occurrence) -> bool:
    """A card that leaves the field counts as it was there, or as it is when that is public."""
    if occurrence.after.form.fits[query]:
        return True
    return occurrence.before.form.is_on_field and occurrence.before.form.fits[query]


def _offer(board: Board, ability: Ability, source: Piece, occurrence: Occurrence) -> None:
    if not (ability.does_something or ability.effect.mandatory):
        return
    if ability.name_uses and not ability.name_uses & ~board.uses:
        return
    is_awaited = source.form.area == "deck" and not ability.is_about_itself
    if not is_awaited and not source.form.can_use(ability):
        return
    if not _fits_event(board, ability, source, occurrence):
        return
    subjects = (occurrence.after,)
    for index, trigger in enumerate(board.triggers):
        if trigger.ability is ability and trigger.source.number == source.number:
            merged = Trigger(ability, source, (*trigger.subjects, *subjects))
            board.triggers = (*board.triggers[:index], merged, *board.triggers[index + 1 :])
            return
    board.triggers += (Trigger(ability, source, subjects),)


def _fits_event(board: Board, ability: Ability, source: Piece, occurrence: Occurrence) -> bool:
    if ability.effect.event is None:
        return True
    event = ability.event
    before = occurrence.before.form
    if event.from_ and before.places.isdisjoint(event.from_):
        return False
    if event.to and not _has_come_to(board, event.to, occurrence.after, source):
        return False
    if event.by and not any(cause in event.by for cause in occurrence.causes):
        return False
    if event.by_card and not (occurrence.agent and occurrence.agent.form.fits[event.by_card]):
        return False
    if event.using and not any(each.form.fits[event.using] for each in occurrence.materials):
        return False
    return before.fits[event.was]


def _has_come_to(board: Board, places: Sequence[str], piece: Piece, source: Piece) -> bool:
    is_monster = piece.form.area == "monster zone"
    if "linked zone" in places and is_monster and piece.zone in pointed_zones(board, source):
        return True
    return not piece.form.places.isdisjoint(places)


def _remember(board: Board, occurrence: Occurrence) -> None:
    for (happening, query), bit in board.duel.survey.memory_bits.items():
        if happening in occurrence.happenings and _is_about(query, occurrence):
            board.history |= bit
