"""The effect language: what a card does, as data that a player could write.

These classes are the one definition of it. `schema` validates files against them, and a key that
ends in `_` here is written without it. Every `of` is a query, as `card_queries` extends them; an
empty one matches any card. A *label* names the cards that an earlier step moved or chose.
"""

from dataclasses import dataclass
from typing import Literal

from deckcli.effects.vocabulary import (
    Barred,
    Cause,
    Destination,
    Duration,
    Happening,
    Keyword,
    Likeness,
    Limit,
    Manner,
    Place,
    SummonKind,
    Timing,
)


@dataclass(frozen=True)
class Relation:
    """How a card must compare with the cards of a label, or of some places."""

    is_: Likeness
    to: str = ""
    """A label."""
    fields: tuple[str, ...] = ("name",)
    """The fields to compare, such as `level`. The relation must hold for each."""
    in_: tuple[Place, ...] = ()
    """Instead of a label: compares it with the cards that are here."""


@dataclass(frozen=True)
class Condition:
    """Counts the cards that match, in some places or of a label."""

    of: str = ""
    in_: tuple[Place, ...] = ()
    card: str = ""
    """A label. Only its cards are counted, and `in` may be left out."""
    at_least: int = 1
    at_most: int | None = None
    """To ask for none, write `at_least = 0` and `at_most = 0`."""
    other: bool = False
    """Whether the effect's own card is left out."""
    different: tuple[str, ...] = ()
    """Cards that are alike in this field, such as `name`, count as one."""
    happened: Happening | None = None
    """Asks instead whether this has happened to a matching card this turn. The count is 0 or 1."""
    any: tuple["Condition", ...] = ()
    """Asks instead whether one of these holds."""
    more_than: tuple[Place, ...] = ()
    """Asks instead whether the count exceeds the number of cards in these places."""


@dataclass(frozen=True)
class Event:
    """Narrows what sets a trigger off."""

    of: str | None = None
    """The cards that it may happen to, as they were or as they are. By default, the card itself."""
    other: bool = False
    """Whether the effect's own card is left out of `of`."""
    from_: tuple[Place, ...] = ()
    to: tuple[Place, ...] = ()
    by: tuple[Cause, ...] = ()
    """One of these must be a cause."""
    by_card: str = ""
    """A query for the card whose effect or cost did it, or that the material was used for."""
    using: str = ""
    """A query that one of a Summon's materials must match."""
    was: str = ""
    """A query that the card must have matched just before, such as `state=face-down`."""
    can_miss: bool = False
    """Whether it must be the last thing that happened, as with "When ... you can"."""


@dataclass(frozen=True)
class Material:
    of: str = ""
    count: int = 1
    or_more: bool = False
    from_: tuple[Place, ...] = ()
    """Where it must be, if the card says."""


@dataclass(frozen=True)
class StandIn:
    """Monsters on the field that may count as something else, for this monster's Summon."""

    of: str = ""
    level: int | None = None
    tuner: bool = False
    at_most: int | None = None


@dataclass(frozen=True)
class Materials:
    """What an Extra Deck monster is made of, or what an evolution creature is put on."""

    need: tuple[Material, ...]
    including: tuple[str, ...] = ()
    """Queries that at least one of the materials must match, each."""
    same: tuple[str, ...] = ()
    """Fields in which all are alike."""
    different: tuple[str, ...] = ()
    """Fields in which no two are alike."""
    one_from_each: tuple[Place, ...] = ()
    """Places that must each give at least one."""
    stand_in: StandIn | None = None


@dataclass(frozen=True)
class Using:
    """Where a Summon takes its materials or Tributes from."""

    from_: tuple[Place, ...] = ("hand", "monster zone")
    to: Destination = "graveyard"
    of: str = ""
    including: tuple[str, ...] = ()
    """Queries that at least one of the materials must match, each."""
    with_: tuple[str, ...] = ()
    """Labels whose cards must be among the materials, wherever they are."""
    at_least: int = 1
    at_most: int | None = None
    exact_levels: bool = False
    """For a Ritual Summon: whether the Levels must equal the monster's, and not exceed it."""
    how: Manner | None = None


