"""What sets a trigger off: `this card is sent to the GY by a card effect`."""

from collections.abc import Sequence

from deckcli.effects.grammar import Rule
from deckcli.effects.vocabulary import SELF
from deckcli.effects.yugioh.card_phrases import only_lot
from deckcli.effects.yugioh.drafts import (
    OPPONENT,
    OWN_NAME,
    Keys,
    any_of,
    merged,
    merged_all,
    without,
)
from deckcli.effects.yugioh.rules import GRAMMAR, Selection

Triggers = tuple[Keys, ...]
"""Each is `when` with the keys of an event. There are none if only the opponent can set it off."""


HAPPENS: Rule[Triggers] = GRAMMAR.rule("happens")
HOW: Rule[Keys] = GRAMMAR.rule("how")
HOWS: Rule[tuple[Keys, ...]] = GRAMMAR.rule("hows")
DONE: Rule[Triggers] = GRAMMAR.rule("done")
DONES: Rule[Triggers] = GRAMMAR.rule("dones")
EVENT: Rule[Triggers] = GRAMMAR.rule("event")
EVENTS: Rule[Triggers] = GRAMMAR.rule("events")
SUMMONS: Rule[tuple[str, ...]] = GRAMMAR.rule("summons")

_BY_OPPONENT: Keys = {"never": True}
_MONSTER_CARD = 'state="monster card"'
_SUMMON_KINDS = ("normal", "tribute", "special", "fusion", "ritual", "synchro", "xyz", "link")

for _kind in _SUMMON_KINDS:
    SUMMONS.means(_kind, (f"{_kind} summoned",))
    SUMMONS.add(
        f"{_kind} [summoned] {{or}} {{summons}}",
        lambda summons, kind=_kind, **_: (f"{kind} summoned", *summons),
    )
SUMMONS.means("<flip|pendulum>", ())
SUMMONS.add("<flip|pendulum> [summoned] {or} {summons}", lambda summons, **_: summons)

HAPPENS.add(
    "{summons} summoned [successfully]", lambda summons: tuple({"when": each} for each in summons)
)
HAPPENS.means("summoned", ({"when": "normal summoned"}, {"when": "special summoned"}))
HAPPENS.means("flipped face - up", ())
HAPPENS.add(
    "sent [{where}] to <the|your> {gy}",
    lambda where=None, **_: ({"when": "sent to graveyard", **without(where or {}, "of")},),
)
HAPPENS.means("banished", ({"when": "banished"},))
HAPPENS.means("removed from play", ({"when": "banished"},))
HAPPENS.means("tributed", ({"when": "tributed"},))
HAPPENS.means("destroyed", ({"when": "destroyed"},))
HAPPENS.means("discarded", ({"when": "discarded"},))
HAPPENS.means("detached [from an xyz monster]", ({"when": "detached"},))
HAPPENS.means("set [on the field]", ({"when": "set"},))
HAPPENS.add(
    "added [{where}] to your hand", lambda where=None: ({"when": "added to hand", **(where or {})},)
)
HAPPENS.means("returned to the hand", ({"when": "added to hand", "from": ("field",)},))
HAPPENS.means(
    "<shuffled into|returned to> the deck [or extra deck]", ({"when": "returned to deck"},)
)
HAPPENS.means("targeted by a card effect", ({"when": "targeted"},))
HAPPENS.means("used", ({"when": "used as material"},))

