"""Continuous sentences that are understood only as far as they can matter.

`Co-linked monsters cannot be destroyed by battle` changes nothing, whichever monsters it is about.
Where it could matter, the worst is assumed: it is about every monster that the player controls.
"""

from collections.abc import Sequence

from deckcli.effects.grammar import Rule
from deckcli.effects.vocabulary import ALL, SELF
from deckcli.effects.yugioh.drafts import Steps
from deckcli.effects.yugioh.rules import GRAMMAR

_BINDING_WORDS = """cannot only must negate negated negates banish destroy discard send tribute
return shuffle pay lose loses gain gains skip instead treat treated become becomes give change
switch take takes remove place neither also but then : ; . ● unaffected draw"""
_BINDING = frozenset(_BINDING_WORDS.split())
_STATS = "<atk|def> [</|and> def]"

HEDGE: Rule[str] = GRAMMAR.rule("hedge")
"""A predicate, as the keyword that it gives at worst. It is empty if it changes nothing."""
HEDGED: Rule[Steps] = GRAMMAR.rule("hedged")
ALL_HEDGED: Rule[Steps] = GRAMMAR.rule("all_hedged")

GRAMMAR.run("plain", lambda token: token not in _BINDING)
"""Words that cannot bind the player."""

_CANNOT = "<cannot|can only|must>"
for _pattern in (
    "cannot be <destroyed|targeted|banished|tributed> [or "
    "<destroyed|banished>] by [battle or] [by] "
    "[the [activated] effects of] <your|an> opponent's",
    "cannot be destroyed by battle",
    "cannot be <targeted for attacks|attacked> [, but does not prevent]",
    "<is|are> unaffected by [the [activated] effects of] <your|an> opponent's",
    "cannot be negated",
    "cannot change <its|their> battle <position|positions>",
    f"{_CANNOT} <attack|declare an attack|declare attacks|conduct your battle phase>",
    "can <attack|make a second attack|make up to {number} attacks>",
    "inflict piercing [battle] damage",
    "<take|takes> no [battle|effect] [or effect] damage",
    "damage you take",
    f"<your opponent|your opponent's {{monsters}}|they control|your opponent controls> {_CANNOT}",
    "your opponent <takes|must pay|pays|loses>",
    "your opponent controls <lose|loses|gain|gains|are switched|are negated|are changed to>",
    "negate [the [activated] effects of|any monster effects activated by] "
    "<your opponent's|your opponent>",
    "cannot be added from the [main] deck to your opponent's hand",
    "for your normal draw in your draw phase , draw {plain} instead of drawing",
    "sent to your opponent's {gy} is banished instead",
    "change all face - up monsters on the field to defense position",
):
    HEDGE.means(_pattern, "")
HEDGE.means("cannot be destroyed", "may be protected")
HEDGE.add(
    "would be destroyed {plain} , it is not destroyed",
    lambda plain: "may be protected" if "effect" in plain else "",
)
HEDGE.means(f"<gain|gains|lose|loses> [{{number}}] {_STATS} [equal to]", "unknown stats")
HEDGE.means(f"{_STATS} [{{whose:plain}}] <become|becomes> [equal to]", "unknown stats")


@HEDGED.phrase(
    "[while this tribute summoned card {where:plain} ,] [{before:plain}] {hedge} [{after:plain}]"
)
def _hedged(
    hedge: str, before: Sequence[str] = (), after: Sequence[str] = (), **_: object
) -> Steps | None:
    says_battle_only = hedge == "" and after[:1] == ("or",) and "opponent's" not in after
    if says_battle_only and {"effect", "effects"}.intersection(after):
        hedge = "may be protected"
    if not hedge:
        return ()
    gains = {"keywords": (hedge,)}
    if _is_about_itself(before):
        return ({"grant": SELF, "gains": gains},)
    return ({"grant": ALL, "from": ("field",), "gains": gains},)


def _is_about_itself(words: Sequence[str]) -> bool:
    subject = " ".join(words).rpartition(",")[2].split()
    return not subject or (subject[0] == "this" and subject[-1] == "card" and "and" not in subject)


ALL_HEDGED.add("{hedged}", lambda hedged: hedged)
ALL_HEDGED.add(
    "{hedged} <, also|, but|. |and|, and> {all_hedged}",
    lambda hedged, all_hedged: hedged + _widened(all_hedged, like=hedged),
)


def _widened(steps: Steps, like: Steps) -> Steps:
    """A clause with no subject of its own may be about the same cards as the one before."""
    if like and all(step["grant"] == SELF for step in like):
        return steps
    return tuple({**step, "grant": ALL, "from": ("field",)} for step in steps)