@dataclass(frozen=True)
class Grant:
    """A change to a card. It lasts while the card stays, or in Duel Masters until the turn ends."""

    keywords: tuple[Keyword, ...] = ()
    name: str = ""
    race: str = ""
    attribute: str = ""
    level: int | None = None
    add_level: int = 0
    level_of: str = ""
    """A label. The card's Level becomes that card's."""
    add_level_of: str = ""
    atk: int | None = None
    def_: int | None = None
    add_atk: int = 0
    add_def: int = 0
    type: tuple[str, ...] = ()
    """What a token or a Trap Monster is besides a Monster, such as `Normal` or `Tuner`.
    A monster that is placed in the Spell & Trap Zone is a Spell, unless this is `Trap`."""
    material_only_for: str = ""
    """A query for the only monsters that it may be a material of."""
    this_turn: bool = False
    """Whether the change ends with the turn, in Yu-Gi-Oh! too."""
    add_power: int = 0
    add_attack_power: int = 0
    """Power that it has only while it is attacking."""
    add_breaks: int = 0
    """How many more shields its attack breaks."""
    add_cost: int = 0
    least_cost: int = 0
    """A negative `add_cost` lowers no cost below this."""


@dataclass(frozen=True)
class Lock:
    """Something that the player may not do."""

    no: Barred
    of: str = ""
    """The cards that it is forbidden for. "Except Fiends" is `-race=Fiend`."""
    from_: tuple[Place, ...] = ()
    """It is forbidden only for cards that are here."""
    lasts: Duration = "rest of turn"
    """`whole turn` looks back too. In an `always` effect, a lock lasts as the effect does."""
    card: str = "self"
    """For `while on field`: the label of the card that must stay."""
    named_as: str = ""
    """It is forbidden only for cards with the name of this label's, or of one on the `field`."""


@dataclass(frozen=True)
class Step:
    """One thing that an effect does. It has exactly one verb, of those down to `aside`."""

    move: int | str | None = None
    """Moves cards `to` a place: a number of those `of` and `from`, `all` of them, or a label's."""
    choose: int | str | None = None
    """Picks cards as `move` does, to give them a `label`. In a `cost`, it targets them."""
    reveal: int | str | None = None
    """Picks cards as `move` does, and shows them."""
    draw: int = 0
    look: int = 0
    """Looks at the top cards of the Deck, and takes one that is `of` to the hand.
    In Duel Masters it takes `up_to` so many, `to` a place, and the others go to `rest`."""
    mill: int = 0
    """Moves the top cards of the Deck `to` the graveyard, or to another place."""
    summon: SummonKind | None = None
    """Summons a monster `of` and `from`, `using` materials or Tributes."""
    token: int = 0
    """Special Summons so many tokens, which `gains` describes."""
    grant: int | str | None = None
    """Picks cards as `move` does, and gives them what `gains` says."""
    extra_summon: bool = False
    """Allows a second Normal Summon this turn, of a monster that is `of`."""
    lock: Lock | None = None
    pay: int | Literal["half"] = 0
    """Life Points that are paid or lost."""
    damage: int = 0
    """Life Points that the opponent loses."""
    opponent_gains: int = 0
    """Life Points that the opponent gains."""
    either: tuple[tuple["Step", ...], ...] = ()
    """The player picks one of these lists of steps."""
    at_end_of_turn: tuple["Step", ...] = ()
    """Steps that wait until the End Phase."""
    tap: int | str | None = None
    """Picks cards as `move` does, and taps them."""
    untap: int | str | None = None
    """Picks cards as `move` does, and untaps them."""
    extra_turn: Literal["free", "then lose"] | None = None
    """Gives a turn after this one. With `then lose`, the player loses the game at its end."""
    aside: str = ""
    """Something that changes nothing against an opponent who does nothing, in a few words."""

    of: str = ""
    from_: tuple[Place, ...] = ()
    """With a label, its cards must be here, if any place is given."""
    among: str = ""
    """A label. The cards are picked from its cards, wherever they are."""
    up_to: int | None = None
    """The most that may be picked. The verb's number is then the least."""
    for_each: Condition | None = None
    """Multiplies by its count the verb's number and `up_to`, or for `grant` what is added."""
    except_: tuple[str, ...] = ()
    """Labels whose cards may not be picked. "Other" is `self`."""
    with_: tuple[str, ...] = ()
    """Labels whose cards must be among those picked."""
    including: tuple[str, ...] = ()
    """Queries that at least one of the cards picked must match, each."""
    different: tuple[str, ...] = ()
    """Fields in which no two of the cards picked are alike."""
    relation: tuple[Relation, ...] = ()
    to: Destination | None = None
    """With `how`, it is the graveyard unless given."""
    how: Manner | None = None
    rest: Destination | None = None
    """For `look`: where the cards that are not taken go. By default, the bottom of the deck."""
    tapped: bool = False
    """Whether the cards are put into the mana zone tapped."""
    shield_triggers: bool = False
    """Whether shields that are put into the hand may use their shield triggers."""
    face_down: bool = False
    """Whether the cards are banished or Special Summoned face-down, and so are of no more use."""
    host: str = ""
    """A label: the monster to equip or attach `to`, or to take `materials` from. By default,
    the effect's own card; `all` takes materials from any of the player's monsters. To a `linked
    zone`, it is the monster that must point there."""
    over: str = ""
    """A label: the monsters that become the Xyz Materials of the one that is Special Summoned."""
    counts_as: SummonKind | None = None
    """The Summon that a Special Summon is treated as."""
    ignoring_conditions: bool = False
    told_as: Literal["pay", "take", "lose"] = "pay"
    """For `pay`: the verb that reports use. `take` is for damage."""
    gains: Grant | None = None
    """For `move` and `summon` too: what the cards have from the moment that they arrive."""
    using: Using | None = None
    label: str = ""
    """Names the cards of this step. A label follows its cards as later steps move them, and
    steps with the same label add to it."""
    if_: tuple[Condition, ...] = ()
    """The step is passed over unless all of these hold."""
    optional: bool = False
    """Whether the player may pass over it. Every other step must be possible."""


