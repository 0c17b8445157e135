"""`banned` and `copy-limit`: too many copies of a card over all zones, or of cards that share a name."""

from collections.abc import Iterator, Sequence

from deckcli.base.words import copies
from deckcli.legality.bounds import shares
from deckcli.legality.tally import Tally
from deckcli.model import Card, Finding
from deckcli.rulesets import Rulebook


def check(tally: Tally, book: Rulebook) -> Iterator[Finding]:
    allowance = book.allowance
    for card, count in tally.copies.items():
        if count > allowance[card]:
            yield _one_card(tally, book, card, count)
    if shared := {card.counts_as: None for card in tally.copies if card.counts_as}:
        groups: dict[str, dict[Card, int]] = {key: {} for key in shared}
        for card, count in tally.copies.items():
            if (key := card.counts_as or card.key) in groups:
                groups[key][card] = count
        for key, group in groups.items():
            yield from _one_name(tally, book, key, group)


def _one_card(tally: Tally, book: Rulebook, card: Card, count: int) -> Finding:
    allowed = book.allowance[card]
    origin = f" {limit.origin}".rstrip() if (limit := book.limits.get(card.key)) else ""
    where, lines = _where(tally, [card])
    if allowed:
        rule, message = "copy-limit", f"{copies(count)} of {card.name}{where}; the limit is {allowed}{origin}"
    else:
        rule, message = "banned", f"{copies(count)} of {card.name}{where}; it is banned{origin}"
    return Finding(rule, "error", message, [card.name], lines, f"remove {copies(count - allowed)}")


def _one_name(tally: Tally, book: Rulebook, key: str, group: dict[Card, int]) -> Iterator[Finding]:
    allowed = max(book.copies, *map(book.allowance.__getitem__, group))
    count = sum(group.values())
    if count > allowed and len(group) > 1:
        message = f"{copies(count)} of {key}, as {shares(group)} count as one card; the limit is {allowed}"
        names = [card.name for card in group]
        yield Finding("copy-limit", "error", message, names, tally.lines_of(group), f"remove {copies(count - allowed)}")


def _where(tally: Tally, cards: Sequence[Card]) -> tuple[str, list[int]]:
    """` (3 in Main, 1 in Side)` where the copies are in several zones, and their lines."""
    zones: dict[str, int] = {}
    lines: dict[int, None] = {}
    for line, entry in tally.rows_of(cards):
        zones[entry.zone] = zones.get(entry.zone, 0) + entry.count
        lines[line] = None
    if len(zones) == 1:
        return "", list(lines)
    parts = [f"{count} in {tally.deck.game.zone(zone).heading}" for zone, count in zones.items()]
    return f" ({', '.join(parts)})", list(lines)
