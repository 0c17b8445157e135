"""`zone-size`: a zone holds too many cards or too few, wherever its unknown cards belong."""

from collections.abc import Iterator
from itertools import takewhile

from deckcli.base.words import join_words, pluralize
from deckcli.formats import FormatOnDate
from deckcli.legality.deck_counts import DeckCounts
from deckcli.legality.rules.bounds import breach, demand
from deckcli.model import Deck, Finding, Zone


def check(deck_counts: DeckCounts, format_on_date: FormatOnDate) -> Iterator[Finding]:
    zones = format_on_date.format.zones
    if not deck_counts.sizes.keys() <= zones.keys():
        absent = (
            format_on_date.format.game.zone(zone) for zone in deck_counts.sizes if zone not in zones
        )
        zones = {**zones, **{zone.id: zone._replace(max=0) for zone in absent}}
    found = False
    for zone in zones.values():
        size = deck_counts.sizes.get(zone.id, 0)
        low, high = (
            _range(deck_counts, format_on_date, [zone.id]) if deck_counts.unknown else (size, size)
        )
        if fault := breach(zone, low, high):
            found = True
            yield _finding(deck_counts, format_on_date, zone, fault.total, fault.change)
    if deck_counts.unknown and not found:
        yield from _together(deck_counts, format_on_date)


def _range(
    deck_counts: DeckCounts, format_on_date: FormatOnDate, zones: list[str]
) -> tuple[int, int]:
    known = sum(deck_counts.known_in(zones).values())
    certain, possible = deck_counts.unknown_in(zones)
    return known + certain - _adrift(deck_counts.deck, format_on_date, zones), known + possible


def _adrift(deck: Deck, format_on_date: FormatOnDate, zones: list[str]) -> int:
    """The cards below a strange line, which may be a heading in other words for a zone that the list has none for."""
    room = max((zone.max or 0 for zone in _unheaded_reserves(deck, format_on_date)), default=0)
    below = takewhile(lambda entry: not entry.may_be_no_card, reversed(deck.entries))
    count = sum(entry.count for entry in below if entry.zone in zones and entry.card.known)
    return count if count <= room and any(entry.may_be_no_card for entry in deck.entries) else 0


def _finding(
    deck_counts: DeckCounts, format_on_date: FormatOnDate, zone: Zone, size: int, change: int
) -> Finding:
    deck, format = deck_counts.deck, format_on_date.format
    bound = (
        ""
        if size == deck_counts.sizes.get(zone.id, 0)
        else "at most "
        if change > 0
        else "at least "
    )
    message = f"the {zone.name} has {bound}{pluralize(size, 'card')}; {format.id} "
    message += demand(zone) if zone.id in format.zones else f"has no {zone.name}"
    heading = deck.decklist.headings.get(zone.id)
    lines = (
        [heading]
        if heading
        else [line for line, entry in deck.numbered_entries() if entry.zone == zone.id][:1]
    )
    fix = f"{'add' if change > 0 else 'remove'} {pluralize(abs(change), 'card')}"
    if change < 0 and deck.decklist.syntax == "text" and zone.id == format.game.main_zone:
        spare = next(
            (
                other
                for other in _unheaded_reserves(deck, format_on_date)
                if -change <= (other.max or 0)
            ),
            None,
        )
        fix += f', or write "{spare.heading}" above those of the {spare.name}' if spare else ""
    return Finding("zone-size", "error", message, lines=lines, fix=fix)


def _unheaded_reserves(deck: Deck, format_on_date: FormatOnDate) -> list[Zone]:
    return [
        zone
        for zone in format_on_date.format.zones.values()
        if zone.is_reserve and zone.id not in deck.decklist.headings
    ]


def _together(deck_counts: DeckCounts, format_on_date: FormatOnDate) -> Iterator[Finding]:
    """Each zone could be right by itself, yet an unknown card cannot be in two, or in none."""
    for zone_ids in {
        entry.possible_zones: None for entry in deck_counts.unknown if len(entry.possible_zones) > 1
    }:
        zones = [
            format_on_date.format.zones[zone]
            for zone in zone_ids
            if zone in format_on_date.format.zones
        ]
        ranges = [_range(deck_counts, format_on_date, [zone.id]) for zone in zones]
        least = sum(max(zone.min, low) for zone, (low, _) in zip(zones, ranges, strict=True))
        most = sum(
            high if zone.max is None else min(zone.max, high)
            for zone, (_, high) in zip(zones, ranges, strict=True)
        )
        low, high = _range(deck_counts, format_on_date, list(zone_ids))
        if high < least or low > most:
            names = join_words([f"the {zone.name}" for zone in zones])
            size, bound = (high, f"at least {least}") if high < least else (low, f"at most {most}")
            message = f"{names} have {pluralize(size, 'card')}, wherever the unknown ones belong; they must have {bound}"
            fix = (
                f"add {pluralize(least - high, 'card')}"
                if high < least
                else f"remove {pluralize(low - most, 'card')}"
            )
            yield Finding("zone-size", "error", message, fix=fix)
