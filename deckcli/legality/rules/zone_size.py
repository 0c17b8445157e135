"""`zone-size`: a zone holds too many cards or too few, wherever its unknown cards belong."""

from collections.abc import Iterator
from itertools import takewhile

from deckcli.base.words import counted, listed
from deckcli.formats import Rulebook
from deckcli.legality.deck_counts import Tally
from deckcli.legality.rules.bounds import breach, demand
from deckcli.model import Deck, Finding, Zone


def check(tally: Tally, book: Rulebook) -> Iterator[Finding]:
    zones = book.ruleset.zones
    if not tally.sizes.keys() <= zones.keys():
        absent = (book.ruleset.game.zone(zone) for zone in tally.sizes if zone not in zones)
        zones = {**zones, **{zone.id: zone._replace(max=0) for zone in absent}}
    found = False
    for zone in zones.values():
        size = tally.sizes.get(zone.id, 0)
        low, high = _range(tally, book, [zone.id]) if tally.unknown else (size, size)
        if fault := breach(zone, low, high):
            found = True
            yield _finding(tally, book, zone, fault.total, fault.change)
    if tally.unknown and not found:
        yield from _together(tally, book)


def _range(tally: Tally, book: Rulebook, zones: list[str]) -> tuple[int, int]:
    known = sum(tally.known_in(zones).values())
    certain, possible = tally.unknown_in(zones)
    return known + certain - _adrift(tally.deck, book, zones), known + possible


def _adrift(deck: Deck, book: Rulebook, zones: list[str]) -> int:
    """The cards below a strange line, which may be a heading in other words for a zone that the list has none for."""
    room = max((zone.max or 0 for zone in _unheaded_reserves(deck, book)), default=0)
    below = takewhile(lambda entry: not entry.optional, reversed(deck.entries))
    count = sum(entry.count for entry in below if entry.zone in zones and entry.card.known)
    return count if count <= room and any(entry.optional for entry in deck.entries) else 0


def _finding(tally: Tally, book: Rulebook, zone: Zone, size: int, change: int) -> Finding:
    deck, ruleset = tally.deck, book.ruleset
    bound = "" if size == tally.sizes.get(zone.id, 0) else "at most " if change > 0 else "at least "
    message = f"the {zone.name} has {bound}{counted(size, 'card')}; {ruleset.id} "
    message += demand(zone) if zone.id in ruleset.zones else f"has no {zone.name}"
    heading = deck.decklist.headings.get(zone.id)
    lines = [heading] if heading else [line for line, entry in deck.rows() if entry.zone == zone.id][:1]
    fix = f"{'add' if change > 0 else 'remove'} {counted(abs(change), 'card')}"
    if change < 0 and deck.decklist.syntax == "text" and zone.id == ruleset.game.main:
        spare = next((other for other in _unheaded_reserves(deck, book) if -change <= (other.max or 0)), None)
        fix += f', or write "{spare.heading}" above those of the {spare.name}' if spare else ""
    return Finding("zone-size", "error", message, lines=lines, fix=fix)


def _unheaded_reserves(deck: Deck, book: Rulebook) -> list[Zone]:
    return [zone for zone in book.ruleset.zones.values() if zone.reserve and zone.id not in deck.decklist.headings]


def _together(tally: Tally, book: Rulebook) -> Iterator[Finding]:
    """Each zone could be right by itself, yet an unknown card cannot be in two, or in none."""
    for zone_ids in {entry.zones: None for entry in tally.unknown if len(entry.zones) > 1}:
        zones = [book.ruleset.zones[zone] for zone in zone_ids if zone in book.ruleset.zones]
        ranges = [_range(tally, book, [zone.id]) for zone in zones]
        least = sum(max(zone.min, low) for zone, (low, _) in zip(zones, ranges, strict=True))
        most = sum(
            high if zone.max is None else min(zone.max, high) for zone, (_, high) in zip(zones, ranges, strict=True)
        )
        low, high = _range(tally, book, list(zone_ids))
        if high < least or low > most:
            names = listed([f"the {zone.name}" for zone in zones])
            size, bound = (high, f"at least {least}") if high < least else (low, f"at most {most}")
            message = f"{names} have {counted(size, 'card')}, wherever the unknown ones belong; they must have {bound}"
            fix = f"add {counted(least - high, 'card')}" if high < least else f"remove {counted(low - most, 'card')}"
            yield Finding("zone-size", "error", message, fix=fix)
