"""`banned` and `copy-limit`: too many copies of a card over all zones, or of cards that share a name."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from deckcli.base.words import copies_text
from deckcli.formats import FormatOnDate
from deckcli.legality.deck_counts import DeckCounts
from deckcli.legality.rules.bounds import shares
from deckcli.model import Card, Entry, Finding


def check(deck_counts: DeckCounts, format_on_date: FormatOnDate) -> Iterator[Finding]:
    if over := list(deck_counts.beyond(format_on_date.allowed_copies)):
        for card, rows in deck_counts.rows_of(over).items():
            lines, entries = zip(*rows, strict=True)
            rule, message, fix = _words(format_on_date, *entries)
            yield Finding(
                rule,
                "error",
                message,
                [card.name if card.known else entries[0].written],
                sorted(set(lines)),
                fix,
            )
    if shared := {card.counts_as: None for card in deck_counts.copies if card.counts_as}:
        groups: dict[str, dict[Card, int]] = {key: {} for key in shared}
        for card, count in deck_counts.copies.items():
            if (key := card.counts_as or card.key) in groups:
                groups[key][card] = count
        for key, group in groups.items():
            yield from _one_name(deck_counts, format_on_date, key, group)


@lru_cache(maxsize=4096)  # an event's decks break the same few limits in the same few ways
def _words(format_on_date: FormatOnDate, *entries: Entry) -> tuple[str, str, str]:
    """The rule, the message and the fix for one card's entries."""
    zones: Counter[str] = Counter()
    for entry in entries:
        zones[entry.zone] += 0 if entry.may_be_no_card else entry.count
    card, count = entries[0].card, zones.total()
    message = f"{copies_text(count)} of {card.name if card.known else entries[0].written}"
    if len(zones) > 1:
        message += f" ({', '.join(f'{n} in {format_on_date.format.game.zone(zone).heading}' for zone, n in zones.items())})"
    allowed = format_on_date.allowed_copies[card]
    message += f"; the limit is {allowed}" if allowed else "; it is banned"
    message += (
        f" {limit.origin}"
        if (limit := format_on_date.limits.get(card.key)) and limit.origin
        else ""
    )
    return "copy-limit" if allowed else "banned", message, f"remove {copies_text(count - allowed)}"


def _one_name(
    deck_counts: DeckCounts, format_on_date: FormatOnDate, key: str, group: dict[Card, int]
) -> Iterator[Finding]:
    allowed = max(format_on_date.copies, *map(format_on_date.allowed_copies.__getitem__, group))
    count = sum(group.values())
    if count > allowed and len(group) > 1:
        message = f"{copies_text(count)} of {key}, as {shares(group)} count as one card; the limit is {allowed}"
        names = [card.name for card in group]
        yield Finding(
            "copy-limit",
            "error",
            message,
            names,
            deck_counts.lines_of(group),
            f"remove {copies_text(count - allowed)}",
        )
