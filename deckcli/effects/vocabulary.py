"""The fixed words of the effect language."""

from typing import Literal

Place = Literal[
    "hand",
    "deck",
    "extra deck",
    "graveyard",
    "banished",
    "field",
    "monster zone",
    "main monster zone",
    "extra monster zone",
    "linked zone",
    "spell zone",
    "field zone",
    "pendulum zone",
    "materials",
]
"""Where a card of the player's can be. No place is the opponent's, whose field and GY are empty.

`field` takes in all the zones after it but `materials`. `linked zone` is a Main Monster Zone that
the effect's card points to. `spell zone` leaves out the Field Zone.
"""

Destination = Literal[Place, "set", "equipped", "top of deck", "bottom of deck"]
"""Where a card can be moved.

To `field` or a monster zone is a Special Summon. To `spell zone`, `field zone` or `pendulum zone`
is face-up. `set` is a Spell or Trap, face-down. An Extra Deck monster that is moved to the hand or
the Deck goes to the Extra Deck.
"""

Manner = Literal["destroy", "tribute", "discard"]

SummonKind = Literal["normal", "fusion", "ritual", "synchro", "xyz", "link", "contact"]
"""`contact` Special Summons the effect's own card with its `materials`, and is no Fusion Summon."""

Happening = Literal[
    "normal summoned",
    "tribute summoned",
    "special summoned",
    "fusion summoned",
    "ritual summoned",
    "synchro summoned",
    "xyz summoned",
    "link summoned",
    "sent to graveyard",
    "banished",
    "added to hand",
    "returned to deck",
    "destroyed",
    "tributed",
    "discarded",
    "detached",
    "used as material",
    "moved",
    "set",
    "equipped",
    "revealed",
    "targeted",
    "card activated",
    "effect activated",
]
"""What can happen to a card.

`added to hand` is never a draw. `moved` is any change of place, as in leaving the field or the GY.
`equipped` happens to the monster that gets an Equip Card. Activating a Spell or Trap Card is both
`card activated` and `effect activated`.
"""

Timing = Literal[
    "activated", "main phase", "procedure", "always", "start of duel", "end of turn", Happening
]
"""When an effect is used.

`activated` is playing a Spell or Trap Card, or a Pendulum Monster as a scale; a card with no such
effect cannot be played. `main phase` is an effect that the player uses at will, Quick Effects too.
`procedure` is a card's own way to Special Summon itself, which starts no Chain. `always` holds
facts about the card, and continuous effects.
"""

Cause = Literal[
    "effect", "cost", "procedure", "tribute summon", "fusion", "ritual", "synchro", "xyz", "link"
]
"""Why something happened. The material of a Fusion or Ritual Summon is also moved by `effect`."""

Limit = Literal["once per turn", "once per turn per copy", "once per duel"]

Keyword = Literal[
    "cannot be normal summoned",
    "cannot be special summoned",
    "only summoned its own way",
    "first summoned its own way",
    "may be fusion summoned",
    "special summoned once per turn",
    "only one on the field",
    "needs no tribute",
    "needs three tributes",
    "whole ritual tribute",
    "tuner",
    "may be a non-tuner",
    "fusion substitute",
    "takes no substitute",
    "negated",
    "cannot activate effects",
    "cannot be tributed",
    "cannot be destroyed",
    "may be protected",
    "cannot be targeted",
    "unaffected",
    "not fusion material",
    "not synchro material",
    "not xyz material",
    "not link material",
    "banished on leaving",
    "to deck on leaving",
    "leaves at end of turn",
    "may be activated this turn",
    "unknown stats",
]
"""A property of a card.

A card's `own way` is its `procedure`, or the Summon that its kind of card has. `cannot be
destroyed`, `cannot be targeted` and `unaffected` are about the player's own effects. A card with
`unknown stats` has had its ATK or DEF changed, and matches no query about them. One that `may be
protected` is never picked to be destroyed. A Fusion Monster that must be Summoned its own way, and
has a `procedure`, has no other unless it `may be fusion summoned`. A `fusion substitute`, from
the hand, the field or the GY, can be any one material that a Fusion Monster names.
"""

Barred = Literal[
    "summon",
    "normal summon",
    "special summon",
    "fusion summon",
    "ritual summon",
    "synchro summon",
    "xyz summon",
    "link summon",
    "summon together",
    "activation",
    "set",
    "add to hand",
    "send to graveyard",
    "banish",
    "draw",
    "material",
]
"""What a lock can forbid. `activation` is of a card or an effect, and `summon together` is
of two or more monsters at once."""

Likeness = Literal[
    "same",
    "different",
    "lower",
    "higher",
    "at most",
    "at least",
    "one lower",
    "one higher",
    "one apart",
    "same in exactly one",
    "mentions",
    "mentioned",
    "mentioned as material",
]
"""How one card compares with another. It `mentions` the other, or is `mentioned` on it."""

STATES = (
    "face-up",
    "face-down",
    "normal summoned",
    "special summoned",
    "fusion summoned",
    "ritual summoned",
    "synchro summoned",
    "xyz summoned",
    "link summoned",
    "from extra deck",
    "equipped",
    "equipped with monster",
    "has materials",
    "monster card",
)
"""The values of `state` in a query. A `monster card` is one whatever it is treated as."""

SELF = "self"
"""The label of the effect's own card."""
EVENT = "event"
"""The label of the card that a trigger's event happened to."""
HOST = "host"
"""The label of the monster that the effect's card is equipped to."""
ALL = "all"
