"""Costs and actions that pick cards and move them."""

from collections.abc import Sequence
from typing import NamedTuple

from deckcli.effects.grammar import Rule
from deckcli.effects.vocabulary import ALL, SELF
from deckcli.effects.yugioh.card_phrases import is_label, only_lot
from deckcli.effects.yugioh.descriptions import FACE_UP
from deckcli.effects.yugioh.drafts import (
    IMPOSSIBLE,
    IT,
    OPPONENT,
    REMOVAL,
    THAT,
    UNREAD,
    Keys,
    Steps,
    any_of,
    aside,
    either,
    merged_all,
    without,
)
from deckcli.effects.yugioh.rules import ACTION, DETAIL, GRAMMAR, Selection

_TO_THE_DECK = ("deck", "extra deck", "top of deck", "bottom of deck")
_TO_THE_FIELD = ("field", "main monster zone", "extra monster zone", "linked zone")
_PLAYED_IN_PART: Keys = {**UNREAD, "words": ("apply", "to", "more")}
"""Follows steps that do less than the text allows, so that the card is named as skipped."""


class Verb(NamedTuple):
    keys: Keys
    destinations: Sequence[str] = ()
    """Those that the text may name. Unless `keys` has `to` or `how`, it must name one."""
    default_place: str = ""
    name: str = "move"


VERB: Rule[Verb] = GRAMMAR.rule("verb")
VERBS: Rule[tuple[Verb, ...]] = GRAMMAR.rule("verbs")

_TARGET = Verb({"label": "target"}, name="choose")
_PLACE = Verb({}, [*_TO_THE_DECK, "spell zone", "field zone", "pendulum zone"])
for _words, _verb in {
    "add|adding": Verb({}, ["hand", "extra deck"]),
    "send|sending": Verb({}, ["graveyard"]),
    "return|returning": Verb({}, ["hand", "graveyard", *_TO_THE_DECK]),
    "shuffle|shuffling": Verb({}, _TO_THE_DECK),
    "place|placing|put": _PLACE,
    "banish|banishing|remove from play|removing from play": Verb({"to": "banished"}),
    "destroy|destroying": Verb({"how": "destroy"}),
    "tribute|tributing": Verb({"how": "tribute"}, default_place="monster zone"),
    "discard|discarding": Verb({"how": "discard"}, ["graveyard"], default_place="hand"),
    "special summon": Verb({"to": "field"}, _TO_THE_FIELD),
    "set": Verb({"to": "set"}, ["field", "spell zone"]),
    "target|targeting": _TARGET,
    "choose|take|select": Verb({}, name="choose"),
    "reveal|revealing|show": Verb({}, name="reveal"),
}.items():
    VERB.means(f"<{_words}>", _verb)


def _aimed(verb: Verb, whither: Keys) -> Verb | None:
    if whither["to"] not in verb.destinations:
        return None
    return verb._replace(
        keys={**whither, **verb.keys} if "to" in verb.keys else {**verb.keys, **whither}
    )


VERBS.add("{verb}", lambda verb: (verb,))
VERBS.add("{verb} {whither}", lambda verb, whither: _listed(_aimed(verb, whither)))
VERBS.add(
    "[either] {verb} [{whither}] [,] or {verbs}",
    lambda verb, verbs, whither=None: _listed(_aimed(verb, whither) if whither else verb, *verbs),
)


def _listed(first: Verb | None, *rest: Verb) -> tuple[Verb, ...] | None:
    return (first, *rest) if first else None


def steps_for(verb: Verb, cards: Selection) -> Steps | None:
    branches = []
    for choice in cards:
        steps = [_step_for(verb, lot) for lot in choice]
        if None in steps:
            return None
        branches.append(_kept_apart([step for step in steps if step]))
    return either(branches)


def _kept_apart(steps: list[Keys]) -> Steps:
    """Cards that are only chosen stay where they are, and must not be chosen twice."""
    if len(steps) == 1:
        return tuple(steps)
    steps = [{**step, "together": True} if index else step for index, step in enumerate(steps)]
    return tuple(steps)


