"""What narrows a description: `with 1500 or less ATK`, `that mentions "X"`, `except "Y"`."""

from collections.abc import Sequence

from deckcli.effects.grammar import Rule
from deckcli.effects.yugioh.drafts import (
    MANY,
    SO_MANY,
    THAT,
    Keys,
    all_of,
    any_of,
    merged,
    none_of,
)
from deckcli.effects.yugioh.rules import DETAIL, GRAMMAR

MENTIONS_THEM = "@mentions"
"""Stands in a query for "mentions it", until the names before it are known."""

DETAILS: Rule[tuple[Keys, ...]] = GRAMMAR.rule("details")


def _stat(amount: str, *fields: str) -> Keys:
    return {"of": all_of(*(amount.format(field) for field in fields))}


def related(likeness: str, fields: Sequence[str], pronoun: str = THAT) -> Keys:
    return {"relation": ({"is": likeness, "to": pronoun, "fields": tuple(fields)},)}


def _numbered(first: str, last: str) -> Keys | None:
    if not (first.isdigit() and last.isdigit()) or not 0 < int(last) - int(first) < MANY:
        return None
    return {"of": any_of(f'named="{number}"' for number in range(int(first), int(last) + 1))}


def _exception(query: str) -> Keys | None:
    return {"of": none_of(query), "is_shared": True} if query else None


_WITH = "[,] <with|that has|that have|and with>"
_MENTIONS = "[,] <that|which> <mentions|mention|specifically lists|lists|specifically list>"
_THAN = (
    "[<as|than|from|that> {pronoun} [had] [[when it was] on the field|in the {gy}] "
    "[( its original attribute , if face - down )]]"
)
DETAIL.add(f"{_WITH} {{amount}} {{field}}", lambda amount, field: _stat(amount, field))
DETAIL.add(f"{_WITH} [an|a] {{field}} of {{amount}}", lambda amount, field: _stat(amount, field))
DETAIL.add(
    f"{_WITH} {{amount}} [original] atk </|and> def", lambda amount: _stat(amount, "atk", "def")
)
DETAIL.add(
    f"{_WITH} {{amount}} [original] atk <or|and / or> def",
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
    f"{_MENTIONS} <it|any of those cards|either of them> [in its text]", {"of": MENTIONS_THEM}
)
DETAIL.means(f"{_MENTIONS} <that card|that monster>", related("mentions", ["name"]))
DETAIL.add(
    "[,] <whose name is|that is|which is> <mentioned|listed> on <that|the> {kind}",
    lambda kind: related("mentioned", ["name"]),
)
DETAIL.add("[,] mentioned on {pronoun}", lambda pronoun: related("mentioned", ["name"], pronoun))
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
    lambda fields, pronoun=THAT, **_: related("different", fields, pronoun),
)
DETAIL.add(
    f"{_WITH} the same {{fields}} {_THAN}",
    lambda fields, pronoun=THAT, **_: related("same", fields, pronoun),
)
DETAIL.add(
    f"{_WITH} the same {{fields}} {_THAN} [,] but [with] a different {{others:fields}} [,]",
    lambda fields, others, pronoun=THAT, **_: merged(
        related("same", fields, pronoun), related("different", others, pronoun)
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
    f"<{_WITH} [a] {{field}} equal to|[,] whose {{field}} equals> the [total] number [of {{kind}}] "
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
    "<{pronoun}|that monster's|that target's|the <destroyed|sent|tributed|banished> "
    "monster's> [{more:field}] [in the {gy}]",
    lambda field, pronoun=THAT, more=None, **_: (
        related("at most", [field], pronoun) if more in (field, None) else None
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
        lambda field, pronoun=THAT, likeness=_likeness, **_: related(likeness, [field], pronoun),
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
        lambda field, pronoun=THAT, likeness=_likeness, **_: related(likeness, [field], pronoun),
    )
    DETAIL.add(
        f"[,] that is 1 {{field}} <{_words.replace('1 ', '')}> {_THAN}",
        lambda field, pronoun=THAT, likeness=_likeness, **_: (
            related(likeness, [field], pronoun) if likeness.startswith("one") else None
        ),
    )
DETAIL.means("( if face - down , reveal it )", {})
DETAIL.means("of yours", {})
DETAIL.means("( your choice , if tied )", {})
# The card is not brought back, which only leaves the player less.
DETAIL.means("[(] until <the|your opponent's next|the next> <end|standby> phase [)]", {})

DETAILS.add("{detail}", lambda detail: (detail,))
DETAILS.add("{detail} {details}", lambda detail, details: (detail, *details))
