"""Restrictions: `you cannot Special Summon from the Extra Deck this turn, except ...`."""

from collections.abc import Sequence

from deckcli.effects.grammar import Rule
from deckcli.effects.yugioh.drafts import THAT, Keys, Steps, any_of, merged_all, none_of, without
from deckcli.effects.yugioh.rules import ACTION, GRAMMAR

BARRED: Rule[tuple[str, ...]] = GRAMMAR.rule("barred")
KINDS: Rule[str] = GRAMMAR.rule("kinds")
TERM: Rule[Keys] = GRAMMAR.rule("term")
TERMS: Rule[tuple[Keys, ...]] = GRAMMAR.rule("terms")
SPAN: Rule[Keys] = GRAMMAR.rule("span")

for _kind in ("special", "fusion", "ritual", "synchro", "xyz", "link"):
    BARRED.means(f"{_kind} summon", (f"{_kind} summon",))
BARRED.means("normal summon [/ set|or set]", ("normal summon",))
BARRED.means(
    "<summon|normal [summon] [/ set] <or|,> [flip summon , or] special summon>", ("summon",)
)
BARRED.means("pendulum summon", ())
BARRED.means("activate [the effects of]", ("activation",))
BARRED.means("set", ("set",))
BARRED.means("banish", ("banish",))

KINDS.add("[a|an|any] {kind} [{details}]", lambda kind, details=(): _described(kind, details))
KINDS.add("[a|an] {kind} <{or}|and|, and> {kinds}", lambda kind, kinds, **_: any_of([kind, kinds]))


def _described(kind: str, details: Sequence[Keys]) -> str | None:
    keys = merged_all([{"of": kind}, *details])
    return str(keys["of"]) if keys and set(keys) == {"of"} else None


_ACTIVATE = (
    "<activate|use> <this card|this effect|either of this card's effects|this card's effect>"
)
SPAN.means(
    "<for the rest of <this|the> turn|this turn|until the end of <this|the next|your next> turn> "
    "[after this <card|effect> resolves]",
    {"lasts": "rest of turn"},
)
SPAN.means(f"[during] the turn you {_ACTIVATE}", {"lasts": "whole turn"})
SPAN.means("[during] the turn you special summon this card this way", {"lasts": "whole turn"})
SPAN.add(
    "while {pronoun} is [face - up] <on the field|in the monster zone>",
    lambda pronoun: {"lasts": "while on field", "card": pronoun},
)
SPAN.add(
    "while you control {pronoun}", lambda pronoun: {"lasts": "while on field", "card": pronoun}
)

TERM.add("[,] {span}", lambda span: span)
TERM.add("[any|other] {kinds}", lambda kinds: {"of": "" if kinds == "is:monster" else kinds})
TERM.means("monster effects", {"of": 'state="monster card"'})
TERM.add("[,] from {places}", lambda places: {"from": places})
TERM.add("[,] except {kinds}", lambda kinds: {"of": none_of(kinds)} if kinds else None)
TERM.add("( except {kinds} )", lambda kinds: {"of": none_of(kinds)} if kinds else None)
# An exception that is not played only makes the lock stricter.
TERM.means("[,] except by <this effect|this card's effect|{name}>", {})
TERM.means("with the same name as a card you control", {"named_as": "field"})
TERM.means(
    "[or the effects of cards] with <the added monster's|that monster's|that|the same> [original] name "
    "[as that <monster|card>]",
    {"named_as": THAT},
)
TERMS.add("{term}", lambda term: (term,))
TERMS.add("{term} {terms}", lambda term, terms: (term, *terms))


@ACTION.phrase("[{span} ,] <you cannot|neither player can> {barred} [{terms}]")
def _lock(
    barred: Sequence[str], terms: Sequence[Keys] = (), span: Keys | None = None
) -> Steps | None:
    keys = merged_all([span or {}, *terms])
    if keys is None:
        return None
    if not keys.get("of"):
        keys = without(keys, "of")
    return tuple({"lock": {"no": word, **keys}} for word in barred)


@ACTION.phrase(
    "[{span} ,] you cannot draw [any] cards by card effects [[,] {more:span}]",
)
def _no_draws(span: Keys | None = None, more: Keys | None = None) -> Steps:
    return ({"lock": {"no": "draw", **(span or more or {})}},)


ACTION.means(
    "[{span} ,] cards cannot be added from either player's main deck to the hand",
    ({"lock": {"no": "add to hand", "from": ("deck",)}},),
)
ACTION.means(
    "any <card|monster> sent to the {gy} is banished instead",
    ({"lock": {"no": "send to graveyard"}},),
)
ACTION.add(
    "[{span} ,] you cannot use {kinds} as material [[,] {more:span}] [, except {allowed:kinds}]",
    lambda kinds, allowed="", **_: (
        {"lock": {"no": "material", "of": none_of(allowed) if allowed else kinds}},
    ),
)
