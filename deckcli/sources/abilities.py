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
_DRAW = re.compile(r"draw (?:up to )?(a|\d) cards?(?:\. then discard (a|\d) cards? from your hand)?")
_RAMP = re.compile(r"put the top (?:(\d) )?cards? of your deck into your mana zone")
_DISCOUNT = re.compile(
    r"your (?P<kind>creatures|spells)(?: that have (?P<race>[\w ]+) in their race)? each cost (?P<less>\d) less"
    r" to (?:summon|cast)\. they can't cost less than (?P<floor>\d)"
)
# Against an opponent who never has a creature or takes a turn, these change nothing: leaving them out is exact.
_IDLE = re.compile(
    r"(?:\w+ (?:and \w+ )?)?(?:slayer|stealth|blocker)|power attacker \+\d+"
    r"|this creature (?:can't be (?:blocked|attacked)[^.]*|can attack untapped [^.]*|can't attack creatures"
    r"|attacks each turn if able)"
    r"|when(?:ever)? this creature (?:blocks|battles|wins a battle|is attacked|becomes blocked|is blocked)\b.*"
    r"|whenever (?:an opponent's creature attacks|your opponent (?:summons|casts|would choose))\b.*"
    r"|(?:at the end of each of your turns, you may untap this creature)"
)
_REMOVAL = re.compile(
    r"destroy (?:one|up to \d|all|each) (?:of )?your opponent's|destroy all (?:\w+ )?creatures"
    r"|opponent (?:chooses|destroys) (?:one|\d) of his (?:\w+ )?creatures"
    r"|(?:opponent's (?:\w+ )?creatures|(?:a|up to \d) (?:\w+ )?creatures?) in the battle zone[^.]* (?:and|\. )"
    r"(?:return (?:it|them) to|put (?:it|them) (?:into|on top of)|add it to) (?:his|its|their)"
)
_DRAWBACK = re.compile(
    r"only if|can't attack(?! creatures)|costs? \d more|you lose the game|(?:doesn't|don't) untap|skip "
    r"|from your mana zone (?:into your graveyard|to your hand|into your hand)|in your mana zone and (?:return|put)"
    r"|(?<!may )discard (?:\w+ )?(?:your hand|cards? (?:at random )?from your hand)"
    r"|each player (?:discards|chooses|returns)"
    r"|(?<!may )destroy (?:one|\d|all) (?:of )?your (?!opponent)"
    r"|(?<!may )destroy (?:this creature|all (?:other )?creatures)"
    r"|(?<!may )return (?:this creature|it|each \w*|all \w* ?creatures)[^.]*"
    r" to (?:your|its owner's|their owners') hand(?! instead)"
    r"|(?:turns?|attacks|attacking)[^.]*, destroy it|put into the battle zone tapped"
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
        elif effect := _effect(line, card_type):
            fields |= effect
        elif not _IDLE.fullmatch(line):
            abilities += ["removal"] if _REMOVAL.search(line) else []
            if fields.get("unmodelled") != "drawback":
                fields["unmodelled"] = "drawback" if _DRAWBACK.search(line) else "text"
            fields |= _effect(line.split(". ")[0], card_type)
    return ({"ability": list(dict.fromkeys(abilities))} if abilities else {}) | fields


def _lines(text: str) -> Iterator[str]:
    for line in _REMINDER.sub("", text.replace("’", "'")).lower().split("\n"):
        line = line.strip(" .")
        # An evolution's line sometimes runs on into the next ability.
        yield from filter(None, line.split(". ", 1) if _EVOLUTION.match(line) else [line])


def _effect(line: str, card_type: str) -> dict[str, Any]:
    if discount := _DISCOUNT.fullmatch(line):
        query = f"is:{discount['kind'][:-1]}" + (f' race:"{discount["race"]}"' if discount["race"] else "")
        return {"discount": int(discount["less"]), "discount_for": query, "discount_floor": int(discount["floor"])}
    if card_type != "Spell":
        line = line[entry.end() :] if (entry := _ON_ENTRY.match(line)) else ""
    if draw := _DRAW.fullmatch(line):
        amounts = zip(("draws", "discards"), draw.groups(), strict=True)
        return {field: 1 if amount == "a" else int(amount) for field, amount in amounts if amount}
    return {"ramp": int(ramp[1] or 1)} if (ramp := _RAMP.fullmatch(line)) else {}


def _races(phrase: str, races: Collection[str]) -> list[str]:
    """The races in `one of your Gladiators or Earth Eaters`. Plurals are irregular, and some are misprinted."""
    if part := re.search(r"that has (.+) in its race", phrase):
        return sorted(race for race in races if part[1] in race.lower())
    by_fold = {fold(race): race for race in races}
    names = re.split(r" and | or ", re.sub(r"one of your |\ban? ", "", phrase))
    nearest = (get_close_matches(fold(name), by_fold, 1, 0.75) for name in names)
    return [by_fold[near[0]] if near else name.title() for name, near in zip(names, nearest, strict=True)]
