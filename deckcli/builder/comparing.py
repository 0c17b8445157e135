"""What differs between two decks, whether one is a siding of the other, and what a collection lacks."""

from collections.abc import Iterator
from typing import NamedTuple

from deckcli.base.words import copies_text, join_words, pluralize
from deckcli.builder.draft import census
from deckcli.model import Deck, Finding, Severity


class ZoneDiff(NamedTuple):
    before: int
    after: int
    came: dict[str, int]
    went: dict[str, int]


def diff(before: Deck, after: Deck) -> dict[str, ZoneDiff]:
    old, new = census(before), census(after)
    zones = {}
    for zone in dict.fromkeys([*before.zone_ids(), *after.zone_ids()]):
        came, went = (
            {card.name: n for (its, card), n in more.items() if its == zone}
            for more in (new - old, old - new)
        )
        zones[zone] = ZoneDiff(
            sum(before.cards(zone).values()), sum(after.cards(zone).values()), came, went
        )
    return zones


def siding_faults(registered: Deck, sided: Deck) -> Iterator[Finding]:
    """Siding swaps cards one for one: the same cards in all, and as many in reserve as before."""
    old, new = registered.all_cards(), sided.all_cards()
    came, went = new - old, old - new
    # A name that could not be identified may be the very card that seems to be missing.
    doubtful = (
        came.total() == went.total()
        and sum(n for card, n in (came + went).items() if not card.known) >= came.total()
    )
    severity: Severity = "unverified" if doubtful else "error"
    for card in (*came, *went):
        message = f"{copies_text(new[card])} of {card.name} over all zones; {old[card] or 'none'} registered"
        fix = (
            f"remove {copies_text(came[card])}"
            if card in came
            else f"put back {copies_text(went[card])}"
        )
        yield Finding(
            "siding",
            severity,
            message,
            [card.name],
            [n for n, entry in sided.numbered_entries() if entry.card is card],
            fix,
        )
    for zone in (zone for zone in sided.game.zones.values() if zone.is_reserve):
        before, after = (sum(deck.cards(zone.id).values()) for deck in (registered, sided))
        if before != after:
            message = (
                f"the {zone.name} has {pluralize(after, 'card')}; it was registered with {before}"
            )
            yield Finding("siding", "error", message, fix="swap cards one for one")


def lacking(deck: Deck, collection: Deck) -> Finding:
    """A note on what the player still has to get."""
    short = deck.all_cards() - collection.all_cards()
    names = [f"{count} {card.name}" for card, count in short.items()]
    message = f"{pluralize(short.total(), 'card')} not in {collection.source}: {join_words(names)}"
    if unknown := list(
        {entry.written: None for entry in collection.entries if not entry.card.known}
    ):
        message += f" (it also has {pluralize(len(unknown), 'unknown card')}: {join_words(unknown, most=3)})"
    return Finding(
        "not-owned",
        "note",
        message if short else f"every card is in {collection.source}",
        [card.name for card in short],
    )
