"""Derives a Duel Masters card's abilities from its text.

A line counts only when it is, whole, one of the forms below. So a card that mentions or grants a keyword does not get
it, and every other line marks the card as not fully modelled.
"""

import re
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from typing import Any

from deckcli.base.words import fold

_KEYWORDS = {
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
_REMINDER = re.compile(r"\s*\([^()]*(?:\)|$)")
_EVOLUTION = re.compile(r"(vortex )?evolution\W+put on (.+)")
_ON_ENTRY = re.compile(r"when you put this creature into the battle zone, (?:you may )?")
_DRAW = re.compile(
    r"draw (?:up to )?(a|\d) cards?(?:\. then discard (a|\d) cards? from your hand)?"
)
_RAMP = re.compile(r"put the top (?:(\d) )?cards? of your deck into your mana zone")
_DISCOUNT = re.compile(
    r"your (?P<kind>creatures|spells)(?: that have (?P<race>[\w ]+) in their race)?"
    r"(?: and your opponent's creatures)? each cost (?:up to )?(?P<less>\d) less"
    r" to (?:summon|cast)\. they can't cost less than (?P<floor>\d)"
)
# Against an opponent who never has a creature or takes a turn, these change nothing: leaving them out is exact.
_IDLE = re.compile(
    r"(?:\w+ (?:and \w+ )?)?(?:slayer|stealth|blocker)|power attacker \+\d+"
    r"|this creature (?:can't be (?:blocked|attacked)[^.]*|can attack (?:untapped|only) .*|can't attack creatures"
    r"|attacks each turn if able)"
    r"|when(?:ever)? this creature (?:blocks|battles|wins a battle|is attacked|becomes blocked|is blocked)\b.*"
    r"|whenever (?:an opponent's creature attacks|your opponent (?:summons|casts|would choose))\b.*"
    r"|(?:at the end of each of your turns, you may untap this creature)"
)
_REMOVAL = re.compile(
    r"destroy (?:one|\d|up to \d|any number|all|each) (?:of )?your opponent's"
    r"|destroy (?:all|a|the) (?:\w+ )?creature|opponent (?:chooses|destroys)(?: and destroys)? (?:one|\d) of his"
    r" (?:\w+ )?creatures(?! in the battle zone that can attack)"
    r"|(?:opponent's (?:[\w-]+ ){0,3}|choose (?:a|\d|up to \d) (?:[\w-]+ )?)creatures? in (?:the )?battle zone.*?"
    r"\b(?:destroys?|returns?|puts?|add) (?:it|them|th(?:at|e other|e top card of that)|all those)\b"
    r"|return (?:all|each) (?:other )?creatures? (?:in|from) the battle zone"
)
# What a player may decline, or what happens only once a creature is lost, costs nothing in a goldfish game.
_AVOIDABLE = re.compile(
    r"^(?:\$tap|silent skill|choose a number|when this creature (?:is destroyed|would be|leaves|is put into your))\b.*"
    r"|\b(?:you may|up to \d|any number of)\b.*"
)
_DRAWBACK = re.compile(
    # It is harder to play, or makes other cards so.
    r"only if|costs? \d more|players can't cast|(?:doesn't|don't|you can't) untap"
    # Fewer creatures attack.
    r"|can't attack(?! creatures| you)|put into the battle zone tapped|(?<!'t )\btap (?:this|all creatures|the rest)"
    # Mana or cards in hand are lost.
    r"|(?:from|and) your mana zone (?:in)?to your|in your mana zone and (?:return|put)|from your hand to your shields"
    r"|each player (?:discards|chooses|returns|puts all)|that player chooses"
    r"|discard (?:\w+ )?(?:your hand|cards? (?:at random )?from your hand)"
    # Creatures are lost.
    r"|(?:destroy|return|put) (?:one|\d|all) (?:of )?your (?:other )?creatures"
    r"|destroy (?:this creature|the creature|all (?:\w+ )?creatures)"
    r"|return (?:this creature|each creature|all (?:other )?creatures)"
    r"|(?:turns?|attacks|attacking)[^.]*, (?:destroy it|return it to your hand(?! instead))"
    r"|you lose the game|\bskip "
)


def derive(text: str, card_type: str, races: Collection[str]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    abilities: list[str] = []
    for line in _lines(text):
        if line in _KEYWORDS:
            abilities.append(_KEYWORDS[line])
        elif evolution := _EVOLUTION.fullmatch(line):
            fields["evolves_from"] = _races(evolution[2], races)
            abilities += ["vortex"] if evolution[1] else []
        elif effect := _effect(line, card_type, races):
            fields |= effect
        elif not _IDLE.fullmatch(line):
            abilities += ["removal"] if _REMOVAL.search(line) else []
            if fields.get("unmodelled") != "drawback":
                fields["unmodelled"] = (
                    "drawback" if _DRAWBACK.search(_AVOIDABLE.sub("", line)) else "text"
                )
            fields |= _effect(line.split(". ")[0], card_type, races)
    return ({"ability": list(dict.fromkeys(abilities))} if abilities else {}) | fields


def _lines(text: str) -> Iterator[str]:
    for line in _REMINDER.sub("", text.replace("’", "'")).lower().split("\n"):
        line = line.strip(" .")
        # An evolution's line sometimes runs on into the next ability.
        yield from filter(None, line.split(". ", 1) if _EVOLUTION.match(line) else [line])


def _effect(line: str, card_type: str, races: Collection[str]) -> dict[str, Any]:
    if discount := _DISCOUNT.fullmatch(line):
        query = f"is:{discount['kind'][:-1]}"
        if discount["race"]:
            query += (
                " ("
                + " or ".join(f'race="{race}"' for race in _races_with(discount["race"], races))
                + ")"
            )
        return {
            "discount": int(discount["less"]),
            "discount_for": query,
            "discount_floor": int(discount["floor"]),
        }
    if card_type != "Spell":
        line = line[entry.end() :] if (entry := _ON_ENTRY.match(line)) else ""
    if draw := _DRAW.fullmatch(line):
        amounts = zip(("draws", "discards"), draw.groups(), strict=True)
        return {field: 1 if amount == "a" else int(amount) for field, amount in amounts if amount}
    return {"ramp": int(ramp[1] or 1)} if (ramp := _RAMP.fullmatch(line)) else {}


def _races(phrase: str, races: Collection[str]) -> list[str]:
    """The races in `one of your Gladiators or Earth Eaters`. Plurals are irregular, and some are misprinted."""
    if part := re.search(r"that has (.+) in its race", phrase):
        return _races_with(part[1], races)
    by_fold = {fold(race): race for race in races}
    names = re.split(r" and | or ", re.sub(r"one of your |\ban? ", "", phrase))
    nearest = (get_close_matches(fold(name), by_fold, 1, 0.75) for name in names)
    return [
        by_fold[near[0]] if near else name.title()
        for name, near in zip(names, nearest, strict=True)
    ]


def _races_with(words: str, races: Collection[str]) -> list[str]:
    """Whole words count: an Armored Dragon has Dragon in its race, and a Dragonoid does not."""
    return sorted(race for race in races if f" {words} " in f" {race.lower()} ") or [words.title()]
