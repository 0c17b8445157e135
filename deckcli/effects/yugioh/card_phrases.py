"""Phrases that stand for cards, such as `up to 2 other Beasts in your GY, except "X"`.

A lot of cards is a draft with its amount under `pick`: a number, `all` or a label.
"""

from collections.abc import Sequence
from typing import NamedTuple

from deckcli.effects.grammar import Rule
from deckcli.effects.vocabulary import ALL, HOST, SELF
from deckcli.effects.yugioh.drafts import (
    BOTH,
    IT,
    MANY,
    OPPONENT,
    PREVIOUS,
    SO_MANY,
    THAT,
    Keys,
    all_of,
    any_of,
    merged,
    merged_all,
    none_of,
    without,
)
from deckcli.effects.yugioh.rules import CARDS, DETAIL, GRAMMAR, Selection

_MENTIONS_THEM = "@mentions"
"""Stands in a query for "mentions it", until the names before it are known."""
_CARD_WORD = "<card|cards|card(s)|monster|monsters|monster(s)|spell|trap|spell / trap|token|tokens>"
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


class Lot(NamedTuple):
    own: Keys
    shared: Keys
    """What comes after its place, and is said of the lots before it too."""
    exception: str = ""
    """Of the shared description, the part that holds even for a lot with a place of its own."""


COUNT: Rule[Keys] = GRAMMAR.rule("count")
PRONOUN: Rule[str] = GRAMMAR.rule("pronoun")
HEAD: Rule[Keys] = GRAMMAR.rule("head")
DETAILS: Rule[tuple[Keys, ...]] = GRAMMAR.rule("details")
LOT: Rule[Lot] = GRAMMAR.rule("lot")
LOTS: Rule[tuple[tuple[Lot, ...], ...]] = GRAMMAR.rule("lots")

COUNT.add("[a total of] {number}", lambda number: {"pick": number})
COUNT.add("{number} more", lambda number: {"pick": number})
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
PRONOUN.means(f"<that|those> [face - up] {_CARD_WORD}", THAT)
PRONOUN.means(f"<that|those> {{adjectives}} {_CARD_WORD}", THAT)
PRONOUN.means(f"the {_CARD_WORD} [{{summons}}] summoned by this effect", "@summoned")
for _participle, _label in _PARTICIPLES.items():
    PRONOUN.means(f"<the|that|those> <{_participle}> {_CARD_WORD}", _label)


@HEAD.phrase("{count} [{other}] {kind}", "{count} <copy|copies> of {kind}")
def _counted(count: Keys, kind: str, other: Keys | None = None) -> Keys | None:
    return merged({**count, "of": kind}, other or {})


@HEAD.phrase("{count} [of] your [{other}] [currently] banished {kind}", "{count} banished {kind}")
def _banished(count: Keys, kind: str, other: Keys | None = None) -> Keys | None:
    return merged({**count, "of": kind, "from": ("banished",)}, other or {})


_OTHER: Rule[Keys] = GRAMMAR.rule("other")
_OTHER.means("other", {"except": (SELF,)})
HEAD.add("{count} of your [{other}] {kind}", _counted)
HEAD.add("{pronoun}", lambda pronoun: {"pick": pronoun})
HEAD.add("this {adjectives} <card|monster>", lambda adjectives: {"pick": SELF, "of": adjectives})
HEAD.add("{count} of <them|those targets>", lambda count: {**count, "among": THAT})
HEAD.add("{count} of those {kind}", lambda count, kind: {**count, "among": THAT, "of": kind})
HEAD.add(
    "{count} <opponent's|of your opponent's> {kind}",
    lambda count, kind: {**count, "from": (OPPONENT,)},
)
HEAD.means(
    f"all your opponent's [special summoned] {_CARD_WORD}", {"pick": ALL, "from": (OPPONENT,)}
)
HEAD.add("{names}", lambda names: {"pick": 1, "of": any_of(names)})
HEAD.means(
    f"<the other [{_CARD_WORD}|target]|that other {_CARD_WORD}>",
    {"pick": 1, "among": "target", "except": (PREVIOUS,)},
)
HEAD.means(
    "1 of the [fusion] materials <whose name is|that is> <mentioned|specifically listed> on "
    f"that {_CARD_WORD}",
    {"pick": 1, "relation": ({"is": "mentioned as material", "to": THAT},)},
)
HEAD.means(
    "as many cards in the field zones as possible ( min . 1 )", {"pick": 1, "from": ("field zone",)}
)
HEAD.means("your entire hand", {"pick": ALL, "from": ("hand",)})


def _stat(amount: str, *fields: str) -> Keys:
    return {"of": all_of(*(amount.format(field) for field in fields))}


