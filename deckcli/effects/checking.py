"""Finds the faults of an effect whose keys are all known and of the right types."""

from collections.abc import Iterator, Sequence
from dataclasses import fields, is_dataclass
from itertools import permutations
from typing import Any, get_args

from deckcli.base.documents import KeyPath
from deckcli.base.words import did_you_mean, join_words, quoted
from deckcli.cards.query import QueryError
from deckcli.cards.query.comparisons import value_test
from deckcli.effects.card_queries import parse_card_query
from deckcli.effects.language import Condition, Effect, Grant, Lock, Relation, StandIn, Step, Using
from deckcli.effects.tables import key_of
from deckcli.effects.vocabulary import ALL, EVENT, HOST, SELF, Happening, Place
from deckcli.model import Game

Fault = tuple[KeyPath, str]

_STEP_KEYS = [field.name for field in fields(Step)]
VERBS = _STEP_KEYS[: _STEP_KEYS.index("aside") + 1]
PICKING_VERBS = ("move", "choose", "reveal", "grant", "tap", "untap")
_LASTING_VERBS = ("grant", "lock", "extra_summon", "aside")
_VERBS_BY_KEY = {
    "of": (*PICKING_VERBS, "look", "summon", "extra_summon"),
    "from": (*PICKING_VERBS, "summon"),
    "among": (*PICKING_VERBS, "summon"),
    "except": (*PICKING_VERBS, "summon"),
    "relation": (*PICKING_VERBS, "summon"),
    "up_to": (*PICKING_VERBS, "look"),
    "for_each": (*PICKING_VERBS, "draw", "mill"),
    "with": PICKING_VERBS,
    "including": PICKING_VERBS,
    "different": PICKING_VERBS,
    "host": (*PICKING_VERBS, "summon", "token"),
    "to": ("move", "mill", "summon", "token", "look"),
    "how": ("move",),
    "rest": ("look",),
    "tapped": ("move", "mill"),
    "shield_triggers": ("move",),
    "face_down": ("move", "mill"),
    "over": ("move",),
    "counts_as": ("move",),
    "ignoring_conditions": ("move", "summon"),
    "told_as": ("pay",),
    "gains": ("move", "summon", "token", "grant"),
    "using": ("summon",),
    "label": (*PICKING_VERBS, "draw", "look", "mill", "summon", "token"),
}
"""A key that is not here goes with any verb."""

_EFFECT_KEYS = [field.name for field in fields(Effect)]
_FACTS = _EFFECT_KEYS[_EFFECT_KEYS.index("materials") :]

_PLACES_WITHIN = {
    "field": [
        *("monster zone", "main monster zone", "extra monster zone", "linked zone"),
        *("spell zone", "field zone", "pendulum zone"),
    ],
    "monster zone": ["main monster zone", "extra monster zone", "linked zone"],
    "main monster zone": ["linked zone"],
    "spell zone": ["pendulum zone"],
}

_QUERY_KEYS = (
    *("of", "including", "by_card", "using", "was"),
    *("material_only_for", "summoned_by", "given_to"),
)
_FIELD_KEYS = ("different", "same", "fields")
_LABEL_KEYS = ("among", "except", "with", "host", "over", "card", "level_of", "add_level_of")
_WORDS_BESIDES_LABELS = {"host": ALL, "named_as": "field"} | dict.fromkeys(PICKING_VERBS, ALL)
_BUILT_IN_LABELS = (SELF, EVENT, HOST)


def faults_of(effect: Effect) -> Iterator[Fault]:
    """Those that are faults in any game."""
    yield from _faults_of_timing(effect)
    for path, part in parts_of(effect):
        for keys, fault in _faults_of_part(part):
            yield [*path, *keys], fault
    yield from _undefined_labels(effect)


def faults_in_game(effect: Effect, game: Game) -> Iterator[Fault]:
    """Queries that do not parse, and fields and values that the game does not have."""
    for path, part in parts_of(effect):
        for key, text in texts_of(part):
            fault = _fault_of_text(part, key, text, game)
            if fault:
                yield [*path, key], fault


