"""`banned` and `copy-limit`: too many copies of a card, over all zones.

Fails: `3 Sangan` in the Main Deck with `1 Sangan` in the Side Deck. Cards that are always treated
as one name share their copies, so `3 Harpie Lady 1` with `1 Harpie Lady 2` fails too.
"""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from deckcli.base.words import copies_text
from deckcli.formats import FormatOnDate
from deckcli.legality.deck_counts import DeckCounts
from deckcli.legality.rules.common import describe_copies
from deckcli.model import Card, Deck, Entry, Finding

PUBLIC_MESSAGES = {"copy-limit": "a card has too many copies", "banned": "a card is banned"}


class _Wording(NamedTuple):
    rule: str
    cards: list[str]
    message: str
    fix: str


def check(deck_counts: DeckCounts, format_on_date: FormatOnDate) -> Iterator[Finding]:
    cards_over = deck_counts.cards_over(format_on_date.allowed_copies)
    if cards_over:
        yield from _check_cards(cards_over, deck_counts.deck, format_on_date)

    shared_names = [card.counts_as for card in deck_counts.copies if card.counts_as]
    if shared_names:
        for name in dict.fromkeys(shared_names):
            yield from _check_shared_name(name, deck_counts, format_on_date)


def _check_cards(cards: list[Card], deck: Deck, format_on_date: FormatOnDate) -> list[Finding]:
    """The 8,000-deck benchmarks are mostly these findings, so the deck is gone through once."""
    found: dict[Card, tuple[set[int], list[Entry]]] = {card: (set(), []) for card in cards}
    for line, entry in deck.numbered_entries():
        if entry.card in found:
            lines, entries = found[entry.card]
            lines.add(line)
            entries.append(entry)

    findings = []
    for lines, entries in found.values():
        rule, names, message, fix = _wording(format_on_date, tuple(entries))
        findings.append(Finding(rule, "error", message, names, sorted(lines), fix))
    return findings


@lru_cache(maxsize=4096)  # the decks of an event break the same few limits in the same few ways
def _wording(format_on_date: FormatOnDate, entries: tuple[Entry, ...]) -> _Wording:
    """`entries` are all those of one card."""
    card = entries[0].card
    name = card.name if card.known else entries[0].written
    by_zone: Counter[str] = Counter()
    for entry in entries:
        if not entry.may_be_no_card and not entry.has_unsure_count:
            by_zone[entry.zone] += entry.count

    message = f"{copies_text(by_zone.total())} of {name}"
    if len(by_zone) > 1:
        game = format_on_date.format.game
        parts = [f"{copies} in {game.zone(zone).heading}" for zone, copies in by_zone.items()]
        message += f" ({', '.join(parts)})"

    allowed = format_on_date.allowed_copies[card]
    if allowed:
        rule = "copy-limit"
        message += f"; the limit is {allowed}"
    else:
        rule = "banned"
        message += "; it is banned"
    limit = format_on_date.limits.get(card.key)
    if limit and limit.origin:
        message += f" {limit.origin}"
    fix = f"remove {copies_text(by_zone.total() - allowed)}"
    return _Wording(rule=rule, cards=[name], message=message, fix=fix)


def _check_shared_name(
    name: str, deck_counts: DeckCounts, format_on_date: FormatOnDate
) -> Iterator[Finding]:
    cards: dict[Card, int] = {}
    for card, copies in deck_counts.copies.items():
        if (card.counts_as or card.key) == name:
            cards[card] = copies
    if len(cards) == 1:
        return

    own_limits = [format_on_date.allowed_copies[card] for card in cards]
    allowed = max(format_on_date.default_copies, *own_limits)
    total = sum(cards.values())
    if total <= allowed:
        return
    message = (
        f"{copies_text(total)} of {name}, as {describe_copies(cards)} count as one card; "
        f"the limit is {allowed}"
    )
    yield Finding(
        rule="copy-limit",
        severity="error",
        message=message,
        cards=[card.name for card in cards],
        lines=deck_counts.lines_of(cards),
        fix=f"remove {copies_text(total - allowed)}",
    )