def _related(likeness: str, fields: Sequence[str], pronoun: str = THAT) -> Keys:
    return {"relation": ({"is": likeness, "to": pronoun, "fields": tuple(fields)},)}


def _numbered(first: str, last: str) -> Keys | None:
    if not (first.isdigit() and last.isdigit()) or not 0 < int(last) - int(first) < MANY:
        return None
    return {"of": any_of(f'named="{number}"' for number in range(int(first), int(last) + 1))}


def _exception(query: str) -> Keys | None:
    return {"of": none_of(query), "is_shared": True} if query else None


_WITH = "[,] <with|that has|that have|and with>"
_MENTIONS = "[,] <that|which> <mentions|mention|specifically lists|lists|specifically list>"
_THAN = "[<as|than|from> {pronoun} [had] [on the field|in the {gy}]]"
DETAIL.add(f"{_WITH} {{amount}} {{field}}", lambda amount, field: _stat(amount, field))
DETAIL.add(f"{_WITH} [an|a] {{field}} of {{amount}}", lambda amount, field: _stat(amount, field))
DETAIL.add(f"{_WITH} {{amount}} atk </|and> def", lambda amount: _stat(amount, "atk", "def"))
DETAIL.add(
    f"{_WITH} {{amount}} atk <or|and / or> def",
    lambda amount: {"of": any_of([amount.format("atk"), amount.format("def")])},
)
DETAIL.add(
    f"{_WITH} {{attack:amount}} atk </|and> {{defence:amount}} def",
    lambda attack, defence: {"of": all_of(attack.format("atk"), defence.format("def"))},
)
DETAIL.add(
    f"{_WITH} a {{field}} from {{number}} to {{most:number}}",
    lambda field, number, most: {"of": f"{field}>={number} {field}<={most}"},
)
DETAIL.add("[,] whose {field} is {amount}", lambda amount, field: _stat(amount, field))
DETAIL.means(f"{_WITH} a level", {"of": "level>=1"})
DETAIL.means(f"{_WITH} [xyz] <material|materials>", {"of": 'state="has materials"'})
DETAIL.means("equipped with a monster card", {"of": 'state="equipped with monster"'})
DETAIL.means("equipped with an equip card", {"of": "state=equipped"})
DETAIL.means("[that was] special summoned from the extra deck", {"of": 'state="from extra deck"'})
DETAIL.means("that can be normal summoned / set", {"of": "is:summonable"})
DETAIL.means("that cannot be normal summoned / set", {"of": "-is:summonable"})
DETAIL.means(
    "treated as a continuous spell", {"of": 'state="monster card" is:spell type=Continuous'}
)
DETAIL.add("( {choices:races} )", lambda choices: {"of": any_of(choices)})
DETAIL.add("( {choices:attributes} )", lambda choices: {"of": any_of(choices)})
DETAIL.add(
    f"{_MENTIONS} [the card] {{names}} [in its text]",
    lambda names: {"of": any_of(names).replace("name=", "mentions=")},
)
DETAIL.add(
    f"{_MENTIONS} {{names}} as [a] [fusion] material",
    lambda names: {"of": any_of(names).replace("name=", "material=")},
)
DETAIL.means(
    f"{_MENTIONS} <it|any of those cards|either of them> [in its text]", {"of": _MENTIONS_THEM}
)
DETAIL.means(f"{_MENTIONS} <that card|that monster>", _related("mentions", ["name"]))
DETAIL.add(
    "[,] <whose name is|that is|which is> <mentioned|listed> on <that|the> {kind}",
    lambda kind: _related("mentioned", ["name"]),
)
DETAIL.add("[,] mentioned on {pronoun}", lambda pronoun: _related("mentioned", ["name"], pronoun))
DETAIL.add("[,] <except|other than> [a|an|another] {kind}", lambda kind: _exception(kind))
DETAIL.add("( except [a|an] {kind} )", lambda kind: _exception(kind))
DETAIL.add("[,] <except|other than> {pronoun}", lambda pronoun: {"except": (pronoun,)})
DETAIL.add("[,] including {pronoun} [,]", lambda pronoun: {"with": (pronoun,)})
DETAIL.add("[,] including <a|an|1|at least 1> {kind} [,]", lambda kind: {"including": (kind,)})
DETAIL.add(
    f"[(] {_WITH} different {{fields}} [from each other] [)|,]",
    lambda fields: {"different": fields},
)
DETAIL.add(
    f"{_WITH} a different {{fields}} {_THAN}",
    lambda fields, pronoun=THAT, **_: _related("different", fields, pronoun),
)
DETAIL.add(
    f"{_WITH} the same {{fields}} {_THAN}",
    lambda fields, pronoun=THAT, **_: _related("same", fields, pronoun),
)
DETAIL.add(
    f"{_WITH} the same {{fields}} {_THAN} [,] but [with] a different {{others:fields}} [,]",
    lambda fields, others, pronoun=THAT, **_: merged(
        _related("same", fields, pronoun), _related("different", others, pronoun)
    ),
)
DETAIL.add(
    f"{_WITH} a <different {{fields}}|{{fields}} different> <than|from> [the|any] "
    "<cards|monsters|those> {where}",
    lambda fields, where: {
        "relation": ({"is": "different", "in": where["from"], "fields": fields},)
    },
)
DETAIL.add(
    f"<{_WITH} [a] {{field}} equal to|[,] whose {{field}} equals> the number [of {{kind}}] "
    "<banished|sent [to the {gy}]|tributed> [to activate this effect]",
    lambda field, **_: {"of": f"{field}={SO_MANY}"},
)
DETAIL.add(
    f"{_WITH} a number between {{first:name}} and {{last:name}} in its name",
    lambda first, last: _numbered(first.strip('"'), last.strip('"')),
)
DETAIL.means(
    "with an effect that special summons itself as a monster", {"of": 'text:"still a Trap"'}
)
DETAIL.add(
    "( {attributes} , {races} )",
    lambda attributes, races: {"of": all_of(any_of(attributes), any_of(races))},
)
DETAIL.add(
    f"<{_WITH}|[,] whose> [a|an] {{field}} [is] <less|lower> than or equal to "
    "<{pronoun}|that monster's|that target's|the <destroyed|sent|tributed|banished> monster's> [{more:field}] [in the {gy}]",
    lambda field, pronoun=THAT, more=None, **_: (
        _related("at most", [field], pronoun) if more in (field, None) else None
    ),
)
for _words, _likeness in {
    "lower|less": "lower",
    "higher|more": "higher",
    "equal or lower|equal or less": "at most",
    "equal or higher": "at least",
}.items():
    DETAIL.add(
        f"{_WITH} [a|an] <{_words}> {{field}} {_THAN}",
        lambda field, pronoun=THAT, likeness=_likeness, **_: _related(likeness, [field], pronoun),
    )
