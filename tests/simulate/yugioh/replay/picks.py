"""Whether the cards that a line picks for a step are ones that the step allows."""

import operator
from dataclasses import replace

from tests.simulate.yugioh.replay.board import FIELD, STAYS_ON_FIELD, require
from tests.simulate.yugioh.replay.materials import all_differ, includes_each
from tests.simulate.yugioh.replay.seeing import is_at, matches, see, values_of

_COMPARISONS = {
    "lower": operator.lt,
    "higher": operator.gt,
    "at most": operator.le,
    "at least": operator.ge,
    "one lower": lambda mine, theirs: mine == theirs - 1,
    "one higher": lambda mine, theirs: mine == theirs + 1,
    "one apart": lambda mine, theirs: abs(mine - theirs) == 1,
}


def take_pieces(board, use, changes, taken=()):
    """The cards of some changes, each a different copy, as they are now."""
    pieces = []
    for change in changes:
        require(change.card is not None, "a step is done with no card")
        already = [*taken, *pieces]
        pieces.append(board.find(change.card, change.origin, change.from_zone, already, use))
    return [see(board, piece) for piece in pieces]


def check_picks(board, use, step, amount, picked):
    """`amount` is what the step's verb says: a number, `all`, or a label."""
    pieces = {sight.piece for sight in picked}
    if amount == "all":
        everything = [see(board, piece) for piece in board.pieces]
        meant = {sight.piece for sight in everything if not _fault(board, use, step, sight)}
        meant -= {sight.piece for sight in everything if _is_immune(use, step, sight)}
        require(pieces == meant, "the step is for all such cards")
    elif isinstance(amount, str):
        require(pieces == set(use.pieces(amount)), f"the step is for the cards of `{amount}`")
        for sight in picked:
            require(sight.piece not in use.lost, f"{sight.piece} has moved since")
            is_there = not step.from_ or is_at(sight, step.from_, use.piece)
            require(is_there, f"{sight.piece} is not in {step.from_}")
            require(matches(board, sight, step.of), f"{sight.piece} is not `{step.of}`")
    else:
        require(amount <= len(picked) <= (step.up_to or amount), f"the step takes {amount} cards")
        for sight in picked:
            check_pick(board, use, step, sight)

    if step.how == "destroy" and amount != "all":
        for sight in picked:
            is_in_doubt = "field" in sight.places and "may be protected" in sight.keywords
            require(not is_in_doubt, f"{sight.piece} may be protected")
    for sight in picked:
        require(not _is_immune(use, step, sight), f"{sight.piece} is safe from this")
    for label in step.with_:
        require(set(use.pieces(label)) <= pieces - use.lost, f"`{label}` must be among the cards")
    require(includes_each(board, picked, step.including), f"none is {step.including}")
    for name in step.different:
        require(all_differ(picked, name), f"the cards must differ in {name}")


def check_pick(board, use, step, sight):
    fault = _fault(board, use, step, sight)
    require(not fault, f"{sight.piece} {fault}")


def has_cards_for(board, use, step, amount):
    """True as well for a step that is not sure to happen, or depends on what others pick."""
    if not isinstance(amount, int) or step.optional or step.if_ or step.among or step.relation:
        return True
    count = sum(not _fault(board, use, step, see(board, piece)) for piece in board.pieces)
    return count >= amount


def labelled(board, use, label):
    """A card that has left the field is remembered as it was there."""
    return [
        sight
        if "field" in sight.places and sight.piece.area not in FIELD
        else see(board, sight.piece)
        for sight in use.labels.get(label, [])
    ]


def fixed_grant(board, use, grant):
    """With the Levels that it takes from other cards filled in."""
    if grant.level_of:
        grant = replace(grant, level=_level_of(board, use, grant.level_of))
    if grant.add_level_of:
        grant = replace(grant, add_level=_level_of(board, use, grant.add_level_of))
    return grant


def _level_of(board, use, label):
    levels = [sight.card.number("level") for sight in labelled(board, use, label)]
    require(levels and all(levels), f"`{label}` has no Level")
    return sum(levels)


def _is_immune(use, step, sight):
    if "field" not in sight.places:
        return False
    if use.cause == "cost":
        return step.choose is not None and "cannot be targeted" in sight.keywords
    if step.how == "destroy" and "cannot be destroyed" in sight.keywords:
        return True
    return use.cause == "effect" and "unaffected" in sight.keywords and sight.piece is not use.piece


def _fault(board, use, step, sight):
    piece = sight.piece
    if any(piece in use.pieces(label) for label in step.except_):
        return "is excepted"
    if piece is use.piece and use.is_card_activation and not piece.printed_types & STAYS_ON_FIELD:
        return "cannot pick itself while it is being played"
    if step.among and (piece not in use.pieces(step.among) or piece in use.lost):
        return f"is not among `{step.among}`"
    if (step.from_ or not step.among) and not is_at(sight, step.from_, use.piece):
        return f"is not in {step.from_}"
    if piece.area == "materials" and not step.among and step.host != "all":
        host_label = "self" if step.to in ("materials", "equipped") else step.host or "self"
        if piece.host not in use.pieces(host_label):
            return "is attached to another monster"
    is_required = any(piece in use.pieces(label) for label in step.with_)
    if not is_required and not matches(board, sight, step.of):
        return f"is not `{step.of}`"
    for relation in step.relation:
        if not _relation_holds(board, use, relation, sight):
            return f"is not `{relation.is_}` to `{relation.to or relation.in_}`"
    return ""


def _relation_holds(board, use, relation, sight):
    if relation.to:
        others = labelled(board, use, relation.to)
        return others and all(_is_related(sight, relation, other) for other in others)
    # A blank is a card that does nothing, so it is no copy of one that an effect seeks.
    known = [see(board, piece) for piece in board.pieces if piece.card.known]
    others = [each for each in known if is_at(each, relation.in_, use.piece)]
    results = [_is_related(sight, relation, other) for other in others]
    return all(results) if relation.is_ == "different" else any(results)


def _is_related(sight, relation, other):
    if relation.is_ == "mentions":
        return other.card.name in values_of(sight, "mentions")
    if relation.is_ == "mentioned":
        return sight.card.name in values_of(other, "mentions")
    if relation.is_ == "mentioned as material":
        return sight.card.name in values_of(other, "material")
    pairs = [(values_of(sight, name), values_of(other, name)) for name in relation.fields]
    if relation.is_ == "same in exactly one":
        return sum(bool(mine) and mine == theirs for mine, theirs in pairs) == 1
    if not all(mine and theirs for mine, theirs in pairs):
        return False
    if relation.is_ == "same":
        return all(mine == theirs for mine, theirs in pairs)
    if relation.is_ == "different":
        return all(mine != theirs for mine, theirs in pairs)
    compare = _COMPARISONS[relation.is_]
    return all(compare(mine[0], theirs[0]) for mine, theirs in pairs)
