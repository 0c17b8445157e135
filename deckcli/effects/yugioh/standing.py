"""Sentences that start no Chain: facts, summoning conditions, procedures and continuous effects.

Each means some tables of effects. With none, it is understood and changes nothing.
"""

from collections.abc import Sequence

from deckcli.effects.grammar import Rule
from deckcli.effects.vocabulary import SELF
from deckcli.effects.yugioh.card_phrases import only_lot
from deckcli.effects.yugioh.changes import keywords
from deckcli.effects.yugioh.drafts import NEVER, Conditions, Keys, Steps, merged_all, without
from deckcli.effects.yugioh.rules import GRAMMAR, Selection
from deckcli.effects.yugioh.timings import Opening

Tables = tuple[Keys, ...]

STANDING: Rule[Tables] = GRAMMAR.rule("standing")
WAY: Rule[Keys] = GRAMMAR.rule("way")
"""How a card Special Summons itself, as the keys of a `procedure`."""
WAYS: Rule[tuple[Keys, ...]] = GRAMMAR.rule("ways")
THIS_WAY: Rule[Steps] = GRAMMAR.rule("this_way")

_THIS_CARD = "[this card]"


def _fact(*words: str, **keys: object) -> Tables:
    return ({"when": "always", **(keywords(*words) if words else {}), **keys},)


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
    "this card's name <becomes|is treated as> {name} while [it is] [face - up] {where}",
    lambda name, where: (
        {
            "when": "always",
            "in": where["from"],
            "do": ({"grant": SELF, "gains": {"name": name.strip('"')}},),
        },
    ),
)

_NO_NORMAL = "cannot be normal summoned"
_OWN_WAY = "only summoned its own way"
_FIRST = "first summoned its own way"
_NO_OTHER_WAYS = "[, and cannot be special summoned by other ways]"
_KIND = "<fusion|ritual|synchro|xyz|link>"
STANDING.means(f"{_THIS_CARD} cannot be normal summoned </|or> set", _fact(_NO_NORMAL))
STANDING.means(f"{_THIS_CARD} cannot be special summoned", _fact("cannot be special summoned"))
STANDING.means(f"{_THIS_CARD} must be {_KIND} summoned {_NO_OTHER_WAYS}", _fact(_OWN_WAY))
STANDING.means(f"{_THIS_CARD} must first be {_KIND} summoned", _fact(_FIRST))
STANDING.means(
    f"{_THIS_CARD} <cannot be special summoned [,] except by|can only be special summoned by> {_KIND} summon",
    _fact(_OWN_WAY),
)
STANDING.means(
    f"must be either {_KIND} summoned , or pendulum summoned {{clause}}", _fact(_OWN_WAY)
)
STANDING.means(
    "you can only special summon {name} once per turn", _fact("special summoned once per turn")
)
STANDING.means(
    "<you can only control|there can only be> 1 [face - up] {name} [on the field]",
    _fact("only one on the field"),
)
STANDING.means(
    "requires 3 tributes to normal summon [/ set] [( cannot be normal set )]",
    _fact("needs three tributes"),
)
STANDING.means("you can ritual summon this card with {anything}", ())
STANDING.means("this card can only be ritual summoned with {anything}", _fact(_FIRST))
STANDING.means("you do not use {name}", ())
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
WAY.add("[,] by {actions}", lambda actions: {"cost": actions})


@WAY.phrase("[,] by {verb} the above <cards|monsters> {usings}")
def _contact(verb: object, usings: Sequence[Keys]) -> Keys | None:
    using = merged_all([getattr(verb, "keys", {}), *usings])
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


def _required(keyword: str, ways: Sequence[Keys]) -> Tables | None:
    procedure = _procedure(ways)
    return None if procedure is None else _fact(keyword) + procedure


STANDING.add("[<if|while> {condition} ,] you can special summon this card [{ways}]", _procedure)
STANDING.add(
    f"{_THIS_CARD} <must be special summoned|can only be special summoned|cannot be special "
    f"summoned [,] except> {{ways}} {_NO_OTHER_WAYS}",
    lambda ways: _required(_OWN_WAY, ways),
)
STANDING.add("must first be special summoned {ways}", lambda ways: _required(_FIRST, ways))
STANDING.add(
    f"must [first] be either {_KIND} summoned , or special summoned {{ways}}",
    lambda ways: _fact(_OWN_WAY),
)
STANDING.means(
    f"{_THIS_CARD} <must [first] be|can only be> special summoned <by|with> <a card effect|its own effect>",
    _fact(_NO_NORMAL, _OWN_WAY),
)
# A way that is not understood is not played, and the monster is then Summoned in no way.
STANDING.add(
    f"{_THIS_CARD} <must [first] be|can only be> [either] <special|{_KIND}> summoned {{anything}}",
    lambda anything: (*_fact("cannot be special summoned"), {"unread": True}),
)


@STANDING.phrase(
    "[once per turn ,] you can also xyz summon <this card|{name}> by using {cards} [as [the] "
    "[xyz] material]"
)
def _xyz_summon_over(cards: Selection, name: str = "") -> Tables | None:
    lot = only_lot(cards)
    if lot is None or lot["pick"] != 1 or lot.get("from") != ("field",):
        return None
    base = {"choose": 1, **without(lot, "pick"), "label": "base"}
    summon = {"move": SELF, "to": "field", "over": "base", "counts_as": "xyz"}
    return ({"when": "procedure", "cost": (base,), "do": (summon,), "limit": "once per turn"},)


THIS_WAY.add("if [special] summoned this way , {actions}", lambda actions: actions)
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
    table: dict[str, object] = {"when": "always", "do": tuple(steps)}
    if opening.places:
        table["in"] = opening.places
    if opening.conditions:
        table["if"] = opening.conditions
    return (table,)


def _unwrapped(step: Keys) -> Keys:
    """A permission is continuous, though it says "you can"."""
    return without(step, "optional")


def _is_continuous(step: Keys) -> bool:
    if "lock" in step:
        return "lasts" not in step["lock"]
    if "grant" in step:
        return isinstance(step["grant"], str) and not step["grant"].startswith("@")
    return "extra_summon" in step
