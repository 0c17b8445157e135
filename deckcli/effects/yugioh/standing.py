"""Sentences that start no Chain: facts, summoning conditions, procedures and continuous effects.

Each means some tables of effects. With none, it is understood and changes nothing.
"""

from collections.abc import Sequence

from deckcli.effects.grammar import Rule
from deckcli.effects.vocabulary import SELF
from deckcli.effects.yugioh.card_phrases import only_lot
from deckcli.effects.yugioh.changes import is_only_about_battle, keywords
from deckcli.effects.yugioh.conditions import there_are
from deckcli.effects.yugioh.drafts import NEVER, Conditions, Keys, Steps, merged_all, without
from deckcli.effects.yugioh.moves import Verb
from deckcli.effects.yugioh.rules import GRAMMAR, Selection
from deckcli.effects.yugioh.timings import Opening

Tables = tuple[Keys, ...]

STANDING: Rule[Tables] = GRAMMAR.rule("standing")
WAY: Rule[Keys] = GRAMMAR.rule("way")
"""How a card Special Summons itself, as the keys of a `procedure`."""
WAYS: Rule[tuple[Keys, ...]] = GRAMMAR.rule("ways")
THIS_WAY: Rule[Steps] = GRAMMAR.rule("this_way")

_THIS_CARD = "[this card]"
_MONSTER_ZONES = ("main monster zone", "linked zone")
_ROOM_BESIDE: Keys = {"in": ("main monster zone",), "at_least": 0, "at_most": 2}
"""With so few monsters, the player can have left a zone free beside any of them."""


def _fact(*words: str, **keys: object) -> Tables:
    return ({"when": "always", **(keywords(*words) if words else {}), **keys},)


def _renamed(name: str, places: Sequence[str]) -> Tables:
    renaming = {"grant": SELF, "gains": {"name": name.strip('"')}}
    return ({"when": "always", "in": places, "do": (renaming,)},)


def _plain(names: Sequence[str]) -> tuple[str, ...]:
    return tuple(name.partition("=")[2].strip('"') for name in names)


_ARCHETYPES: Rule[tuple[str, ...]] = GRAMMAR.rule("every_archetype")
_ARCHETYPES.add("{archetypes} [card|monster]", lambda archetypes: _plain(archetypes))
_ARCHETYPES.add(
    "{archetypes} [card] [,] and [a|an] {rest:every_archetype}",
    lambda archetypes, rest: _plain(archetypes) + rest,
)
STANDING.add(
    "this card is [also] always treated as <a|an> {every_archetype}",
    lambda every_archetype: _fact(also_named=every_archetype),
)
STANDING.add(
    "this card is not treated as <a|an> {every_archetype}",
    lambda every_archetype: _fact(not_named=every_archetype),
)
# The catalogue has this as `counts_as`.
STANDING.means("this card's name is always treated as {name}", ())
STANDING.add(
    "this card is always treated as {name}",
    lambda name: _renamed(name, ("hand", "deck", "field", "graveyard", "banished")),
)
STANDING.means("this card's original <rank|level> is always treated as {number}", ())
STANDING.add(
    "this card's name <becomes|is treated as> {name} while [it is] [face - up] {where}",
    lambda name, where: _renamed(name, where["from"]),
)

_NO_NORMAL = "cannot be normal summoned"
_OWN_WAY = "only summoned its own way"
_FIRST = "first summoned its own way"
_NO_OTHER_WAYS = "[[,] and cannot be special summoned by other ways]"
_AS_LISTED = "[with the above [fusion] <materials|material monsters>]"
_KIND = "<fusion|ritual|synchro|xyz|link>"
STANDING.means(f"{_THIS_CARD} cannot be normal summoned </|or> set", _fact(_NO_NORMAL))
STANDING.means(f"{_THIS_CARD} cannot be special summoned", _fact("cannot be special summoned"))
STANDING.means(
    f"{_THIS_CARD} must be {_KIND} summoned {_AS_LISTED} {_NO_OTHER_WAYS}", _fact(_OWN_WAY)
)
STANDING.means(f"{_THIS_CARD} must first be {_KIND} summoned {_AS_LISTED}", _fact(_FIRST))
STANDING.means(
    f"{_THIS_CARD} <cannot be special summoned [,] except by|can only be special summoned by> {_KIND} summon",
    _fact(_OWN_WAY),
)
STANDING.means(
    f"must be either {_KIND} summoned , or pendulum summoned {{clause}}", _fact(_OWN_WAY)
)
STANDING.means(
    f"you can only <special|{_KIND}> summon {{name}} once per turn",
    _fact("special summoned once per turn"),
)
STANDING.means(
    "<you can only control|there can only be> 1 [face - up] {name} [on the field|in your monster zone]",
    _fact("only one on the field"),
)
STANDING.means(
    "requires 3 tributes to normal summon [/ set] [( cannot be normal set )]",
    _fact("needs three tributes"),
)
STANDING.means("you can ritual summon this card with {anything}", ())
STANDING.means("this card can only be ritual summoned with {anything}", _fact(_FIRST))
STANDING.means("this card can be used to ritual summon {plain}", ())
STANDING.means("you do not use {name}", ())
STANDING.means("neither player can activate {plain} in response to {plain}", ())
STANDING.means("if it does , apply its def for damage calculation", ())
STANDING.means("you cannot pendulum summon {anything}", ())
STANDING.add(
    "[this card] cannot be special summoned [from the extra deck] unless {anything}",
    lambda anything: (*_fact("cannot be special summoned"), {"unread": True}),
)
STANDING.add("equip only to [a|an] {kinds} [you control]", lambda kinds: ({"equips_to": kinds},))
STANDING.add(
    "you can activate this card the turn it was set [,] by {actions}",
    lambda actions: ({"early_cost": actions},),
)
STANDING.add(
    f"for this card's {_KIND} summon , you can only use monsters {{where}} as material",
    lambda where: ({"materials_from": where["from"]},),
)
STANDING.means(
    "must first be fusion summoned using only fusion materials from your hand and field , with at "
    "least 1 monster from each",
    (
        *_fact(_FIRST),
        {"materials_from": ("hand", "field")},
        {"materials": {"one_from_each": ("hand", "field")}},
    ),
)


