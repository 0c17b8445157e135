"""Compares two decks: what changed, whether it is a legal siding, and what a collection lacks."""

from collections import Counter
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

from deckcli.base.words import copies_text, join_words, pluralize
from deckcli.legality.rules import unclear_line
from deckcli.model import Card, Deck, Finding, Severity

if TYPE_CHECKING:
    from deckcli.decklists.collection import CardCollection

_MOST_EXAMPLES = 3
_MOST_READINGS = 16


class ZoneDiff(NamedTuple):
    """How one zone differs between two decks."""

    size_before: int
    size_after: int
    added: dict[str, int]
    """Copies by card name."""
    removed: dict[str, int]


def diff_zones(before: Deck, after: Deck) -> dict[str, ZoneDiff]:
    """The differences in every zone that either deck uses, by zone id."""
    diffs = {}
    for zone_id in dict.fromkeys(before.zone_ids() + after.zone_ids()):
        old_cards = Counter(before.cards(zone_id))
        new_cards = Counter(after.cards(zone_id))
        diffs[zone_id] = ZoneDiff(
            size_before=old_cards.total(),
            size_after=new_cards.total(),
            added=_by_name(new_cards - old_cards),
            removed=_by_name(old_cards - new_cards),
        )
    return diffs


def _by_name(cards: Counter[Card]) -> dict[str, int]:
    return {card.name: copies for card, copies in cards.items()}


def siding_faults(registered: Deck, sided: Deck) -> list[Finding]:
    """Siding swaps cards one for one: the same cards in all, and as many in reserve as before."""
    faults = _siding_faults_as_read(registered, sided)
    for other_registered, other_sided in product(_readings_of(registered), _readings_of(sided)):
        if bool(_siding_faults_as_read(other_registered, other_sided)) != bool(faults):
            doubts = [*registered.likely_doubts(), *sided.likely_doubts()]
            return [unclear_line.finding(doubts[0])._replace(lines=())]
    return faults


def _readings_of(deck: Deck) -> list[Deck]:
    """The deck as it is read, and with each doubt in turn read otherwise."""
    decks = [deck]
    for doubt in deck.likely_doubts():
        decks.extend(deck.read_as(reading) for reading in doubt.other_readings)
    return decks[:_MOST_READINGS]


def _siding_faults_as_read(registered: Deck, sided: Deck) -> list[Finding]:
    return _changed_card_faults(registered, sided) + _reserve_size_faults(registered, sided)


def _changed_card_faults(registered: Deck, sided: Deck) -> list[Finding]:
    registered_cards = registered.all_cards()
    sided_cards = sided.all_cards()
    surplus = sided_cards - registered_cards
    missing = registered_cards - sided_cards
    severity = _siding_severity(surplus, missing)

    faults = []
    for card in [*surplus, *missing]:
        message = (
            f"the sided deck has {copies_text(sided_cards[card])} of {card.name} in all; "
            f"the registered deck has {registered_cards[card] or 'none'}"
        )
        if card in surplus:
            fix = f"remove {copies_text(surplus[card])}"
        else:
            fix = f"put back {copies_text(missing[card])}"
        lines = [line for line, entry in sided.numbered_entries() if entry.card is card]
        fault = Finding(
            rule="siding",
            severity=severity,
            message=message,
            cards=[card.name],
            lines=lines,
            fix=fix,
        )
        faults.append(fault)
    return faults


def _siding_severity(surplus: Counter[Card], missing: Counter[Card]) -> Severity:
    """A name that could not be identified may be the very card that seems to be missing."""
    if surplus.total() != missing.total():
        return "error"
    differing = surplus + missing
    unknown_copies = sum(copies for card, copies in differing.items() if not card.known)
    if unknown_copies >= surplus.total():
        return "unverified"
    return "error"


def _reserve_size_faults(registered: Deck, sided: Deck) -> list[Finding]:
    faults = []
    for zone in sided.game.zones.values():
        if not zone.is_reserve:
            continue
        registered_size = sum(registered.cards(zone.id).values())
        sided_size = sum(sided.cards(zone.id).values())
        if sided_size == registered_size:
            continue
        message = (
            f"the {zone.name} has {pluralize(sided_size, 'card')}; "
            f"it was registered with {registered_size}"
        )
        faults.append(
            Finding(rule="siding", severity="error", message=message, fix="swap cards one for one")
        )
    return faults


def missing_cards_note(deck: Deck, collection: "CardCollection", source: str) -> Finding:
    """A note on the cards that the player still has to get. `source` names the collection."""
    missing = deck.all_cards() - collection.copies
    # All the decks of a check share an unknown card, whose name is the spelling of the first.
    spellings = {entry.card: entry.written for entry in deck.entries if not entry.card.known}
    names = {card: spellings.get(card, card.name) for card in missing}
    caveats = list(collection.remarks)
    if missing:
        total = pluralize(missing.total(), "card")
        card_lines = [f"{copies} {names[card]}" for card, copies in missing.items()]
        message = f"{total} not in {source}: {join_words(card_lines)}"
        caveats = what_may_hide_cards(collection) + caveats
    else:
        message = f"every card is in {source}"
    if caveats:
        message += f" ({'; '.join(caveats)})"
    return Finding(rule="not-owned", severity="note", message=message, cards=list(names.values()))


def what_may_hide_cards(collection: "CardCollection") -> list[str]:
    """An unknown name or an unread row may be a card that seems to be missing."""
    caveats = []
    names = collection.unknown_names
    if names:
        total = pluralize(len(names), "unknown card")
        caveats.append(f"it has {total}: {join_words(names, most=_MOST_EXAMPLES)}")
    if collection.unread:
        total = pluralize(len(collection.unread), "row")
        examples = join_words(collection.unread, most=_MOST_EXAMPLES)
        caveats.append(f"{total} of it could not be read: {examples}")
    return caveats
