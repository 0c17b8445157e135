"""`banned` and `copy-limit`: too many copies of a card over all zones, or of cards that share a name."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from deckcli.base.words import copies
from deckcli.formats import Rulebook
from deckcli.legality.deck_counts import Tally
from deckcli.legality.rules.bounds import shares
from deckcli.model import Card, Entry, Finding


def check(tally: Tally, book: Rulebook) -> Iterator[Finding]:
    if over := list(tally.beyond(book.allowance)):
        for card, rows in tally.rows_of(over).items():
            lines, entries = zip(*rows, strict=True)
            rule, message, fix = _words(book, *entries)
            yield Finding(
                rule, "error", message, [card.name if card.known else entries[0].written], sorted(set(lines)), fix
            )
    if shared := {card.counts_as: None for card in tally.copies if card.counts_as}:
        groups: dict[str, dict[Card, int]] = {key: {} for key in shared}
        for card, count in tally.copies.items():
            if (key := card.counts_as or card.key) in groups:
                groups[key][card] = count
        for key, group in groups.items():
            yield from _one_name(tally, book, key, group)


@lru_cache(maxsize=4096)  # an event's decks break the same few limits in the same few ways
def _words(book: Rulebook, *entries: Entry) -> tuple[str, str, str]:
    """The rule, the message and the fix for one card's entries."""
    zones: Counter[str] = Counter()
    for entry in entries:
        zones[entry.zone] += 0 if entry.optional else entry.count
    card, count = entries[0].card, zones.total()
    message = f"{copies(count)} of {card.name if card.known else entries[0].written}"
    if len(zones) > 1:
        message += f" ({', '.join(f'{n} in {book.ruleset.game.zone(zone).heading}' for zone, n in zones.items())})"
    allowed = book.allowance[card]
    message += f"; the limit is {allowed}" if allowed else "; it is banned"
    message += f" {limit.origin}" if (limit := book.limits.get(card.key)) and limit.origin else ""
    return "copy-limit" if allowed else "banned", message, f"remove {copies(count - allowed)}"


def _one_name(tally: Tally, book: Rulebook, key: str, group: dict[Card, int]) -> Iterator[Finding]:
    allowed = max(book.copies, *map(book.allowance.__getitem__, group))
    count = sum(group.values())
    if count > allowed and len(group) > 1:
        message = f"{copies(count)} of {key}, as {shares(group)} count as one card; the limit is {allowed}"
        names = [card.name for card in group]
        yield Finding("copy-limit", "error", message, names, tally.lines_of(group), f"remove {copies(count - allowed)}")