@STANDING.phrase(
    f"for this card's {_KIND} summon , you can treat [{{number}}] {{kind}} you control as [a] "
    "[level {level:number}] <{monsters}|{noun}> [for material]"
)
def _stand_in(
    kind: str, number: int | None = None, level: int | None = None, noun: str = "", **_: object
) -> Tables | None:
    if noun not in ("", "is:monster is:tuner"):
        return None
    stand_in = {"of": kind, "at_most": number, "level": level, "tuner": bool(noun)}
    return ({"materials": {"stand_in": stand_in}},)


STANDING.means("this <effect|card's activation|activation> [and effect] cannot be negated", ())
STANDING.means("this is a quick effect if {anything}", ())
STANDING.means("you can only gain <this|the previous> effect once per turn", ())
STANDING.means("transfer <its|their> materials to <this card|the summoned monster>", ())
STANDING.means("this card is also still a trap [card]", ())
STANDING.means(
    "if this card [you control] would be used as synchro material , you can treat it as a non - tuner",
    _fact("may be a non-tuner"),
)
STANDING.add(
    "if you ritual summon exactly 1 {kinds} with a card effect that requires use of monsters , "
    "this card can be used as the entire <tribute|requirement>",
    lambda kinds: _fact("whole ritual tribute", material_only_for=f"(-is:ritual or {kinds})"),
)

WAY.add("( from {places} )", lambda places: {"in": places})
WAY.add("from {places}", lambda places: {"in": places})
WAY.means("[,] in [face - up] <attack|defense> position", {})
WAY.add("[,] <while|if> {condition}", lambda condition: {"if": condition})
WAY.add("[,] by having {cards}", lambda cards: _only_if(there_are(cards)))
WAY.means("( in which case you do not use {name} )", {})
WAY.add(
    "to your main monster zone , adjacent to a {kind} you control or in its column",
    lambda kind: {"if": ({"of": kind, "in": ("monster zone",)}, _ROOM_BESIDE)},
)
WAY.add(
    "{whither}",
    lambda whither: (
        {"do": ({"move": SELF, **whither},)} if whither["to"] in _MONSTER_ZONES else None
    ),
)
WAY.add("[,] by {actions}", lambda actions: {"cost": actions})


def _only_if(conditions: Conditions | None) -> Keys | None:
    return None if conditions is None else {"if": conditions}


@WAY.phrase("[,] by {verb} the <above <cards|monsters>|correct fusion material {kind}> {usings}")
def _contact(verb: Verb, usings: Sequence[Keys], kind: str = "") -> Keys | None:
    using = merged_all([verb.keys, *usings])
    if using is None or "from" not in using or not {"to", "how"} & set(using):
        return None
    return {"do": ({"summon": "contact", "using": using},)}


WAYS.add("{way}", lambda way: (way,))
WAYS.add("{way} {ways}", lambda way, ways: (way, *ways))


def _procedure(ways: Sequence[Keys] = (), condition: Conditions = ()) -> Tables | None:
    keys = merged_all([{"if": condition} if condition else {}, *ways])
    if keys is None:
        return None
    if NEVER[0] in keys.get("if", ()):
        return ()
    return ({"when": "procedure", "do": ({"move": SELF, "to": "field"},), **keys},)


def _with_rider(tables: Tables | None, steps: Steps) -> Tables | None:
    return tables and tuple({**table, "do": table["do"] + steps} for table in tables)


def _required(keyword: str, ways: Sequence[Keys]) -> Tables | None:
    procedure = _procedure(ways)
    return None if procedure is None else _fact(keyword) + procedure


