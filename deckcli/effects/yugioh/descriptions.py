"""Descriptions of cards, such as `Level 4 or lower non-Tuner "X" monster`."""

from collections.abc import Mapping

from deckcli.effects.grammar import Rule
from deckcli.effects.yugioh.drafts import all_of, any_of, none_of
from deckcli.effects.yugioh.rules import GRAMMAR, KIND

FACE_UP = "-state=face-down"

_ATTRIBUTES = ["DARK", "DIVINE", "EARTH", "FIRE", "LIGHT", "WATER", "WIND"]
_RACES = """Aqua, Beast, Beast-Warrior, Cyberse, Dinosaur, Divine-Beast, Dragon, Fairy, Fiend, Fish,
Illusion, Insect, Machine, Plant, Psychic, Pyro, Reptile, Rock, Sea Serpent, Spellcaster, Thunder,
Warrior, Winged Beast, Wyrm, Zombie"""
_TYPES = """Normal Effect Ritual Fusion Synchro Xyz Pendulum Link Tuner Flip Gemini Spirit Toon
Union Token Continuous Counter Equip Field Quick-Play"""
_SUMMONS = ["Normal", "Special", "Fusion", "Ritual", "Synchro", "Xyz", "Link"]

ATTRIBUTE: Rule[str] = GRAMMAR.rule("attribute")
RACE: Rule[str] = GRAMMAR.rule("race")
TYPE: Rule[str] = GRAMMAR.rule("type")
ADJECTIVE: Rule[str] = GRAMMAR.rule("adjective")
ADJECTIVES: Rule[str] = GRAMMAR.rule("adjectives")
NOUN: Rule[str] = GRAMMAR.rule("noun")
AMOUNT: Rule[str] = GRAMMAR.rule("amount")
"""A range of numbers, as a query about `{0}`."""
FIELD: Rule[str] = GRAMMAR.rule("field")
FIELDS: Rule[tuple[str, ...]] = GRAMMAR.rule("fields")

for _attribute in _ATTRIBUTES:
    ATTRIBUTE.means(_attribute, _attribute)
for _race in " ".join(_RACES.split()).split(", "):
    RACE.means(f"{_race} [- type]", _race)
for _type in _TYPES.split():
    TYPE.means(_type, _type)


def _add_lists(name: str, item: str, query: str) -> None:
    """A rule for `A`, `A or B` and `A, B, or C`, whose items are of one class."""
    rule: Rule[tuple[str, ...]] = GRAMMAR.rule(name)
    rule.add(f"{{first:{item}}}", lambda first: (query.format(first),))
    rule.add(
        f"{{first:{item}}} {{or}} {{rest:{name}}}",
        lambda first, rest, **_: (query.format(first), *rest),
    )


_add_lists("attributes", "attribute", "attribute={}")
_add_lists("races", "race", 'race="{}"')
_add_lists("types", "type", "type={}")
_add_lists("archetypes", "name", "named={}")
_add_lists("names", "name", "name={}")
for _list in ("attributes", "races", "types", "archetypes"):
    ADJECTIVE.add(f"{{choices:{_list}}}", lambda choices: any_of(choices))
    ADJECTIVE.add(f"non - {{choices:{_list}}}", lambda choices: none_of(any_of(choices)))

AMOUNT.add("{number}", lambda number: f"{{0}}={number}")
AMOUNT.add("{number} or <lower|less|fewer|below>", lambda number: f"{{0}}<={number}")
AMOUNT.add("{number} or <higher|more|above>", lambda number: f"{{0}}>={number}")
AMOUNT.add("{number} {or} {amount}", lambda number, amount, **_: f"({{0}}={number} or {amount})")
AMOUNT.add("exactly {number}", lambda number: f"{{0}}={number}")

ADJECTIVE.add("level {amount}", lambda amount: amount.format("level"))
ADJECTIVE.add("rank {amount}", lambda amount: amount.format("rank"))
ADJECTIVE.add("link - {amount}", lambda amount: amount.format("link"))
ADJECTIVE.add("scale {amount}", lambda amount: amount.format("scale"))
for _fields in (["level", "rank"], ["level", "link"], ["level", "rank", "link"]):
    ADJECTIVE.add(
        f"{' / '.join(_fields)} {{amount}}",
        lambda amount, fields=_fields: any_of(amount.format(field) for field in fields),
    )
ADJECTIVE.add(
    "{attribute} <or|and / or> {choices:races}",
    lambda attribute, choices: any_of([f"attribute={attribute}", *choices]),
)
# The player declares whichever name suits them.
ADJECTIVE.means("declared", "")
ADJECTIVE.means("face - up [attack position]", FACE_UP)
ADJECTIVE.means("<face - down|set>", "state=face-down")
for _summon in _SUMMONS:
    ADJECTIVE.means(f"{_summon} summoned [/ set]", f'state="{_summon.lower()} summoned"')

ADJECTIVES.add("{adjective}", lambda adjective: adjective)
ADJECTIVES.add(
    "{adjective} {adjectives}", lambda adjective, adjectives: all_of(adjective, adjectives)
)

_CARD = "<card|cards|card(s)>"
_SPELL = "<spell|spells|spell(s)>"
_TRAP = "<trap|traps|trap(s)>"
_NOUNS: Mapping[str, str] = {
    f"monster {_CARD}": 'state="monster card"',
    "{monsters}": "is:monster",
    _CARD: "",
    f"{_SPELL} [{_CARD}] </|or|and / or|and> {_TRAP} [{_CARD}]": "(is:spell or is:trap)",
    f"{_SPELL} [{_CARD}]": "is:spell",
    f"{_TRAP} [{_CARD}]": "is:trap",
    "<tuner|tuners|tuner(s)>": "is:monster is:tuner",
    "non - <tuner|tuners>": "is:monster -is:tuner",
    "<token|tokens|token(s)>": "is:token",
}
for _pattern, _query in _NOUNS.items():
    NOUN.means(_pattern, _query)

KIND.add("{noun}", lambda noun: noun)
KIND.add("{adjectives} {noun}", lambda adjectives, noun: all_of(noun, adjectives))
KIND.add(
    "[{adjectives}] {noun} {name}",
    lambda noun, name, adjectives="": all_of(noun, adjectives, f"named={name}"),
)
KIND.add(
    "{adjectives} {first:type} <spell|spells> / {second:type} <trap|traps>",
    lambda adjectives, first, second: all_of(
        adjectives, f"(is:spell type={first} or is:trap type={second})"
    ),
)
KIND.add("[face - up] {names}", lambda names: any_of(names))

for _pattern, _field in {
    "name|names": "name",
    "type|types|monster type": "race",
    "attribute|attributes": "attribute",
    "level|levels": "level",
    "rank|ranks": "rank",
    "link rating": "link",
    "atk": "atk",
    "def": "def",
}.items():
    FIELD.means(f"[original] <{_pattern}>", _field)
FIELDS.add("{field}", lambda field: (field,))
FIELDS.add("{field} <and|,|, and> {fields}", lambda field, fields: (field, *fields))
