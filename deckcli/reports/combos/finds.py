"""What finds what, read from the lines that were found."""

from collections.abc import Collection, Iterator, Sequence
from typing import Literal, NamedTuple

from deckcli.model import Card
from deckcli.simulate.lines import Change, Line

FindKind = Literal["hand", "field", "graveyard", "material"]
"""Where the card goes, or that it is Summoned with the finder as a material."""

_KINDS_BY_DESTINATION: dict[str | None, FindKind] = {
    "hand": "hand",
    "monster zone": "field",
    "spell zone": "field",
    "graveyard": "graveyard",
    "banished": "graveyard",
}


class Find(NamedTuple):
    finder: Card
    found: Card
    kind: FindKind


def finds_in(lines: Sequence[Line], cards: Collection[Card]) -> list[Find]:
    """One for each pair of these cards. Those of the shortest lines come first."""
    lines = sorted(lines, key=lambda line: len(line.plays))
    by_effects = [find for line in lines for find in _finds_by_effects(line)]
    finds: dict[tuple[Card, Card], Find] = {}
    for find in [*by_effects, *_materials_that_explain(lines, by_effects)]:
        if find.finder is not find.found and find.finder in cards and find.found in cards:
            finds.setdefault((find.finder, find.found), find)
    return list(finds.values())


def _finds_by_effects(line: Line) -> Iterator[Find]:
    for play in line.plays:
        if play.effect is None or play.card is None:
            continue
        for change in play.changes:
            kind = _KINDS_BY_DESTINATION.get(change.destination)
            if kind and change.card and _is_fetched(change):
                yield Find(play.card, change.card, kind)


def _is_fetched(change: Change) -> bool:
    return change.origin in ("deck", "extra deck") and change.how != "material"


def _materials_that_explain(lines: Sequence[Line], finds: Sequence[Find]) -> Iterator[Find]:
    """Every way to make every monster would hide the rest.

    So each monster gets the materials of its shortest line, and a card of the hand that finds
    nothing gets the first monster that it makes.
    """
    made: set[Card] = set()
    with_arrows = {find.finder for find in finds}
    for line in lines:
        for monster, materials in _summons_from_materials(line):
            for material in materials:
                is_unexplained = material in line.hand and material not in with_arrows
                if monster not in made or is_unexplained:
                    with_arrows.add(material)
                    yield Find(material, monster, "material")
            made.add(monster)


def _summons_from_materials(line: Line) -> Iterator[tuple[Card, list[Card]]]:
    for play in line.plays:
        if play.kind == "summon" and play.area == "extra deck" and play.card:
            used = [change for change in play.changes if change.how != "rule"]
            yield play.card, [each.card for each in used if each.card and each.origin != play.area]