def _step_for(verb: Verb, lot: Keys) -> Keys | None:
    if ("at_most" in lot and lot["at_most"] != lot["pick"]) or lot["pick"] == 0:
        return None
    if "to" in lot and lot["to"] not in verb.destinations:
        return None
    if lot.get("from") == (OPPONENT,):
        return aside(REMOVAL)[0] if lot["pick"] == ALL else IMPOSSIBLE

    step = {verb.name: lot["pick"], **verb.keys, **without(lot, "pick", "at_most")}
    if verb.keys.get("to") == "set":
        step["to"] = "set"
    if verb.name == "move" and not {"to", "how"} & set(step):
        return None
    if "from" not in step and "among" not in step:
        if verb.default_place == "hand" or (verb.default_place and not is_label(lot)):
            step["from"] = (verb.default_place,)
        elif not is_label(lot):
            return None
    places = step.get("from", ())
    if "extra deck" in places and "field" not in places and "of" in step:
        step["of"] = step["of"].replace(FACE_UP, "state=face-up")  # as none there is Set
    if step.get("how") == "tribute" and step.get("from") == ("field",):
        step["from"] = ("monster zone",)
    return step


@ACTION.phrase("{verbs} [,] {cards}")
def _move(verbs: Sequence[Verb], cards: Selection) -> Steps | None:
    branches = [steps_for(verb, cards) for verb in verbs]
    return None if None in branches else either(branch for branch in branches if branch)


@ACTION.phrase("{verbs} {details} [,] {cards} [,]")
def _move_with_places_first(
    verbs: Sequence[Verb], details: Sequence[Keys], cards: Selection
) -> Steps | None:
    """`add from your Deck to your hand, 1 ...`."""
    if not all(set(detail) <= {"from", "to"} for detail in details):
        return None
    return _move_each(verbs, cards, details)


@ACTION.phrase("{verb} {cards} , or {other:verb} {others:cards} , {where}")
def _move_one_or_the_other(
    verb: Verb, cards: Selection, other: Verb, others: Selection, where: Keys
) -> Steps | None:
    """`Special Summon 1 A, or Set 1 B, from your hand`."""
    first = _move_each([verb], cards, [where])
    second = _move_each([other], others, [where])
    return either([first, second]) if first and second else None


def _move_each(verbs: Sequence[Verb], cards: Selection, details: Sequence[Keys]) -> Steps | None:
    """The details are said of every lot."""
    placed = [[merged_all([lot, *details]) for lot in choice] for choice in cards]
    if any(None in choice for choice in placed):
        return None
    return _move(verbs, tuple(tuple(lot for lot in choice if lot) for choice in placed))


@ACTION.phrase("place {cards} [,] {whither} [{details}]")
def _place(cards: Selection, whither: Keys, details: Sequence[Keys] = ()) -> Steps | None:
    """After this verb, `in your Pendulum Zone` says where the cards go, not where they are."""
    more = [without(detail, "is_shared") for detail in details]
    return _move_each([_PLACE], cards, [whither, *more])


@ACTION.phrase(
    "{verb} {cards} whose total levels are less than or equal to "
    "<that|the destroyed|the tributed|the banished> monster's [original] level"
)
def _within_levels(verb: Verb, cards: Selection) -> Steps | None:
    """It is played for one card, and the rest is named as unread."""
    lot = only_lot(cards)
    if lot is None or lot["pick"] != 1:
        return None
    at_most = {"relation": ({"is": "at most", "to": THAT, "fields": ("level",)},)}
    steps = steps_for(verb, (({**without(lot, "up_to", "different"), **at_most},),))
    return (*steps, _PLAYED_IN_PART) if steps else None


@ACTION.phrase("<remove|removing> {cards} from play")
def _remove_from_play(cards: Selection) -> Steps | None:
    return steps_for(Verb({"to": "banished"}), cards)


