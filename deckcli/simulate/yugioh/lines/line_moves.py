"""A line as moves, which can be compared with the moves of another position."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deckcli.model import Card
from deckcli.simulate.lines import Change, Play


class Deed(NamedTuple):
    """A play, without the choices that were made in it."""

    kind: str
    card: Card | None
    effect: int
    """Its `id`, as effects are slow to compare."""
    is_forced: bool


class Detail(NamedTuple):
    """One change, without its zones."""

    deed: Deed
    step: int
    is_optional: bool
    could_be_fewer: bool
    card: Card | None
    origin: str | None
    destination: str | None


class LineMove(NamedTuple):
    """What leads from one position to the next: one play, or a whole Chain."""

    deeds: Sequence[Deed]
    details: Sequence[Detail]


def adds_no_choice(made: LineMove, meant: LineMove) -> bool:
    return all(deed.is_forced or deed in meant.deeds for deed in made.deeds)


def with_less(move: LineMove) -> Iterator[list[LineMove]]:
    """No move at all; the Chain without one link; the move without one optional step, or card."""
    if not move.deeds:
        return
    yield []
    if len(move.deeds) > 1:
        for deed in move.deeds:
            deeds = [each for each in move.deeds if each != deed]
            yield [LineMove(deeds, [each for each in move.details if each.deed != deed])]
    for step in dict.fromkeys(each.step for each in move.details if each.is_optional):
        yield [LineMove(move.deeds, [each for each in move.details if each.step != step])]
    for card in dict.fromkeys(each.card for each in move.details if each.could_be_fewer):
        yield [LineMove(move.deeds, [each for each in move.details if each.card is not card])]


def difference(made: LineMove, meant: LineMove) -> int:
    counts = Counter(made.details)
    counts.subtract(meant.details)
    return sum(map(abs, counts.values()))


def moves_of(line_plays: Sequence[Play]) -> list[LineMove]:
    moves = []
    group = []
    links_waiting = 0
    for play in line_plays:
        group.append(play)
        if play.kind == "activate":
            links_waiting += 1
        elif links_waiting:
            links_waiting -= 1
        if not links_waiting:
            moves.append(move_of(group))
            group = []
    return moves


def move_of(move_plays: Sequence[Play]) -> LineMove:
    deeds = []
    details = []
    for play in move_plays:
        is_forced = play.effect is not None and play.effect.mandatory
        kind = "activate" if play.kind == "resolve" else play.kind
        deed = Deed(kind, play.card, id(play.effect), is_forced)
        if deed not in deeds:
            deeds.append(deed)
        for change in play.changes:
            details.append(_detail_of(deed, change))
    return LineMove(deeds, details)


def _detail_of(deed: Deed, change: Change) -> Detail:
    step = change.step
    return Detail(
        deed=deed,
        step=id(step),
        is_optional=step is not None and step.optional,
        could_be_fewer=step is not None and step.up_to is not None,
        card=change.card,
        origin=change.origin,
        destination=change.destination,
    )
