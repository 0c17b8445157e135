"""`shared-copies`: the decks of a player or a team together have too many copies of a card.

Fails: two decks of one player with 2 Sangan each, where the limit is 3.
"""

from collections import Counter
from collections.abc import Iterator

from deckcli.events.deck_groups import DeckGroup, OwnedDeck
from deckcli.formats import FormatOnDate
from deckcli.legality.deck_counts import DeckCounts
from deckcli.legality.rules import copy_limit, shared_limit
from deckcli.model import Card, Entry, Finding, Severity

NO_TEAM = Finding(
    rule="missing-detail",
    severity="unverified",
    message="the player's team is not known, so the team's copies cannot be counted",
    fix='give the roster a "Team" column, or add a line "# team: ..." to the decklist',
)


def check(group: DeckGroup, format_on_date: FormatOnDate) -> Iterator[tuple[str, Finding]]:
    """Each deck that has a part in a fault, by its source, with its finding."""
    if len(group.decks) < 2:
        return
    certain = _faults_together(group, group.least(), format_on_date)
    for fault in certain:
        yield from _findings(group, fault, "error")
    certain_cards = {name for fault in certain for name in fault.cards}
    for fault in _faults_together(group, group.most(), format_on_date):
        if certain_cards.isdisjoint(fault.cards):
            yield from _findings(group, fault, "unverified")


def _faults_together(
    group: DeckGroup, copies: Counter[Card], format_on_date: FormatOnDate
) -> list[Finding]:
    """What the format's own limits say of all the cards, as if they were one deck."""
    deck = group.decks[0].deck
    entries = [Entry(card, count, deck.game.main_zone) for card, count in copies.items()]
    counts = DeckCounts(deck.with_entries(entries))
    faults = [
        *copy_limit.check(counts, format_on_date),
        *shared_limit.check(counts, format_on_date),
    ]
    return [fault for fault in faults if fault.rule != "banned"]


def _findings(
    group: DeckGroup, fault: Finding, severity: Severity
) -> Iterator[tuple[str, Finding]]:
    holders = [deck for deck in group.decks if _cards_named(deck, fault)]
    if len(holders) < 2:
        return  # that deck's own finding says it all
    verb = "have" if severity == "error" else "may have"
    for deck in holders:
        cards = _cards_named(deck, fault)
        here = sum(deck.most[card] for card in cards)
        finding = Finding(
            rule="shared-copies",
            severity="unverified" if deck.is_in_doubt else severity,
            message=f"{group.in_words()} {verb} {fault.message}. This one has {here}",
            cards=[card.name for card in cards],
            lines=deck.deck.lines_of(cards),
            fix=f"{fault.fix}, from any of these decks",
        )
        yield deck.source, finding


def _cards_named(deck: OwnedDeck, fault: Finding) -> list[Card]:
    return [card for card in deck.most if card.name in fault.cards]