def queries_of(effect: Effect) -> Iterator[tuple[KeyPath, str]]:
    for path, part in parts_of(effect):
        yield from (([*path, key], text) for key, text in texts_of(part) if key in _QUERY_KEYS)


def verbs_of(step: Step) -> list[str]:
    return [key for key in given_keys(step) if key in VERBS]


def given_keys(part: Any) -> dict[str, Any]:
    """The values that differ from the defaults, by key."""
    values = {field: getattr(part, field.name) for field in fields(part)}
    return {key_of(field.name): value for field, value in values.items() if value != field.default}


def parts_of(value: Any, path: KeyPath = ()) -> Iterator[tuple[KeyPath, Any]]:
    """Each table at any depth, before those inside it."""
    if isinstance(value, tuple):
        for index, item in enumerate(value):
            yield from parts_of(item, [*path, index])
    elif is_dataclass(value):
        yield path, value
        for key, content in given_keys(value).items():
            yield from parts_of(content, [*path, key])


def texts_of(part: Any) -> Iterator[tuple[str, str]]:
    for key, content in given_keys(part).items():
        items = content if isinstance(content, tuple) else [content]
        yield from ((key, item) for item in items if isinstance(item, str))


def _faults_of_part(part: Any) -> Iterator[Fault]:
    if isinstance(part, Step):
        yield from _faults_of_step(part)
    elif isinstance(part, Condition):
        yield from _faults_of_condition(part)
    elif isinstance(part, Relation):
        yield from _faults_of_relation(part)
    elif isinstance(part, StandIn):
        yield from _faults_of_stand_in(part)
    elif isinstance(part, Lock):
        yield from _faults_of_lock(part)
    if isinstance(part, Step | Condition | Using):
        yield from _overlapping_places(part)


def _faults_of_timing(effect: Effect) -> Iterator[Fault]:
    given = given_keys(effect)
    if not effect.when:
        yield ["when"], "should name at least one timing"
    if effect.event and not set(effect.when) & set(get_args(Happening)):
        yield ["event"], 'this goes only with a trigger, such as when = "normal summoned"'
    if effect.turn_it_is_set and effect.when != ("activated",):
        yield ["turn_it_is_set"], 'this goes only with when = "activated"'
    if "always" not in effect.when:
        for key in _FACTS:
            if key in given:
                yield [key], 'this goes only with when = "always"'
        return

    if len(effect.when) > 1:
        yield ["when"], '"always" goes with no other timing'
    for key in ("cost", "limit"):
        if key in given:
            yield [key], f'an effect that holds "always" has no {key}'
    for index, step in enumerate(effect.do):
        for verb in verbs_of(step):
            if verb not in _LASTING_VERBS:
                allowed = join_words(_LASTING_VERBS)
                yield ["do", index, verb], f'an effect that holds "always" has only {allowed}'


def _faults_of_step(step: Step) -> Iterator[Fault]:
    verbs = verbs_of(step)
    if not verbs:
        yield [], f"this step needs a verb: {join_words(VERBS, 'or')}"
        return
    if len(verbs) > 1:
        yield [verbs[1]], f"a step has one verb, and this has {join_words(verbs)}; split it"
        return

    [verb] = verbs
    for key in given_keys(step):
        if verb not in _VERBS_BY_KEY.get(key, VERBS):
            yield [key], f"this goes with {join_words(_VERBS_BY_KEY[key], 'or')}, not with {verb}"
    if verb in PICKING_VERBS:
        yield from _faults_of_picking(step, verb)
    if verb == "move" and not (step.to or step.how or step.from_ == ("materials",)):
        yield [verb], "say where the cards go, with `to` or `how`"
    if verb in ("grant", "token") and step.gains is None:
        yield [verb], "this needs `gains`"
    if verb in ("summon", "token") and step.host and step.to != "linked zone":
        yield ["host"], f'with {verb}, this goes only with to = "linked zone"'
    if verb == "mill" and step.to not in (None, "graveyard", "banished", "mana zone", "shields"):
        yield ["to"], 'with mill, this is "graveyard" or "banished", or "mana zone" or "shields"'
    for path, part in parts_of(step.at_end_of_turn, [verb]):
        if isinstance(part, Step) and part.at_end_of_turn:
            yield [*path, verb], "it is the end of the turn already"
    if step.counts_as in ("normal", "contact"):
        yield ["counts_as"], f"a Special Summon cannot count as {quoted(step.counts_as)}"
    if step.label in (*_BUILT_IN_LABELS, ALL):
        yield ["label"], f"{quoted(step.label)} has a meaning already; choose another word"


