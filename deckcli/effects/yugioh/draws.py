"""Actions on the unseen cards of the Deck, and payments of Life Points."""

from collections.abc import Sequence

from deckcli.effects.grammar import Rule
from deckcli.effects.yugioh.drafts import (
    MANY,
    SO_MANY,
    Keys,
    Steps,
    aside,
    merged,
    without,
)
from deckcli.effects.yugioh.rules import ACTION, GRAMMAR

_CARDS_WORD = "<card|cards|card(s)>"
_TOP: Rule[int] = GRAMMAR.rule("top")
_TOP.means("the top card <of|from> your deck", 1)
_TOP.add("the top {number} cards <of|from> your deck", lambda number: number)
_TOP.add(f"{{number}} {_CARDS_WORD} from the top of your deck", lambda number: number)

ACTION.add(
    f"draw {{number}} [more] {_CARDS_WORD} [from your deck]", lambda number: ({"draw": number},)
)
ACTION.add(
    "each player sends the top {number} cards <of|from> their deck to the {gy}",
    lambda number, **_: ({"mill": number},),
)
ACTION.means("draw a card", ({"draw": 1},))
ACTION.means("draw <that many|the same number of> cards", ({"draw": SO_MANY},))
ACTION.means("declare 1 [{kind}] [card] name", aside("declare a name"))
ACTION.add("<send|sending> {top} to the {gy}", lambda top, **_: ({"mill": top},))
ACTION.add(
    "send the top {number} cards of either player's deck to the {gy}",
    lambda number, **_: ({"mill": number},),
)
ACTION.add(
    "<banish|banishing> {top} [[,] face - down]", lambda top: ({"mill": top, "to": "banished"},)
)
_REST = (
    "[,] <also|then|and> [, after that ,] <place|shuffle|return> the <rest|remaining cards> "
    "[back] {whither}"
)
ACTION.add(
    "<excavate|reveal|look at> {top} , [and if you do ,|and|then] [you can] add 1 "
    f"<of them|excavated {{kind}}|of the excavated cards> to your hand {_REST}",
    lambda top, whither, kind="": ({"look": top, "of": kind},) if "deck" in whither["to"] else None,
)
ACTION.add("<pay|paying> {number} <lp|life points>", lambda number: ({"pay": number},))
ACTION.means("<pay|paying> half [of] your <lp|life points>", ({"pay": "half"},))
ACTION.means("halve your <lp|life points>", ({"pay": "half", "told_as": "lose"},))
ACTION.add(
    "[you] take {number} <damage|lp|life points> [if you did not {plain}]",
    lambda number, **_: ({"pay": number, "told_as": "take"},),
)
ACTION.add(
    "[you] lose {number} <damage|lp|life points> [if you did not {plain}]",
    lambda number, **_: ({"pay": number, "told_as": "lose"},),
)
ACTION.add(
    "<reveal|revealing> {number} {kind} from your deck [{details}] , and your opponent randomly "
    "picks 1 for you to add to your hand , also shuffle the rest [back] into your deck",
    lambda number, kind, details=(): _sure_of_one(number, kind, details),
)


def _sure_of_one(number: int, kind: str, details: Sequence[Keys]) -> Steps | None:
    """With as many copies of one card, the pick is no matter of luck."""
    keys: Keys | None = {"of": kind, "from": ("deck",)}
    for detail in details:
        keys = merged(keys, without(detail, "is_shared")) if keys else None
    if keys is None or set(keys) != {"of", "from"} or not 1 < number < MANY:
        return None
    alike = ({"is": "same", "to": "shown"},)
    others = {"reveal": number - 1, **keys, "relation": alike, "except": ("shown",)}
    return ({"reveal": 1, **keys, "label": "shown"}, others, {"move": "shown", "to": "hand"})