HOW.means("[,] except by drawing it [for your normal draw]", {})
HOW.means("[,] except <when destroyed by battle|by battle>", {})
HOW.means("this way", {"by_card": f"name={OWN_NAME}"})
HOW.means("by its own effect", {"by": ("effect",), "by_card": f"name={OWN_NAME}"})
HOW.means("[,] except by its own effect", {"by_card": f"-name={OWN_NAME}"})
HOW.means("while it has [xyz] material", {"was": 'state="has materials"'})
HOW.means("while face - up", {"was": "state=face-up"})
HOW.means("and added to your extra deck face - up", {"to": ("extra deck",)})
HOW.add("by your {kind} effect", lambda kind: {"by": ("effect",), "by_card": kind})
HOW.add(
    "as material for <a|an> {kind} [{details}]",
    lambda kind, details=(): _as_material_for(merged_all([{"of": kind}, *details])),
)
HOW.means("face - up", {})
HOW.means("to your <field|side of the field>", {})
HOW.means("to your opponent's <field|side of the field>", _BY_OPPONENT)
HOW.means("[and sent] to <the|your> {gy}", {"to": ("graveyard",)})
HOW.means("[,] and <sent to the {gy} or banished>", {"to": ("graveyard", "banished")})
HOW.means("in the extra monster zone", {"to": ("extra monster zone",)})
HOW.means("to <a|the|your> <zone|zone(s)> this card points to", {"to": ("linked zone",)})
HOW.add(
    "<from|on> {places}",
    lambda places: {"from": places} if OPPONENT not in places else _BY_OPPONENT,
)
HOW.means("[,] by [battle or] [by] [a] card effect [or [by] battle]", {"by": ("effect",)})
HOW.means("by an effect", {"by": ("effect",)})
HOW.means("by battle", _BY_OPPONENT)
HOW.means(
    "[by battle , or] <by|because of> [battle or] <an|your> "
    "<opponent's [card|monster|attack] [effect]|opponent>",
    _BY_OPPONENT,
)
HOW.add(
    "by card effect , except [by] {name} , or by battle",
    lambda name: {"by": ("effect",), "by_card": f"-name={name}"},
)
HOW.add("by the effect of [a|an] {kind}", lambda kind: {"by": ("effect",), "by_card": kind})
HOW.add(
    "by <a|an|your> {adjectives} <card's|card> effect",
    lambda adjectives: {"by": ("effect",), "by_card": adjectives},
)
HOW.add(
    "by <a|an|your> {adjectives} <monster's|monster> effect",
    lambda adjectives: {"by": ("effect",), "by_card": f"{_MONSTER_CARD} {adjectives}"},
)
HOW.means("by a monster effect", {"by": ("effect",), "by_card": 'state="monster card"'})
HOW.means("by a spell card or effect", {"by": ("effect",), "by_card": "is:spell"})
HOW.means("to activate <a card or effect|that monster's effect>", {"by": ("cost",)})
HOW.means(
    "to activate a <monster|monster's> effect", {"by": ("cost",), "by_card": 'state="monster card"'}
)
HOW.add(
    "to activate <a|an|your> {adjectives} card or effect",
    lambda adjectives: {"by": ("cost",), "by_card": adjectives},
)
HOW.add(
    "to activate <a|an|your> {adjectives} monster's effect",
    lambda adjectives: {"by": ("cost",), "by_card": f"{_MONSTER_CARD} {adjectives}"},
)
HOW.means("for a tribute summon", {"by": ("tribute summon",)})
HOW.add("using {kinds} [as [a] material]", lambda kinds: {"using": kinds})
for _kind in ("fusion", "ritual", "synchro", "xyz", "link"):
    HOW.means(
        f"<as [a|an] {_kind} material [for <a|an> {_kind} summon]|[as material] for "
        f"<a|an> {_kind} summon>",
        {"by": (_kind,)},
    )
    HOW.add(
        f"as [{_kind}] material for the {_kind} summon of <a|an> {{kind}}",
        lambda kind, cause=_kind: {"by": (cause,), "by_card": kind},
    )
HOWS.add("{how}", lambda how: (how,))
HOWS.add("{how} {hows}", lambda how, hows: (how, *hows))


def _as_material_for(monster: Keys | None) -> Keys | None:
    if monster is None or set(monster) != {"of"}:
        return None
    return {"by": ("fusion", "ritual", "synchro", "xyz", "link"), "by_card": monster["of"]}


def narrowed_by(triggers: Triggers, *drafts: Keys) -> Triggers | None:
    narrowed = []
    for trigger in triggers:
        own_drafts = list(drafts)
        if trigger["when"] == "normal summoned" and len(triggers) > 1:
            # In "Normal Summoned, or Special Summoned by ...", the rest is said of the second.
            own_drafts = [draft for draft in drafts if not {"by", "from"} & set(draft)]
        keys = merged_all([trigger, *own_drafts])
        if keys is None:
            return None
        if "never" not in keys and keys.get("from") != (OPPONENT,):
            narrowed.append(keys)
    return tuple(narrowed)


DONE.add(
    "<is|are> [successfully] {happens} [{hows}]",
    lambda happens, hows=(): narrowed_by(happens, *hows),
)
DONE.add(
    "<is|are> {first:happens} [,] or {happens} [,] {hows}",
    lambda first, happens, hows: narrowed_by(first + happens, *hows),
)
DONE.add(
    "<is|are> {first:happens} [{hows}] [,] or {happens}",
    lambda first, happens, hows=(): _joined(narrowed_by(first, *hows), happens),
)
DONE.add(
    "<leaves|leave> {places} [{hows}]",
    lambda places, hows=(): narrowed_by(({"when": "moved", "from": places},), *hows),
)
DONE.means("<declares an attack|attacks|battles|is attacked> [an opponent's monster|a monster]", ())
DONES.add("{done}", lambda done: done)
DONES.add("{done} [,] or {dones}", lambda done, dones: done + dones)


