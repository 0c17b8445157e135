"""Actions that Summon with materials, and that make tokens and Trap Monsters."""

from collections.abc import Sequence

from deckcli.effects.grammar import Rule
from deckcli.effects.vocabulary import SELF
from deckcli.effects.yugioh.card_phrases import is_label, only_lot
from deckcli.effects.yugioh.drafts import (
    OPPONENT,
    Keys,
    Steps,
    all_of,
    merged,
    merged_all,
    none_of,
    without,
)
from deckcli.effects.yugioh.rules import ACTION, GRAMMAR, Selection

USING: Rule[Keys] = GRAMMAR.rule("using")
USINGS: Rule[tuple[Keys, ...]] = GRAMMAR.rule("usings")
STATS: Rule[Keys] = GRAMMAR.rule("stats")
RITUAL_SPELL: Rule[Steps] = GRAMMAR.rule("ritual_spell")

_ITS_MATERIALS = (
    "<its [fusion] materials|[the] [fusion] <materials|material monsters> "
    "[<mentioned|listed> on <it|that monster>]>"
)
_SOME = f"<{_ITS_MATERIALS}|{{kind}}>"
_BY = {
    "[by] using [only]": {},
    "by sending": {},
    "by banishing": {"to": "banished"},
    "by tributing": {"how": "tribute"},
    "by destroying": {"how": "destroy"},
    "by <shuffling|placing|returning>": {"needs_destination": True},
}


def _only(kind: str = "") -> Keys:
    return {"of": kind} if kind not in ("", "is:monster") else {}


for _pattern, _keys in _BY.items():
    USING.add(f"[,] {_pattern} {_SOME}", lambda keys=_keys, kind="": {**keys, **_only(kind)})
    USING.add(
        f"[,] {_pattern} {{number}} {{kind}}",
        lambda number, kind, keys=_keys: {
            **keys,
            **_only(kind),
            "at_least": number,
            "at_most": number,
        },
    )
    USING.add(
        f"[,] {_pattern} up to {{number}} {{kind}}",
        lambda number, kind, keys=_keys: {**keys, **_only(kind), "at_most": number},
    )
USING.add("[,] {where}", lambda where: where)
USING.add("[,] from your monsters on {places}", lambda places: {"from": places})
USING.add("[,] {whither}", lambda whither: whither)
USING.add(
    "[,] [by] using {number} or more {kind}",
    lambda number, kind: {**_only(kind), "at_least": number},
)
USING.means("as [fusion|synchro|xyz|link] <material|materials>", {})
USING.means("[,] including this card [from your <{gy}|hand|field>|you control]", {"with": (SELF,)})
USING.add("[,] including <a|an|1|at least 1> {kind}", lambda kind: {"including": (kind,)})
USING.add("[,] including {names}", lambda names: {"including": names[:1]})
USING.means("[,] [by] using this card [you control]", {"with": (SELF,), "from": ("field",)})
USING.means(", but you cannot use other monsters you control as material", {"at_most": 1})
_THE_LEVEL = (
    "the level of <the|that> ritual monster [you ritual summon]|its level|the monster's level"
)
USING.means(f"[,] whose total levels [exactly] equal <{_THE_LEVEL}>", {"exact_levels": True})
USING.means(f"[,] whose total levels equal or exceed <{_THE_LEVEL}>", {"may_exceed": True})
USING.means("[,] whose total levels equal {number} or more", {"may_exceed": True})
USING.means("[,] whose total levels equal exactly {number}", {"exact_levels": True})

USINGS.add("{using}", lambda using: (using,))
USINGS.add("{using} {usings}", lambda using, usings: (using, *usings))


