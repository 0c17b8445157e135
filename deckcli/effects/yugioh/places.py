"""Where cards are, and where they go."""

from deckcli.effects.grammar import Rule
from deckcli.effects.vocabulary import ALL
from deckcli.effects.yugioh.descriptions import FACE_UP
from deckcli.effects.yugioh.drafts import OPPONENT, THAT, Keys
from deckcli.effects.yugioh.rules import DETAIL, GRAMMAR

_FACE_UP_FIELD = "face-up field"

PLACE: Rule[str] = GRAMMAR.rule("place")
PLACES: Rule[tuple[str, ...]] = GRAMMAR.rule("places")
WHERE: Rule[Keys] = GRAMMAR.rule("where")
WHITHER: Rule[Keys] = GRAMMAR.rule("whither")

_YOUR = "[your|the|your own|either|either player's|its owner's|their owners'|any|a|an]"
for _pattern, _place in {
    "hand": "hand",
    "[main] deck": "deck",
    "extra deck|fusion deck": "extra deck",
    "{gy}": "graveyard",
    "banishment|face - up banishment|banished cards|face - up banished cards": "banished",
    "field|side of the field": "field",
    "face - up field|face - up <from|on> <your|the> field": _FACE_UP_FIELD,
    "monster [card] <zone|zones|zone(s)>": "monster zone",
    "main monster <zone|zones>": "main monster zone",
    "extra monster zone": "extra monster zone",
    "spell & trap [card] <zone|zones>": "spell zone",
    "field [spell] zone": "field zone",
    "pendulum <zone|zones|zone(s)>": "pendulum zone",
}.items():
    PLACE.means(f"{_YOUR} <{_pattern}>", _place)
PLACE.means("<your opponent's|their> <field|side of the field|{gy}|banishment>", OPPONENT)
PLACE.means("your opponent's [main|extra] <monster zone|spell & trap zone|field zone>", OPPONENT)

PLACES.add("{place}", lambda place: (place,))
PLACES.add("{place} {or} [from|in|on] {places}", lambda place, places, **_: (place, *places))
PLACES.means(
    "your {gy} ( if it was there when {clause} ) or hand ( even if not )", ("graveyard", "hand")
)
PLACES.means("deck / extra deck", ("deck", "extra deck"))


def from_places(*places: str) -> Keys:
    is_face_up = _FACE_UP_FIELD in places
    named = ["field" if place == _FACE_UP_FIELD else place for place in places]
    if "field" in named:
        named = [place for place in named if not place.endswith(" zone")]
    ours = tuple(dict.fromkeys(place for place in named if place != OPPONENT))
    keys = {"from": ours or (OPPONENT,)}
    return {**keys, "of": FACE_UP} if is_face_up else keys


_IS = "<that|which> <is|are>"
WHERE.add("[directly] <from|in|on> {places}", lambda places: from_places(*places))
WHERE.add(f"{_IS} <in|on> {{places}}", lambda places: from_places(*places))
WHERE.means("[that] you [currently] control", from_places("field"))
WHERE.means("in <your possession|its owner's possession|its owner's control>", from_places("field"))
WHERE.means("[that] your opponent [currently] controls", from_places(OPPONENT))
WHERE.means("they control", from_places(OPPONENT))
WHERE.means(f"{_IS} [currently] banished", from_places("banished"))
WHERE.means("this card points to", from_places("linked zone"))
WHERE.means("your opponent controls this card points to", from_places(OPPONENT))
WHERE.means("from your face - up extra deck", {**from_places("extra deck"), "of": "state=face-up"})
WHERE.add(
    f"{_IS} banished {{or}} <in|on> {{places}}",
    lambda places, **_: from_places("banished", *places),
)
WHERE.add(
    "<from|in|on> {places} [,] or [that] your opponent controls",
    lambda places: from_places(*places),
)
WHERE.means("your opponent controls or in their {gy}", from_places(OPPONENT))
WHERE.add(
    "you control {or} [that is|that are] <in|from> {places}",
    lambda places, **_: from_places("field", *places),
)
WHERE.add(
    "<from|in|on> {places} {or} [that] you control",
    lambda places, **_: from_places(*places, "field"),
)
WHERE.add(
    f"[{_IS}] <from|in|on> {{places}} {{or}} [{_IS}] banished",
    lambda places, **_: from_places(*places, "banished"),
)
DETAIL.add("[,] {where}", lambda where: where)

_THE = "[your|the|its owner's|their owners'|their owner's]"
_CONTINUOUS = "[as [a] [face - up] continuous <spell|spells|spell card>]"
for _pattern, _destination in {
    f"to {_THE} <hand|hands>": "hand",
    f"to {_THE} {{gy}}": "graveyard",
    f"<into|to> {_THE} [main] deck [/ extra deck]": "deck",
    f"to {_THE} extra deck [face - up]": "extra deck",
    f"<on|to> the bottom of {_THE} [main] deck [in any order]": "bottom of deck",
    f"<on|to> [the] top of {_THE} deck [in any order]": "top of deck",
    "to <your|the> <field|side of the field>": "field",
    "to either field": "field",
    "to your main monster zone": "main monster zone",
    "to <the|your> extra monster zone": "extra monster zone",
    "to <your|a> <zone|zone(s)|zones> this card points to": "linked zone",
    f"[face - up] <in|to> {_THE} spell & trap <zone|zones> [face - up] {_CONTINUOUS}": "spell zone",
    "face - up <on|to> your field": "spell zone",
    "to the hand </|or> extra deck": "hand",
    "on the top or bottom of the deck": "bottom of deck",
    "[face - up] in your field zone": "field zone",
    "in your [other] pendulum <zone|zones|zone(s)>": "pendulum zone",
}.items():
    WHITHER.means(_pattern, {"to": _destination})
WHITHER.means(
    f"[face - up] in {_THE} spell & trap <zone|zones> as [a] [face - up] continuous <trap|traps>",
    {"to": "spell zone", "gains": {"type": ("Trap",)}},
)
WHITHER.means(
    "to <your|any> <zone|zone(s)> <a|your> link monster points to",
    {"to": "linked zone", "host": ALL},
)
WHITHER.means("to your zone that [link] monster points to", {"to": "linked zone", "host": THAT})
DETAIL.add("[,] {whither}", lambda whither: whither)