def _joined(first: Triggers | None, second: Triggers) -> Triggers | None:
    return None if first is None else first + second


def _about(lot: Keys | None, triggers: Triggers) -> Triggers | None:
    """The triggers, as they happen to the cards of a lot."""
    if lot is None or not set(lot) <= {"pick", "of", "from", "except", "up_to"}:
        return None
    if lot.get("from") == (OPPONENT,):
        return ()
    keys: dict[str, object] = {}
    if lot["pick"] == SELF:
        keys.update({"was": lot["of"]} if lot.get("of") else {})
    elif lot["pick"] == 1:
        keys["of"] = lot.get("of", "")
        keys.update({"other": True} if "except" in lot else {})
    else:
        return None
    narrowed = []
    for trigger in triggers:
        # What is Summoned is on the field afterwards. All else is said of where it was.
        is_arrival = trigger["when"].endswith("summoned")
        place = {"from": lot["from"]} if "from" in lot and not is_arrival else {}
        narrowed.append({**keys, **place, **trigger})
    return tuple(narrowed)


EVENT.add("{cards} {dones}", lambda cards, dones: _about(only_lot(cards), dones))
EVENT.add(
    "{cards} {dones} , except {names}",
    lambda cards, dones, names: (
        _about(merged(only_lot(cards) or {}, {"of": f"-{names[0]}"}), dones)
        if len(names) == 1 and only_lot(cards)
        else None
    ),
)
EVENT.add(
    "your {kind} [{details}] {dones}",
    lambda kind, dones, details=(): _about(merged_all([{"pick": 1, "of": kind}, *details]), dones),
)
EVENT.add(
    "your {monsters} that was originally {attribute} {dones}",
    lambda attribute, dones, **_: _about(
        {"pick": 1, "of": f"is:monster attribute={attribute}"}, dones
    ),
)
EVENT.add("summoned {hows}", lambda hows: narrowed_by(({"when": "special summoned"},), *hows))
EVENT.add(
    "you {summons} summon", lambda summons: tuple({"when": each, "of": ""} for each in summons)
)
EVENT.add(
    "you activate the effect of {names}",
    lambda names: ({"when": "effect activated", "of": any_of(names)},),
)
EVENT.means(
    "this card becomes equipped with <an equip card|an equip spell>", ({"when": "equipped"},)
)
EVENT.add(
    "this card becomes equipped with <a|an> {adjectives} monster card",
    lambda adjectives: ({"when": "equipped", "by_card": f'state="monster card" {adjectives}'},),
)


@EVENT.phrase("you {summons} summon {cards} [{hows}]")
def _you_summon(
    summons: Sequence[str], cards: Selection, hows: Sequence[Keys] = ()
) -> Triggers | None:
    triggers = narrowed_by(tuple({"when": each} for each in summons), *hows)
    return None if triggers is None else _about(only_lot(cards), triggers)


EVENT.add(
    "you activate <a|an> {kind}",
    lambda kind: ({"when": "card activated", "of": kind},) if "is:monster" not in kind else None,
)
EVENT.add(
    "<you activate <a|an> {kind} or effect|<a|an> {kind} or effect is activated>",
    lambda kind: ({"when": "effect activated", "of": kind},) if kind else None,
)
EVENT.add(
    "you reveal a card(s) in your hand to activate <a|an> {adjectives} card or effect",
    lambda adjectives: ({"when": "revealed", "of": "", "by": ("cost",), "by_card": adjectives},),
)
EVENT.means(
    "<an equip card becomes equipped|either player equips an equip card(s)> to this card",
    ({"when": "equipped"},),
)
EVENT.means("your opponent <activates|normal|special|summons|adds|draws|would> {clause}", ())
EVENT.means("at the <start|end> of the damage step [, if {clause}]", ())
EVENT.means(
    "<an attack is declared|an opponent's monster declares an attack> [involving this card]", ()
)

EVENTS.add("{event}", lambda event: event)
EVENTS.add("{event} [,] or [if|when] {events}", lambda event, events: event + events)
