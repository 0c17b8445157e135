"""The line that says what an Extra Deck monster is made of."""

from collections.abc import Sequence

from deckcli.effects.grammar import Rule
from deckcli.effects.yugioh.drafts import OPPONENT, Keys, any_of, merged, merged_all, without
from deckcli.effects.yugioh.rules import GRAMMAR

_KEYS_OF_A_NEED = ("of", "count", "or_more", "from")
_KEYS_OF_THE_WHOLE = ("including", "same", "different")

MATERIALS: Rule[Keys] = GRAMMAR.rule("materials")
NEED: Rule[Keys] = GRAMMAR.rule("need")
NEEDS: Rule[tuple[Keys, ...]] = GRAMMAR.rule("needs")
ALIKE: Rule[Keys] = GRAMMAR.rule("alike")

ALIKE.add("with the same {fields}", lambda fields: {"same": fields})
ALIKE.add(
    "with the same {fields} [,] but [with] different {others:fields}",
    lambda fields, others: {"same": fields, "different": others},
)


def _need(kind: str, number: int = 1, details: Sequence[Keys] = (), **more: Keys) -> Keys | None:
    drafts = [{"of": kind, "count": number}, *details, *more.values()]
    keys = merged_all(without(draft, "is_shared") for draft in drafts)
    if keys is None or not set(keys) <= {*_KEYS_OF_A_NEED, *_KEYS_OF_THE_WHOLE}:
        return None
    return None if OPPONENT in keys.get("from", ()) else keys


_PLUS: Rule[Keys] = GRAMMAR.rule("plus")
_PLUS.means("<+|or more>", {"or_more": True})
NEED.add("{number} [{plus}] {kind} {alike} [{details}]", _need)
NEED.add("{number} [{plus}] {kind} [{details}]", _need)
NEED.add("{names}", lambda names: _need(any_of(names)))


@NEEDS.phrase("{need} [[,] or {other:need}] [+ {needs}]")
def _needs(
    need: Keys, other: Keys | None = None, needs: Sequence[Keys] = ()
) -> tuple[Keys, ...] | None:
    if other is None:
        return (need, *needs)
    if without(need, "of") != without(other, "of") or need["count"] != 1:
        return None
    return ({**need, "of": any_of([need["of"], other["of"]])}, *needs)


@MATERIALS.phrase("{needs} [.]")
def _materials(needs: Sequence[Keys]) -> Keys | None:
    materials: Keys | None = {"need": tuple(without(need, *_KEYS_OF_THE_WHOLE) for need in needs)}
    for need in needs:
        # Said of the whole, "different" is only stricter. "Including" and "same" would not be.
        whole = without(need, *_KEYS_OF_A_NEED)
        if materials is None or (len(needs) > 1 and "including" in whole):
            return None
        materials = merged(materials, whole)
    return materials