def _faults_of_picking(step: Step, verb: str) -> Iterator[Fault]:
    amount = getattr(step, verb)
    is_number = isinstance(amount, int)
    if (is_number or amount == ALL) and not (step.from_ or step.among):
        yield [verb], "say where the cards are, with `from` or `among`"
    if step.up_to is not None and not (is_number and amount <= step.up_to):
        yield ["up_to"], f"this needs a number for {verb} that is no larger: the least to pick"
    if amount == 0 and not step.up_to:
        yield [verb], "this picks no card; add `up_to`, or give a larger number"


def _faults_of_condition(condition: Condition) -> Iterator[Fault]:
    if not (condition.in_ or condition.card or condition.happened or condition.any):
        yield [], "a condition needs one of in, card, happened and any"
    if condition.at_most is not None and condition.at_most < condition.at_least:
        yield ["at_most"], f"this is below at_least, which is {condition.at_least}"


def _faults_of_relation(relation: Relation) -> Iterator[Fault]:
    if bool(relation.to) == bool(relation.in_):
        yield [], "a relation needs exactly one of `to` and `in`"


def _faults_of_stand_in(stand_in: StandIn) -> Iterator[Fault]:
    if not (stand_in.level or stand_in.tuner):
        yield [], "say what the monsters count as, with `level` or `tuner`"
    if stand_in.at_most == 0:
        yield ["at_most"], "this should be 1 or more; for any number, leave it out"


def _faults_of_lock(lock: Lock) -> Iterator[Fault]:
    for key in ("of", "from", "named_as"):
        if lock.no == "summon together" and key in given_keys(lock):
            yield [key], '"summon together" is forbidden for all monsters alike'


def _overlapping_places(part: Step | Condition | Using) -> Iterator[Fault]:
    """A card in both would be counted twice."""
    key, places = ("in", part.in_) if isinstance(part, Condition) else ("from", part.from_)
    for wider, narrower in permutations(places[: len(get_args(Place)) + 1], 2):
        if wider == narrower or narrower in _PLACES_WITHIN.get(wider, ()):
            yield [key], f"{quoted(wider)} takes in {quoted(narrower)} already"
            return


def _undefined_labels(effect: Effect) -> Iterator[Fault]:
    defined = list(_BUILT_IN_LABELS)
    label_of_open_step = ""
    """A step's label names its cards only once the step is over."""
    for path, part in parts_of(effect):
        if isinstance(part, Step):
            if label_of_open_step:
                defined.append(label_of_open_step)
            label_of_open_step = part.label
        for key, text in texts_of(part):
            is_other_word = text == _WORDS_BESIDES_LABELS.get(key)
            if _holds_a_label(part, key) and text not in defined and not is_other_word:
                yield [*path, key], _no_such_label(text, defined)


def _holds_a_label(part: Any, key: str) -> bool:
    if isinstance(part, Relation):
        return key == "to"
    return key in _LABEL_KEYS or key in _WORDS_BESIDES_LABELS


def _no_such_label(label: str, defined: Sequence[str]) -> str:
    hint = did_you_mean(label, defined)
    if label.isdecimal():
        hint = "; write a number without quotes"
    return f"no earlier step has the label {quoted(label)}{hint}"


def _fault_of_text(part: Any, key: str, text: str, game: Game) -> str:
    """Empty if there is none."""
    if key in _FIELD_KEYS and text not in ("name", *game.fields):
        hint = did_you_mean(text, ["name", *game.fields])
        return f"{game.name} cards have no field {quoted(text)}{hint}"
    try:
        if key in _QUERY_KEYS:
            parse_card_query(text, game)
        elif isinstance(part, Grant) and key in game.fields:
            value_test(game.fields[key], "=", text)
    except (QueryError, ValueError) as error:
        return str(error)
    return ""