STANDING.add("[<if|while> {condition} ,] you can special summon this card [{ways}]", _procedure)
STANDING.add(
    "[<if|while> {condition} ,] you can special summon this card {ways} , <but|also> {actions}",
    lambda ways, actions, condition=(): _with_rider(_procedure(ways, condition), actions),
)
STANDING.add(
    f"{_THIS_CARD} <must be special summoned|can only be special summoned|cannot be special "
    f"summoned [,] except> {{ways}} {_NO_OTHER_WAYS}",
    lambda ways: _required(_OWN_WAY, ways),
)
STANDING.add("must first be special summoned {ways}", lambda ways: _required(_FIRST, ways))
STANDING.add(
    f"must [first] be either {_KIND} summoned , or special summoned {{ways}}",
    lambda ways: _fact(_OWN_WAY, "may be fusion summoned") + (_procedure(ways) or ()),
)
_MUST_BE = f"{_THIS_CARD} <must [first] be|can only be> special summoned <by|with>"
STANDING.means(f"{_MUST_BE} [a] card effect {_NO_OTHER_WAYS}", _fact(_NO_NORMAL))
STANDING.means(f"{_MUST_BE} its own effect {_NO_OTHER_WAYS}", _fact(_NO_NORMAL, _OWN_WAY))
STANDING.add(
    f"must [first] be either {_KIND} summoned , or special summoned {{anything}}",
    lambda anything: (*_fact(_OWN_WAY), {"unread": True}),
)
# A way that is not understood is not played, and the monster is then Summoned in no way.
STANDING.add(
    f"{_THIS_CARD} <must [first] be|can only be> [either] <special|{_KIND}> summoned {{anything}}",
    lambda anything: (*_fact("cannot be special summoned"), {"unread": True}),
)


@STANDING.phrase(
    "[{opening} ,] you can also xyz summon <this card|{name}> by [{action} <and|, then>] using "
    "{cards} [as [the] [xyz] material] [( transfer {plain} )]"
)
def _xyz_summon_over(
    cards: Selection, opening: Opening | None = None, action: Steps = (), **_: object
) -> Tables | None:
    opening = opening or Opening()
    if opening.is_never:
        return ()
    lot = only_lot(cards)
    if opening.triggers is not None or opening.phase:
        return None
    if lot is None or lot["pick"] != 1 or lot.get("from") != ("field",):
        return None
    base = {"choose": 1, **without(lot, "pick"), "label": "base"}
    summon = {"move": SELF, "to": "field", "over": "base", "counts_as": "xyz"}
    table = {"when": "procedure", "if": opening.conditions, "limit": "once per turn"}
    return ({**table, "cost": (*action, base), "do": (summon,)},)


THIS_WAY.add("if [special] summoned this way , {actions}", lambda actions: actions)
THIS_WAY.means(
    "if summoned this way , the following effect cannot be activated this turn",
    ({"grant": SELF, "gains": keywords("cannot activate effects")},),
)
THIS_WAY.add("if you do , {actions}", lambda actions: actions)


@STANDING.phrase("[{opening} ,] {actions}")
def _continuous(actions: Steps, opening: Opening | None = None) -> Tables | None:
    opening = opening or Opening()
    steps = [step for step in map(_unwrapped, actions) if "aside" not in step]
    if opening.is_never or not steps:
        return ()
    if opening.triggers is not None or opening.phase or opening.copy_uses:
        return None
    if not all(_is_continuous(step) for step in steps):
        return None
    if opening == Opening() and all(map(_limits_own_use_as_material, steps)):
        return tuple({"when": "always", **step["gains"]} for step in steps)
    table: dict[str, object] = {"when": "always", "do": tuple(steps)}
    if opening.places:
        table["in"] = opening.places
    if opening.conditions:
        table["if"] = opening.conditions
    return (table,)


@STANDING.phrase("{opening} , {anything}")
def _out_of_reach(opening: Opening, anything: Sequence[str]) -> Tables | None:
    return () if opening.is_never else None


STANDING.add("{battle}", lambda battle: () if is_only_about_battle(battle) else None)
STANDING.add(
    "{all_hedged}",
    lambda all_hedged: ({"when": "always", "do": all_hedged},) if all_hedged else (),
)


def _limits_own_use_as_material(step: Keys) -> bool:
    """Such a limit is no effect, so it holds in every place and cannot be negated."""
    if step.get("grant") != SELF or set(step) != {"grant", "gains"}:
        return False
    gains = step["gains"]
    if set(gains) == {"keywords"}:
        return all(word.endswith(" material") for word in gains["keywords"])
    return set(gains) == {"material_only_for"}


def _unwrapped(step: Keys) -> Keys:
    """A permission is continuous, though it says "you can"."""
    return without(step, "optional")


def _is_continuous(step: Keys) -> bool:
    if "lock" in step:
        return "lasts" not in step["lock"]
    if "grant" in step:
        return isinstance(step["grant"], str) and not step["grant"].startswith("@")
    return "extra_summon" in step