@dataclass(frozen=True)
class Effect:
    when: tuple[Timing, ...]
    """Any one of these."""
    in_: tuple[Place, ...] = ()
    """Where the card must be. By default: the hand for `activated` and `procedure`, or the Extra
    Deck; anywhere for what happens to the card itself; and else face-up on the field, as what it
    is, so that a monster in the Spell & Trap Zone has no effects."""
    event: Event | None = None
    if_: tuple[Condition, ...] = ()
    cost: tuple[Step, ...] = ()
    """Costs and targets, in order."""
    do: tuple[Step, ...] = ()
    """In an `always` effect: `grant`, `lock` and `extra_summon`, which hold while it applies."""
    mandatory: bool = False
    """Whether a trigger must be used."""
    limit: Limit | None = None
    times: int = 1
    """How many uses the limit allows, if it is more than once."""
    shared: str = ""
    """A card's effects with the same word here count toward one limit."""
    first_action: bool = False
    """Whether it is used only at the start of the Main Phase."""
    turn_it_is_set: bool = False
    """Whether a Trap or Quick-Play Spell may be `activated` so in the turn that it was Set."""
    first_turn_only: bool = False
    """Whether a whole game leaves it out, as what it costs later is not known. With `always`,
    that goes for the whole card."""
    given_to: str = ""
    """A query for the player's other creatures that have this effect too, as with Survivor."""

    # The rest are facts about the card, for an `always` effect. They hold everywhere, even negated.
    materials: Materials | None = None
    keywords: tuple[Keyword, ...] = ()
    attack_cost: int = 0
    """The Life Points that are paid for each of its attacks."""
    summoned_by: str = ""
    """A query for the cards whose effects are its own way to be Special Summoned."""
    material_only_for: str = ""
    """A query for the only monsters that it may be a material of."""
    also_named: tuple[str, ...] = ()
    """Archetypes that it is always treated as."""
    not_named: tuple[str, ...] = ()
    mentions: tuple[str, ...] = ()
    """The card names in its text."""
