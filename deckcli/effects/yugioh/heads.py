"""How a phrase about cards begins: `up to 2 other Beasts`, `that target`.

Each means a draft with its amount under `pick`: a number, `all` or a label.
"""

from deckcli.effects.grammar import Rule
from deckcli.effects.vocabulary import ALL, HOST, SELF
from deckcli.effects.yugioh.drafts import (
    BOTH,
    IT,
    MANY,
    OPPONENT,
    PREVIOUS,
    THAT,
    Keys,
    any_of,
    merged,
)
from deckcli.effects.yugioh.rules import GRAMMAR

CARD_WORD = "<card|cards|card(s)|monster|monsters|monster(s)|spell|trap|spell / trap|token|tokens>"
_PARTICIPLES = {
    "targeted": "target",
    "revealed": "@revealed",
    "chosen|selected": THAT,
    "summoned|special summoned": "@summoned",
    "tributed": "@tribute",
    "destroyed": "@destroy",
    "discarded": "@discard",
    "sent": "@graveyard",
    "banished": "@banished",
    "added": "@hand",
    "returned|shuffled": THAT,
    "equipped": HOST,
}


COUNT: Rule[Keys] = GRAMMAR.rule("count")
PRONOUN: Rule[str] = GRAMMAR.rule("pronoun")
HEAD: Rule[Keys] = GRAMMAR.rule("head")

COUNT.add("[a total of] {number}", lambda number: {"pick": number})
COUNT.add("{number} more", lambda number: {"pick": number})
COUNT.add(
    "up to {number} different", lambda number: {"pick": 1, "up_to": number, "different": ("name",)}
)
COUNT.means("<a|an|any>", {"pick": 1})
COUNT.means("another", {"pick": 1, "except": (SELF,)})
COUNT.add("up to {number}", lambda number: {"pick": 1, "up_to": number})
COUNT.add("{number} or {most:number}", lambda number, most: {"pick": number, "up_to": most})
COUNT.add("{number} or more", lambda number: {"pick": number, "up_to": max(number, MANY)})
COUNT.add("at least {number}", lambda number: {"pick": number, "up_to": max(number, MANY)})
COUNT.means("any number of", {"pick": 1, "up_to": MANY})
COUNT.means("all [of] [the]", {"pick": ALL})
COUNT.add("exactly {number}", lambda number: {"pick": number, "at_most": number})
COUNT.add("{number} or <less|fewer>", lambda number: {"pick": 0, "at_most": number})
COUNT.means("no", {"pick": 0, "at_most": 0})

PRONOUN.means("this <card|monster>", SELF)
PRONOUN.means("<it|them|they>", IT)
PRONOUN.means("<both|both of them|all {number}|all of them>", BOTH)
PRONOUN.means("<that|those|the> <target|targets|target(s)>", "target")
PRONOUN.means("these tokens", THAT)
PRONOUN.means(f"<that|those> [face - up] {CARD_WORD}", THAT)
PRONOUN.means(f"<that|those> {{adjectives}} {CARD_WORD}", THAT)
PRONOUN.means(f"the {CARD_WORD} [{{summons}}] summoned by this effect", "@summoned")
for _participle, _label in _PARTICIPLES.items():
    PRONOUN.means(f"<the|that|those> <{_participle}> {CARD_WORD}", _label)


@HEAD.phrase("{count} [{other}] {kind}", "{count} <copy|copies> of {kind}")
def _counted(count: Keys, kind: str, other: Keys | None = None) -> Keys | None:
    return merged({**count, "of": kind}, other or {})


@HEAD.phrase("{count} [of] your [{other}] [currently] banished {kind}", "{count} banished {kind}")
def _banished(count: Keys, kind: str, other: Keys | None = None) -> Keys | None:
    return merged({**count, "of": kind, "from": ("banished",)}, other or {})


_OTHER: Rule[Keys] = GRAMMAR.rule("other")
_OTHER.means("other", {"except": (SELF,)})
HEAD.add("{count} [of] your [{other}] {kind}", _counted)
HEAD.add("{pronoun}", lambda pronoun: {"pick": pronoun})
HEAD.add("this {adjectives} <card|monster>", lambda adjectives: {"pick": SELF, "of": adjectives})
HEAD.add("{count} of <them|those targets>", lambda count: {**count, "among": THAT})
HEAD.add("{count} of those {kind}", lambda count, kind: {**count, "among": THAT, "of": kind})
HEAD.add(
    "{count} <opponent's|of your opponent's> {kind}",
    lambda count, kind: {**count, "from": (OPPONENT,)},
)
HEAD.means(
    f"all your opponent's [special summoned] {CARD_WORD}", {"pick": ALL, "from": (OPPONENT,)}
)
HEAD.add("{names}", lambda names: {"pick": 1, "of": any_of(names)})
HEAD.means(
    f"<the other [{CARD_WORD}|target]|that other {CARD_WORD}>",
    {"pick": 1, "among": "target", "except": (PREVIOUS,)},
)
HEAD.means(
    "1 of the [fusion] materials <whose name is|that is> <mentioned|specifically listed> on "
    f"that {CARD_WORD}",
    {"pick": 1, "relation": ({"is": "mentioned as material", "to": THAT},)},
)
HEAD.means(
    "as many cards in the field zones as possible ( min . 1 )", {"pick": 1, "from": ("field zone",)}
)
HEAD.means("your entire hand", {"pick": ALL, "from": ("hand",)})
