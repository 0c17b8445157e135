"""Whole phrases that stand for cards, such as `1 A and up to 2 B in your GY, except "X"`.

A lot of cards is a head with its details.
"""

from collections.abc import Sequence
from typing import NamedTuple

from deckcli.effects.grammar import Rule
from deckcli.effects.vocabulary import ALL
from deckcli.effects.yugioh.details import MENTIONS_THEM, related
from deckcli.effects.yugioh.drafts import (
    Keys,
    all_of,
    any_of,
    merged,
    merged_all,
    without,
)
from deckcli.effects.yugioh.rules import CARDS, GRAMMAR, Selection


class Lot(NamedTuple):
    own: Keys
    shared: Keys
    """What comes after its place, and is said of the lots before it too."""
    exception: str = ""
    """Of the shared description, the part that holds even for a lot with a place of its own."""


LOT: Rule[Lot] = GRAMMAR.rule("lot")
LOTS: Rule[tuple[tuple[Lot, ...], ...]] = GRAMMAR.rule("lots")


@LOT.phrase("{head} [{details}]")
def _lot(head: Keys, details: Sequence[Keys] = ()) -> Lot | None:
    own_count = 0
    while own_count < len(details) and set(details[own_count]) <= {"of", "relation"}:
        own_count += 1
    own = merged_all([head, *details[:own_count]])
    shared = merged_all(without(detail, "is_shared") for detail in details[own_count:])
    if own is None or shared is None:
        return None
    exception = all_of(*(detail["of"] for detail in details[own_count:] if "is_shared" in detail))
    return Lot(own, shared, exception)


LOTS.add("{lot}", lambda lot: ((lot,),))
LOTS.add(
    "1 {adjectives} and 1 {others:adjectives} {noun} [{details}]",
    lambda adjectives, others, noun, details=(): _pair(noun, adjectives, others, details),
)
LOTS.add(
    "[both] {lot} <and|, and|, plus|plus> {lots}",
    lambda lot, lots: tuple((lot, *choice) for choice in lots),
)
LOTS.add("{lot} [,] and / or {lots}", lambda lot, lots: (*((lot, *c) for c in lots), (lot,), *lots))
LOTS.add("[either] {lot} [,] or {lots}", lambda lot, lots: ((lot,), *lots))
LOTS.add("{lot} , {lots}", lambda lot, lots: _continued(lot, lots))
LOTS.add(
    "{lot} [,] or {kind} [{details}]",
    lambda lot, kind, details=(): _with_same_count(lot, kind, details),
)
LOTS.add(
    "{lot} , {kind} , or {last:kind} [{details}]",
    lambda lot, kind, last, details=(): _with_same_count(lot, any_of([kind, last]), details),
)


def _pair(
    noun: str, first: str, second: str, details: Sequence[Keys]
) -> tuple[tuple[Lot, ...], ...] | None:
    """`1 Dragon and 1 Fiend monster`."""
    last = _lot({"pick": 1, "of": all_of(noun, second)}, details)
    return ((Lot({"pick": 1, "of": all_of(noun, first)}, {}), last),) if last else None


def _continued(lot: Lot, lots: Sequence[tuple[Lot, ...]]) -> tuple[tuple[Lot, ...], ...] | None:
    """A comma means what the list's last joining word does."""
    if len(lots) == 1 and len(lots[0]) > 1:
        return ((lot, *lots[0]),)
    if len(lots) > 1 and all(len(choice) == 1 for choice in lots):
        return ((lot,), *lots)
    return None


def _with_same_count(
    lot: Lot, kind: str, details: Sequence[Keys]
) -> tuple[tuple[Lot, ...], ...] | None:
    """`1 A or B`. Only with one card is it sure not to mean a mix."""
    if lot.own["pick"] not in (0, 1, ALL) or "among" in lot.own:
        return None
    other = _lot({**without(lot.own, "of", "relation"), "of": kind}, details)
    return ((lot,), (other,)) if other else None


@CARDS.phrase("{lots}")
def _selection(lots: Sequence[Sequence[Lot]]) -> Selection | None:
    last = lots[-1][-1]
    names = [lot.own.get("of", "") for choice in lots for lot in choice]
    mentions = any_of(name for name in names if name.lstrip("(").startswith("name="))
    choices = []
    for choice in lots:
        completed = [_completed(lot, last, mentions) for lot in choice]
        if None in completed:
            return None
        choices.append(tuple(keys for keys in completed if keys))
    return _joined(choices)


@CARDS.phrase("{lot} ( {lots} )")
def _itemised(lot: Lot, lots: Sequence[Sequence[Lot]]) -> Selection | None:
    """`2 of your banished monsters (1 A and 1 B)`."""
    whole = merged(lot.own, lot.shared)
    counts = [each.own["pick"] for each in lots[0]]
    if whole is None or len(lots) > 1 or set(counts) != {1} or len(counts) != whole["pick"]:
        return None
    items = [merged_all([without(whole, "pick"), each.own, each.shared]) for each in lots[0]]
    return None if None in items else (tuple(item for item in items if item),)


def _completed(lot: Lot, last: Lot, names: str) -> Keys | None:
    shared = last.shared
    keys = merged(lot.own, lot.shared)
    if keys is None:
        return None
    if lot.shared is not shared:
        is_label = isinstance(keys["pick"], str) and keys["pick"] != ALL
        keeps = {"from"} if "from" in keys else set()
        if "from" in keys and "to" not in shared:
            shared = {**shared, "of": last.exception}
        if is_label:
            keeps |= {"of", "relation", "except", "with", "including", "different"}
        keys = merged(keys, without(shared, *keeps))
    if keys is not None and MENTIONS_THEM in keys.get("of", ""):
        if "name=" not in names:
            return {**keys, **related("mentions", ["name"]), "of": _less_mentions(keys["of"])}
        return {
            **keys,
            "of": keys["of"].replace(MENTIONS_THEM, names.replace("name=", "mentions=")),
        }
    return keys


def _less_mentions(query: str) -> str:
    return " ".join(query.replace(MENTIONS_THEM, "").split())


def _joined(choices: Sequence[tuple[Keys, ...]]) -> Selection:
    """Choices of one card that differ only in its description are one choice."""
    first = choices[0][0]
    are_alike = all(
        len(choice) == 1 and without(choice[0], "of") == without(first, "of") for choice in choices
    )
    if are_alike and first["pick"] in (0, 1, ALL) and len(choices) > 1:
        return (({**first, "of": any_of(choice[0].get("of", "") for choice in choices)},),)
    return tuple(choices)


def only_lot(cards: Selection) -> Keys | None:
    if len(cards) != 1:
        return None
    [lots] = cards
    return lots[0] if len(lots) == 1 else None


def is_label(lot: Keys) -> bool:
    return isinstance(lot["pick"], str) and lot["pick"] != ALL