ACTION.add(
    "if you control no {kind} , you can only special summon {names} with this effect",
    lambda kind, names: ({"amends": {"of": any_of(names)}}, _PLAYED_IN_PART),
)
ACTION.add("{verb} 1", lambda verb: steps_for(verb, (({"pick": 1, "among": "target"},),)))
ACTION.add("either {action} [,] or {other:action}", lambda action, other: either([action, other]))
ACTION.add(
    "either {action} [,] or special summon it if it was a monster",
    lambda action: either([action, ({"move": IT, "to": "field"},)]),
)

DETAIL.means("[,] in [face - up] <attack|defense> position [,]", {})
DETAIL.means("[,] face - up", {})
DETAIL.means("[,] [in] face - down [defense position] [,]", {"face_down": True})
DETAIL.means(
    "[,|(] ignoring <its|their|the> summoning conditions [)]", {"ignoring_conditions": True}
)
DETAIL.add("as a level {number} monster", lambda number: {"gains": {"level": number}})
DETAIL.means("as a tuner", {"gains": {"keywords": ("tuner",)}})
DETAIL.add(
    "[,] [by] using {cards} [as [the] [xyz] <material|materials>]", lambda cards: _over(cards)
)
for _kind in ("fusion", "ritual", "synchro", "xyz", "link"):
    _TREATED = f"this [special summon] is treated as <a|an> {_kind} summon [.]"
    _TRANSFER = (
        "[[,] transfer <its|their|this card's> materials [to <the summoned monster|this card>] [.]]"
    )
    DETAIL.means(f"[.] ( {_TREATED} {_TRANSFER} )", {"counts_as": _kind})
    ACTION.means(f"{_TREATED} {_TRANSFER}", ({"amends": {"counts_as": _kind}},))


def _over(cards: Selection) -> Keys | None:
    lot = only_lot(cards)
    return {"over": lot["pick"]} if lot and is_label(lot) else None


_MATERIALS = "[xyz] <material|materials|material(s)>"


@ACTION.phrase(f"<detach|detaching> {{count}} [of its] {_MATERIALS} [from {{cards}}]")
def _detach(count: Keys, cards: Selection = (({"pick": SELF},),)) -> Steps | None:
    lot = only_lot(cards)
    if lot is None or "at_most" in count:
        return None
    step = {"move": count["pick"], "from": ("materials",), "to": "graveyard"}
    step.update(without(count, "pick"))
    if is_label(lot):
        return (step if lot["pick"] == SELF else {**step, "host": lot["pick"]},)
    if lot.get("from") != ("field",):
        return None
    if lot.get("of") in ("is:monster", "is:monster type=Xyz", ""):
        return ({**step, "host": ALL},)
    host = {"choose": 1, "of": lot["of"], "from": ("monster zone",), "label": "holder"}
    return (host, {**step, "host": "holder"})


def _onto(destination: str, cards: Selection, host: Selection) -> Steps | None:
    lot = only_lot(host)
    if lot is None:
        return None
    if is_label(lot):
        return steps_for(Verb({"to": destination, "host": lot["pick"]}), cards)
    chosen = steps_for(Verb({"label": "holder"}, name="choose"), host)
    moved = steps_for(Verb({"to": destination, "host": "holder"}), cards)
    if chosen is None or moved is None:
        return None
    # The host is chosen first, so "it" in the text is what was named before that.
    return (
        *chosen,
        *({**step, "move": THAT} if step.get("move") == IT else step for step in moved),
    )


_AS_EQUIP = "[as an equip <spell|card|spell card> [that gives <it|this card> {number} atk [/ def]]]"
ACTION.add(
    f"attach {{cards}} to {{host:cards}} [as {_MATERIALS}]",
    lambda cards, host: _onto("materials", cards, host),
)
ACTION.add(
    f"equip {{cards}} to {{host:cards}} {_AS_EQUIP}",
    lambda cards, host, number=0: _onto("equipped", cards, host),
)
ACTION.add("equip {host:cards} with {cards}", lambda cards, host: _onto("equipped", cards, host))
