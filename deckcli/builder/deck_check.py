"""Compares the cards that a judge finds at the table with the list that was registered."""

from collections import Counter
from collections.abc import Iterator

from deckcli.base.words import copies_text, join_words, pluralize
from deckcli.legality.copy_ranges import CopyRanges, Key, ranges_by_card, ranges_by_zone_and_card
from deckcli.model import Card, Deck, Finding, Severity

RULE = "deck-check"


def differences(registered: Deck, found: Deck, is_sided: bool) -> list[Finding]:
    """A difference is an error only if no reading of either decklist could explain it away."""
    listed, counted = ranges_by_card(registered), ranges_by_card(found)
    findings = list(_other_cards(registered, found, _severity(listed, counted)))
    is_sure = _is_sure(listed) and _is_sure(counted)
    if is_sided:
        findings.extend(_other_reserve_sizes(registered, found))
    else:
        listed_zones = ranges_by_zone_and_card(registered)
        counted_zones = ranges_by_zone_and_card(found)
        findings.extend(_moved_cards(registered, found, _severity(listed_zones, counted_zones)))
        is_sure = _is_sure(listed_zones) and _is_sure(counted_zones)
    if findings or is_sure:
        return findings
    unclear = [*_unclear_lines(registered, "the list"), *_unclear_lines(found, "the cards found")]
    message = (
        f"the cards agree as they are read, but not all is clear: {join_words(unclear, most=3)}"
    )
    return [Finding(RULE, "unverified", message, fix="compare those lines by eye")]


def _unclear_lines(deck: Deck, title: str) -> list[str]:
    lines = {line for doubt in deck.likely_doubts() for line in doubt.lines}
    for line, entry in deck.numbered_entries():
        if entry.alternative or not entry.card.known:
            lines.add(line)
    return [f"line {line} of {title}" for line in sorted(lines)]


def _is_sure(ranges: CopyRanges[Key]) -> bool:
    return ranges.least == ranges.most and not ranges.most_unknown


def _severity(listed: CopyRanges[Key], counted: CopyRanges[Key]) -> Severity:
    for one, other in ((listed, counted), (counted, listed)):
        unmatched = (one.least - other.most).total()
        least_size = one.least.total() + one.least_unknown
        if unmatched > other.most_unknown or least_size > other.most.total() + other.most_unknown:
            return "error"
    return "unverified"


def _other_cards(registered: Deck, found: Deck, severity: Severity) -> Iterator[Finding]:
    listed, counted = registered.all_cards(), found.all_cards()
    for card in [*(counted - listed), *(listed - counted)]:
        how_many = copies_text(counted[card]) if counted[card] else "no copy"
        yield Finding(
            rule=RULE,
            severity=severity,
            message=f"found {how_many} of {card.name}; the list has {listed[card] or 'none'}",
            cards=[card.name],
            lines=found.lines_of([card]),
        )


def _moved_cards(registered: Deck, found: Deck, severity: Severity) -> Iterator[Finding]:
    """The cards that are all there, but not in their zones."""
    counted = found.all_cards()
    for card, copies in registered.all_cards().items():
        listed_zones, found_zones = _zones_of(card, registered), _zones_of(card, found)
        if counted[card] == copies and listed_zones != found_zones:
            yield Finding(
                rule=RULE,
                severity=severity,
                message=(
                    f"found {card.name} with {_in_words(found_zones, found)}; "
                    f"the list has {_in_words(listed_zones, registered)}"
                ),
                cards=[card.name],
                lines=found.lines_of([card]),
                fix="after game 1, check with --sided",
            )


def _other_reserve_sizes(registered: Deck, found: Deck) -> Iterator[Finding]:
    """Siding swaps cards one for one."""
    for zone in found.game.zones.values():
        if not zone.is_reserve:
            continue
        listed, counted = _size_range(registered, zone.id), _size_range(found, zone.id)
        if len(listed) == 1 and listed == counted:
            continue
        may_agree = listed.start < counted.stop and counted.start < listed.stop
        listed_size = sum(registered.cards(zone.id).values())
        found_size = sum(found.cards(zone.id).values())
        if (
            may_agree
            and listed_size == found_size
            and not (registered.likely_doubts() or found.likely_doubts())
        ):
            continue  # only an unknown name is in question, which has its own finding
        cards = pluralize(found_size, "card")
        message = f"found {cards} in the {zone.name}; the list has {listed_size}"
        if listed_size == found_size:
            message += ", but a line of either is unclear"
        yield Finding(RULE, "unverified" if may_agree else "error", message)


def _size_range(deck: Deck, zone_id: str) -> range:
    ranges = ranges_by_zone_and_card(deck)
    least = sum(copies for (zone, _), copies in ranges.least.items() if zone == zone_id)
    most = sum(copies for (zone, _), copies in ranges.most.items() if zone == zone_id)
    return range(least, most + ranges.most_unknown + 1)


def _zones_of(card: Card, deck: Deck) -> Counter[str]:
    zones: Counter[str] = Counter()
    for entry in deck.entries:
        if entry.card is card:
            zones[entry.zone] += entry.count
    return +zones


def _in_words(zones: Counter[str], deck: Deck) -> str:
    parts = [f"{copies} in {deck.game.zone(zone).heading}" for zone, copies in zones.items()]
    return join_words(parts)