for _words, _likeness in {
    "1 higher": "one higher",
    "1 lower": "one lower",
    "1 higher or [1] lower|1 lower or [1] higher": "one apart",
    "lower|less": "lower",
    "higher": "higher",
}.items():
    DETAIL.add(
        f"[,] <whose {{field}} is|with a {{field}}> <{_words}> {_THAN}",
        lambda field, pronoun=THAT, likeness=_likeness, **_: _related(likeness, [field], pronoun),
    )
    DETAIL.add(
        f"[,] that is 1 {{field}} <{_words.replace('1 ', '')}> {_THAN}",
        lambda field, pronoun=THAT, likeness=_likeness, **_: (
            _related(likeness, [field], pronoun) if likeness.startswith("one") else None
        ),
    )
DETAIL.means("( if face - down , reveal it )", {})
DETAIL.means("( your choice , if tied )", {})
# The card is not brought back, which only leaves the player less.
DETAIL.means("[(] until <the|your opponent's next|the next> <end|standby> phase [)]", {})

DETAILS.add("{detail}", lambda detail: (detail,))
DETAILS.add("{detail} {details}", lambda detail, details: (detail, *details))


@LOT.phrase("{head} [{details}]")
def _lot(head: Keys, details: Sequence[Keys] = ()) -> Lot | None:
    own_count = 0
    while own_count < len(details) and set(details[own_count]) <= {"of", "relation"}:
        own_count += 1
    own = merged_all([head, *details[:own_count]])
    shared = merged_all(without(detail, "is_shared") for detail in details[own_count:])
    if own is None or shared is None:
        return None
    exception = all_of(*(detail["of"] for detail in details[own_count:] if "is_shared" in detail))
    return Lot(own, shared, exception)


LOTS.add("{lot}", lambda lot: ((lot,),))
LOTS.add(
    "1 {adjectives} and 1 {others:adjectives} {noun} [{details}]",
    lambda adjectives, others, noun, details=(): _pair(noun, adjectives, others, details),
)
LOTS.add(
    "[both] {lot} <and|, and|, plus|plus> {lots}",
    lambda lot, lots: tuple((lot, *choice) for choice in lots),
)
LOTS.add("{lot} [,] and / or {lots}", lambda lot, lots: (*((lot, *c) for c in lots), (lot,), *lots))
LOTS.add("[either] {lot} [,] or {lots}", lambda lot, lots: ((lot,), *lots))
LOTS.add("{lot} , {lots}", lambda lot, lots: _continued(lot, lots))
LOTS.add(
    "{lot} [,] or {kind} [{details}]",
    lambda lot, kind, details=(): _with_same_count(lot, kind, details),
)
LOTS.add(
    "{lot} , {kind} , or {last:kind} [{details}]",
    lambda lot, kind, last, details=(): _with_same_count(lot, any_of([kind, last]), details),
)


