"""`zone-size`: a zone holds too many cards or too few, wherever its unknown cards belong.

Fails: a Main Deck of 39 cards. Passes: 60 known cards and an unknown one under no heading, as that
one may belong in the Extra Deck.
"""

from collections.abc import Iterator, Mapping, Sequence

from deckcli.base.words import join_words, pluralize
from deckcli.decklists.syntaxes import SYNTAXES
from deckcli.formats import FormatOnDate
from deckcli.legality.deck_counts import DeckCounts, TotalRange
from deckcli.legality.rules.bounds import Breach, find_breach, requirement
from deckcli.model import Deck, Finding, Format, Zone

PUBLIC_MESSAGES = {"zone-size": "a zone has too many or too few cards"}


def check(deck_counts: DeckCounts, format_on_date: FormatOnDate) -> Iterator[Finding]:
    format = format_on_date.format
    is_any_zone_wrong = False
    for zone in _zones_to_check(deck_counts, format).values():
        least = most = deck_counts.zone_sizes.get(zone.id, 0)
        if deck_counts.unknown:
            least, most = _possible_size([zone.id], deck_counts)
        breach = find_breach(zone, least, most)
        if breach:
            is_any_zone_wrong = True
            yield _finding(zone, breach, deck_counts, format)

    if deck_counts.unknown and not is_any_zone_wrong:
        for zone_ids in dict.fromkeys(entry.possible_zones for entry in deck_counts.unknown):
            if len(zone_ids) > 1:
                yield from _check_together(zone_ids, deck_counts, format)


def _zones_to_check(deck_counts: DeckCounts, format: Format) -> Mapping[str, Zone]:
    """The format's zones, and with room for no card, any other zone that the deck uses."""
    if deck_counts.zone_sizes.keys() <= format.zones.keys():
        return format.zones
    zones = dict(format.zones)
    for zone_id in deck_counts.zone_sizes:
        if zone_id not in zones:
            zones[zone_id] = format.game.zone(zone_id)._replace(max=0)
    return zones


def _possible_size(zone_ids: Sequence[str], deck_counts: DeckCounts) -> TotalRange:
    known = sum(deck_counts.known_cards(zone_ids).values())
    unknown = deck_counts.unknown_count(zone_ids)
    return TotalRange(least=known + unknown.least, most=known + unknown.most)


def _reserves_without_heading(deck: Deck, format: Format) -> list[Zone]:
    headings = deck.decklist.headings
    return [zone for zone in format.zones.values() if zone.is_reserve and zone.id not in headings]


def _finding(zone: Zone, breach: Breach, deck_counts: DeckCounts, format: Format) -> Finding:
    size = pluralize(breach.total, "card")
    if breach.total != deck_counts.zone_sizes.get(zone.id, 0):
        bound = "at most" if breach.change > 0 else "at least"
        size = f"{bound} {size}"
    demand = requirement(zone) if zone.id in format.zones else f"has no {zone.name}"
    return Finding(
        rule="zone-size",
        severity="error",
        message=f"the {zone.name} has {size}; {format.id} {demand}",
        lines=_start_of(zone, deck_counts.deck),
        fix=_fix(zone, breach, deck_counts.deck, format),
    )


def _start_of(zone: Zone, deck: Deck) -> list[int]:
    """The line of the zone's heading, or else of its first card, if it has either."""
    heading_line = deck.decklist.headings.get(zone.id)
    if heading_line:
        return [heading_line]
    for line, entry in deck.numbered_entries():
        if entry.zone == zone.id:
            return [line]
    return []


def _fix(zone: Zone, breach: Breach, deck: Deck, format: Format) -> str:
    if breach.change > 0:
        return f"add {pluralize(breach.change, 'card')}"
    excess = -breach.change
    fix = f"remove {pluralize(excess, 'card')}"
    may_lack_a_heading = SYNTAXES[deck.decklist.syntax].is_free_form
    if may_lack_a_heading and zone.id == format.game.main_zone:
        for reserve in _reserves_without_heading(deck, format):
            if excess <= (reserve.max or 0):
                return f'{fix}, or write "{reserve.heading}" above those of the {reserve.name}'
    return fix


def _check_together(
    zone_ids: Sequence[str], deck_counts: DeckCounts, format: Format
) -> Iterator[Finding]:
    """Each zone could be right by itself, yet an unknown card cannot be in two, or in none."""
    zones = [format.zones[zone_id] for zone_id in zone_ids if zone_id in format.zones]
    least_allowed = 0
    most_allowed = 0
    for zone in zones:
        size = _possible_size([zone.id], deck_counts)
        least_allowed += max(zone.min, size.least)
        most_allowed += size.most if zone.max is None else min(zone.max, size.most)

    together = _possible_size(zone_ids, deck_counts)
    if together.most < least_allowed:
        total = together.most
        demand = f"at least {least_allowed}"
        fix = f"add {pluralize(least_allowed - total, 'card')}"
    elif together.least > most_allowed:
        total = together.least
        demand = f"at most {most_allowed}"
        fix = f"remove {pluralize(total - most_allowed, 'card')}"
    else:
        return
    names = join_words([f"the {zone.name}" for zone in zones])
    message = (
        f"{names} have {pluralize(total, 'card')}, wherever the unknown ones belong; "
        f"they must have {demand}"
    )
    yield Finding(rule="zone-size", severity="error", message=message, fix=fix)
