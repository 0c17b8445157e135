"""The wordings of Duel Masters card text that `abilities` knows, in lower case."""

import re


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns))


KEYWORDS = {
    "blocker": "blocker",
    "charger": "charger",
    "shield trigger": "shield trigger",
    "shield trigger cross": "shield trigger",
    "speed attacker": "speed attacker",
    "double breaker": "double breaker",
    "triple breaker": "triple breaker",
    "this creature can't attack": "cannot attack",
    "this creature can't attack players": "cannot attack players",
}
"""The ability that a whole line gives."""

REMINDER = re.compile(r"\s*\([^()]*(?:\)|$)")
"""Text in brackets. The closing one may be missing."""

EVOLUTION = re.compile(r"(?P<vortex>vortex )?evolution\W+put on (?P<bases>.+)")
"""`evolution—put on one of your humans`"""

ON_ENTRY = re.compile(r"when you put this creature into the battle zone, (?:you may )?")

DRAW = re.compile(
    r"draw (?:up to )?(?P<draws>a|\d) cards?"
    r"(?:\. then discard (?P<discards>a|\d) cards? from your hand)?"
)
"""`draw 3 cards. then discard 2 cards from your hand`"""

RAMP = re.compile(r"put the top (?:(?P<count>\d) )?cards? of your deck into your mana zone")

DISCOUNT = re.compile(
    r"your (?P<kind>creatures|spells)(?: that have (?P<race>[\w ]+) in their race)?"
    r"(?: and your opponent's creatures)? each cost (?:up to )?(?P<less>\d) less"
    r" to (?:summon|cast)\. they can't cost less than (?P<floor>\d)"
)
"""`your spells each cost 1 less to cast. they can't cost less than 1`"""

IDLE = _any_of(
    r"(?:\w+ (?:and \w+ )?)?(?:slayer|stealth|blocker)",  # `nature and light slayer`
    r"power attacker \+\d+",
    r"this creature can't be (?:blocked|attacked)[^.]*",
    r"this creature can attack (?:untapped|only) .*",
    r"this creature can't attack creatures",
    r"this creature attacks each turn if able",
    r"when(?:ever)? this creature (?:blocks|battles|wins a battle)\b.*",
    r"when(?:ever)? this creature (?:is attacked|becomes blocked|is blocked)\b.*",
    r"whenever an opponent's creature attacks\b.*",
    r"whenever your opponent (?:summons|casts|would choose)\b.*",
    r"at the end of each of your turns, you may untap this creature",
)
"""Lines that change nothing against an opponent who never has a creature or takes a turn.

So a goldfish game is exact without them.
"""

_CHOSEN_CREATURE = (
    r"(?:opponent's (?:[\w-]+ ){0,3}|choose (?:a|\d|up to \d) (?:[\w-]+ )?)"
    r"creatures? in (?:the )?battle zone"
)
"""`choose a creature in the battle zone`"""
_IS_REMOVED = (
    r"\b(?:destroys?|returns?|puts?|add) "
    r"(?:it|them|that|the other|the top card of that|all those)\b"
)
"""`return it`"""

REMOVAL = _any_of(
    r"destroy (?:one|\d|up to \d|any number|all|each) (?:of )?your opponent's",
    r"destroy (?:all|a|the) (?:\w+ )?creature",
    (
        r"opponent (?:chooses|destroys)(?: and destroys)? (?:one|\d) of his (?:\w+ )?creatures"
        r"(?! in the battle zone that can attack)"
    ),
    f"{_CHOSEN_CREATURE}.*?{_IS_REMOVED}",
    r"return (?:all|each) (?:other )?creatures? (?:in|from) the battle zone",
)
"""Words that take an opponent's creature out of the battle zone."""

AVOIDABLE = _any_of(
    r"^(?:\$tap|silent skill|choose a number)\b.*",
    r"^when this creature (?:is destroyed|would be|leaves|is put into your)\b.*",
    r"\b(?:you may|up to \d|any number of)\b.*",
)
"""What a player may decline, or what happens only once a creature is lost.

It costs nothing in a goldfish game.
"""

DRAWBACK = _any_of(
    # It is harder to play, or makes other cards so.
    r"only if",
    r"costs? \d more",
    r"players can't cast",
    r"(?:doesn't|don't|you can't) untap",
    # Fewer creatures attack.
    r"can't attack(?! creatures| you)",
    r"put into the battle zone tapped",
    r"(?<!'t )\btap (?:this|all creatures|the rest)",
    # Mana or cards in hand are lost.
    r"(?:from|and) your mana zone (?:in)?to your",
    r"in your mana zone and (?:return|put)",
    r"from your hand to your shields",
    r"each player (?:discards|chooses|returns|puts all)",
    r"that player chooses",
    r"discard (?:\w+ )?(?:your hand|cards? (?:at random )?from your hand)",
    # Creatures are lost.
    r"(?:destroy|return|put) (?:one|\d|all) (?:of )?your (?:other )?creatures",
    r"destroy (?:this creature|the creature|all (?:\w+ )?creatures)",
    r"return (?:this creature|each creature|all (?:other )?creatures)",
    r"(?:turns?|attacks|attacking)[^.]*, (?:destroy it|return it to your hand(?! instead))",
    # The game, or a part of a turn, is lost.
    r"you lose the game",
    r"\bskip ",
)
"""Words that make a card worse than it is in a simulation that ignores them."""