def summon_step(summon: str, cards: Selection, usings: Sequence[Keys] = ()) -> Steps | None:
    lot = only_lot(cards)
    using = merged_all(usings)
    if lot is None or using is None or "to" in lot or using.get("from") == (OPPONENT,):
        return None
    if "over" in lot:
        return None  # the cards after "using" are materials, which `usings` reads
    if using.get("needs_destination") and "to" not in using:
        return None
    if summon == "ritual" and not {"exact_levels", "may_exceed"} & set(using):
        return None
    if summon in ("fusion", "ritual") and "from" not in using:
        return None
    step = {"summon": summon, **without(lot, "pick")}
    if is_label(lot):
        step["among"] = lot["pick"]
    elif lot["pick"] != 1 or "up_to" in lot:
        return None
    if summon in ("synchro", "xyz", "link") and using:
        using = {**using, "from": ("monster zone",)}
    if using:
        step["using"] = without(using, "needs_destination", "may_exceed")
    return (step,)


_AT_ONCE = "[immediately after this <effect|card> resolves ,]"
_ANY_MONSTER: Selection = (({"pick": 1},),)
for _summon in ("fusion", "ritual", "synchro", "xyz", "link", "normal"):
    ACTION.add(
        f"{_AT_ONCE} {_summon} summon [{{cards}}] [{{usings}}]",
        lambda summon=_summon, cards=_ANY_MONSTER, usings=(): summon_step(summon, cards, usings),
    )


@RITUAL_SPELL.phrase(
    "this card <can be|is> used to ritual summon <any|1|a> {kind} [{where}] . you must also "
    "{tributes}",
    "this card <can be|is> used to ritual summon {kind} [{where}] . you must also {tributes}",
)
def _ritual_spell(kind: str, tributes: Sequence[Keys], where: Keys | None = None) -> Steps | None:
    lot = merged({"pick": 1, "of": kind}, where or {})
    return summon_step("ritual", ((lot,),), tributes) if lot else None


_TRIBUTES: Rule[tuple[Keys, ...]] = GRAMMAR.rule("tributes")
_TRIBUTES.add("<tribute|offer> {kind} {usings}", lambda kind, usings: (_only(kind), *usings))
_TRIBUTES.add(
    "<tribute|offer> a monster {where} whose level is {number} or more",
    lambda where, number: (where, {"at_most": 1, "may_exceed": True}),
)


@STATS.phrase(
    "( {race} [/ {type}] / {attribute} / level {level:number} / atk {attack:number} "
    "/ def {defence:number} )"
)
def _stats(
    race: str, attribute: str, level: int, attack: int, defence: int, type: str = ""
) -> Keys:
    stats = {"race": race, "attribute": attribute, "level": level, "atk": attack, "def": defence}
    return {**stats, "type": (type,)} if type else stats


@ACTION.phrase(
    "special summon {number} {name} {stats} [to your field] [in <attack|defense> position]",
)
def _tokens(number: int, name: str, stats: Keys) -> Steps:
    token_name = name.strip('"').replace("Tokens", "Token")
    return ({"token": number, "gains": {"name": token_name, **stats}},)


@ACTION.phrase(
    "special summon this card [in defense position] as <a|an> {type} monster {stats} "
    "[in defense position] [.] [( this card is also still a trap [card] [.] )]"
)
def _trap_monster(type: str, stats: Keys) -> Steps:
    gains = {**stats, "type": (type, *stats.get("type", ()))}
    return ({"move": SELF, "to": "field", "gains": gains},)


@ACTION.phrase(
    "[during your main phase [this turn] ,] [you can] normal summon [/ set|or set] {cards} "
    "[during your main phase] [this turn] [, except {names}] [,] in addition to your normal "
    "summon [/ set] [this turn] [.] [( you can only gain this effect once per turn [.] )]"
)
def _extra_summon(cards: Selection, names: Sequence[str] = ()) -> Steps | None:
    lot = only_lot(cards)
    if lot is None or lot["pick"] != 1 or not set(lot) <= {"pick", "of"}:
        return None
    exceptions = [none_of(name) for name in names]
    return ({"extra_summon": True, "of": all_of(lot.get("of", ""), *exceptions)},)


ACTION.add(
    "[during your main phase ,] [you can] tribute summon 1 {kind} [in attack position] [,] "
    "in addition to your normal summon / set",
    lambda kind: ({"extra_summon": True, "of": all_of(kind, "level>=5")},),
)


ACTION.means(
    "[you can] conduct 2 normal summons / sets this turn , not just 1", ({"extra_summon": True},)
)
