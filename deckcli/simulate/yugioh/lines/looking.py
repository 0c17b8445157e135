"""Finds cards on a board, compares them, and tests conditions."""

import operator
from collections.abc import Callable, Iterable, Sequence

from deckcli.effects.language import Condition, Relation
from deckcli.effects.vocabulary import HOST, SELF
from deckcli.model import Card, Value
from deckcli.simulate.yugioh.lines.board import Board, Piece
from deckcli.simulate.yugioh.lines.zones import linked_zones_of_source

_NUMBER_TESTS: dict[str, Callable[[int, int], bool]] = {
    "lower": operator.lt,
    "higher": operator.gt,
    "at most": operator.le,
    "at least": operator.ge,
    "one lower": lambda ours, theirs: ours == theirs - 1,
    "one higher": lambda ours, theirs: ours == theirs + 1,
    "one apart": lambda ours, theirs: abs(ours - theirs) == 1,
}


def cards_in(board: Board, places: Iterable[str], query: str) -> list[Piece]:
    found = []
    for place in places:
        if place == "deck":
            pieces = board.pieces
            numbers = board.duel.deck_matches[query]
            found += [pieces[number] for number in numbers if pieces[number].form.area == "deck"]
        else:
            found += [piece for piece in _all_in(board, place) if piece.form.fits[query]]
    return found


def _all_in(board: Board, place: str) -> Sequence[Piece]:
    if place == "linked zone":
        zones = linked_zones_of_source(board)
        return [piece for piece in board.areas["monster zone"] if piece.zone in zones]
    if place in board.areas and place != "spell zone":
        return board.areas[place]
    return [piece for piece in board.field() if place in piece.form.places]


def cards_of_label(board: Board, label: str) -> list[Piece]:
    """As they are now."""
    if label != HOST or HOST in board.labels:
        return board.labelled(label)
    hosts = []
    for source in board.labelled(SELF):
        host = board.monster_in(source.zone)
        if host and source.form.traits.role == "equip":
            hosts.append(host)
    return hosts


def values_of(card: Card, field: str) -> Sequence[Value]:
    if field == "name":
        return (card.name,) if card.name else ()
    return card.values(field)


def all_differ(pieces: Sequence[Piece], fields: Iterable[str]) -> bool:
    """A card that lacks the field, as a blank does, is not known to differ."""
    for field in fields:
        values = [tuple(values_of(piece.form.card, field)) for piece in pieces]
        if len(pieces) > 1 and (not all(values) or len(set(values)) < len(values)):
            return False
    return len(pieces) < 2 or not fields or all(piece.form.card.known for piece in pieces)


def all_alike(pieces: Sequence[Piece], fields: Iterable[str]) -> bool:
    for field in fields:
        values = {tuple(values_of(piece.form.card, field)) for piece in pieces}
        if len(values) > 1 or () in values:
            return False
    return True


def is_related(board: Board, piece: Piece, relation: Relation) -> bool:
    """The other cards count as they were when they were picked."""
    card = piece.form.card
    if relation.in_:
        # A blank stands for a card that does nothing, so it is none of those that an effect seeks.
        others: Sequence[Piece] = [
            p for p in cards_in(board, relation.in_, "") if p.form.card.known
        ]
        if not others:
            return relation.is_ == "different"
    else:
        others = board.labels.get(relation.to) or cards_of_label(board, relation.to)
    if not others or not card.known or not all(other.form.card.known for other in others):
        return False
    results = (_compares(card, relation, other.form.card) for other in others)
    if relation.is_ == "different":
        return all(results)
    return any(results)


def _compares(card: Card, relation: Relation, other: Card) -> bool:
    likeness = relation.is_
    if likeness == "mentions":
        return other.name in card.values("mentions")
    if likeness == "mentioned":
        return card.name in other.values("mentions")
    if likeness == "mentioned as material":
        return card.name in other.values("material")

    pairs = [(values_of(card, field), values_of(other, field)) for field in relation.fields]
    alike = [bool(ours) and "?" not in ours and ours == theirs for ours, theirs in pairs]
    if likeness == "same":
        return all(alike)
    if likeness == "same in exactly one":
        return sum(alike) == 1
    if likeness == "different":
        return not any(alike) and all(ours and theirs for ours, theirs in pairs)
    return all(_numbers_pass(_NUMBER_TESTS[likeness], *pair) for pair in pairs)


def _numbers_pass(
    test: Callable[[int, int], bool], ours: Sequence[Value], theirs: Sequence[Value]
) -> bool:
    if not ours or not theirs or isinstance(ours[0], str) or isinstance(theirs[0], str):
        return False
    return test(ours[0], theirs[0])


def conditions_hold(board: Board, conditions: Sequence[Condition]) -> bool:
    if not conditions:  # as for most effects, and this spares making a generator
        return True
    return all(_holds(board, condition) for condition in conditions)


def _holds(board: Board, condition: Condition) -> bool:
    if condition.any:
        return any(_holds(board, part) for part in condition.any)
    if condition.happened:
        bit = board.duel.survey.memory_bits[condition.happened, condition.of]
        least = most = int(bool(board.history & bit))
    else:
        least = _count(_counted_cards(board, condition, condition.of), condition)
        most = least
        if condition.at_most is not None and condition.of:
            most += _blanks_that_may_match(board, condition)
    if condition.at_most is not None and most > condition.at_most:
        return False
    return least >= condition.at_least


def _counted_cards(board: Board, condition: Condition, query: str) -> list[Piece]:
    if condition.card:
        pieces = [
            piece for piece in cards_of_label(board, condition.card) if piece.form.fits[query]
        ]
        if condition.in_:
            pieces = [piece for piece in pieces if not piece.form.places.isdisjoint(condition.in_)]
        return pieces

    pieces = cards_in(board, condition.in_, query)
    sources = board.labelled(SELF)
    if "materials" in condition.in_:
        zones = [source.zone for source in sources]
        pieces = [each for each in pieces if each.form.area != "materials" or each.zone in zones]
    if condition.other:
        pieces = [piece for piece in pieces if piece not in sources]
    return pieces


def _blanks_that_may_match(board: Board, condition: Condition) -> int:
    """A blank is not known to match, so it cannot be known not to."""
    return sum(not piece.form.card.known for piece in _counted_cards(board, condition, ""))


def _count(pieces: Sequence[Piece], condition: Condition) -> int:
    if not condition.different:
        return len(pieces)
    kinds = set()
    for piece in pieces:
        values = [tuple(values_of(piece.form.card, field)) for field in condition.different]
        if all(values):
            kinds.add(tuple(values))
    return len(kinds)