def _pair(
    noun: str, first: str, second: str, details: Sequence[Keys]
) -> tuple[tuple[Lot, ...], ...] | None:
    """`1 Dragon and 1 Fiend monster`."""
    last = _lot({"pick": 1, "of": all_of(noun, second)}, details)
    return ((Lot({"pick": 1, "of": all_of(noun, first)}, {}), last),) if last else None


def _continued(lot: Lot, lots: Sequence[tuple[Lot, ...]]) -> tuple[tuple[Lot, ...], ...] | None:
    """A comma means what the list's last joining word does."""
    if len(lots) == 1 and len(lots[0]) > 1:
        return ((lot, *lots[0]),)
    if len(lots) > 1 and all(len(choice) == 1 for choice in lots):
        return ((lot,), *lots)
    return None


def _with_same_count(
    lot: Lot, kind: str, details: Sequence[Keys]
) -> tuple[tuple[Lot, ...], ...] | None:
    """`1 A or B`. Only with one card is it sure not to mean a mix."""
    if lot.own["pick"] not in (0, 1, ALL) or "among" in lot.own:
        return None
    other = _lot({**without(lot.own, "of", "relation"), "of": kind}, details)
    return ((lot,), (other,)) if other else None


@CARDS.phrase("{lots}")
def _selection(lots: Sequence[Sequence[Lot]]) -> Selection | None:
    last = lots[-1][-1]
    names = [lot.own.get("of", "") for choice in lots for lot in choice]
    mentions = any_of(name for name in names if name.lstrip("(").startswith("name="))
    choices = []
    for choice in lots:
        completed = [_completed(lot, last, mentions) for lot in choice]
        if None in completed:
            return None
        choices.append(tuple(keys for keys in completed if keys))
    return _joined(choices)


@CARDS.phrase("{lot} ( {lots} )")
def _itemised(lot: Lot, lots: Sequence[Sequence[Lot]]) -> Selection | None:
    """`2 of your banished monsters (1 A and 1 B)`."""
    whole = merged(lot.own, lot.shared)
    counts = [each.own["pick"] for each in lots[0]]
    if whole is None or len(lots) > 1 or set(counts) != {1} or len(counts) != whole["pick"]:
        return None
    items = [merged_all([without(whole, "pick"), each.own, each.shared]) for each in lots[0]]
    return None if None in items else (tuple(item for item in items if item),)


def _completed(lot: Lot, last: Lot, names: str) -> Keys | None:
    shared = last.shared
    keys = merged(lot.own, lot.shared)
    if keys is None:
        return None
    if lot.shared is not shared:
        is_label = isinstance(keys["pick"], str) and keys["pick"] != ALL
        keeps = {"from"} if "from" in keys else set()
        if "from" in keys and "to" not in shared:
            shared = {**shared, "of": last.exception}
        if is_label:
            keeps |= {"of", "relation", "except", "with", "including", "different"}
        keys = merged(keys, without(shared, *keeps))
    if keys is not None and _MENTIONS_THEM in keys.get("of", ""):
        if "name=" not in names:
            return {**keys, **_related("mentions", ["name"]), "of": _less_mentions(keys["of"])}
        return {
            **keys,
            "of": keys["of"].replace(_MENTIONS_THEM, names.replace("name=", "mentions=")),
        }
    return keys


def _less_mentions(query: str) -> str:
    return " ".join(query.replace(_MENTIONS_THEM, "").split())


def _joined(choices: Sequence[tuple[Keys, ...]]) -> Selection:
    """Choices of one card that differ only in its description are one choice."""
    first = choices[0][0]
    are_alike = all(
        len(choice) == 1 and without(choice[0], "of") == without(first, "of") for choice in choices
    )
    if are_alike and first["pick"] in (0, 1, ALL) and len(choices) > 1:
        return (({**first, "of": any_of(choice[0].get("of", "") for choice in choices)},),)
    return tuple(choices)


def only_lot(cards: Selection) -> Keys | None:
    return cards[0][0] if len(cards) == 1 and len(cards[0]) == 1 else None


def is_label(lot: Keys) -> bool:
    return isinstance(lot["pick"], str) and lot["pick"] != ALL
