"""`point-cap`, from a `points` rule: the cards' points add up to more than the cap."""

from collections.abc import Iterator

from deckcli.base.words import copies, counted, listed
from deckcli.formats import Rulebook
from deckcli.legality.deck_counts import Tally
from deckcli.legality.rules.bounds import breach, rule_finding
from deckcli.model import Card, Finding, Rule


def check(rule: Rule, tally: Tally, book: Rulebook) -> Iterator[Finding]:
    cards = tally.known_in(rule.zones)
    for entry in tally.unknown:  # a list applies by name even to a card that is not at hand
        if not entry.optional and (not rule.zones or set(entry.zones) <= set(rule.zones)):
            cards[entry.card] = cards.get(entry.card, 0) + tally.total(entry)
    cost = {card: book.points[card.key] for card in cards if book.points.get(card.key)}
    total = sum(points * cards[card] for card, points in cost.items())
    _, unknown = tally.unknown_in(rule.zones)
    if not (fault := breach(rule, total, total + unknown * max(book.points.values(), default=0))):
        return
    costly = sorted(cost, key=lambda card: -cost[card] * cards[card])
    parts = listed([f"{card.name} {cards[card]} x {cost[card]}" for card in costly], most=6)
    found = counted(fault.total, "point") + (f" ({parts})" if parts else "")
    finding = rule_finding("point-cap", rule, book, found, _fix(-fault.change, cost, cards))
    yield finding._replace(cards=[card.name for card in costly], lines=tally.lines_of(costly, rule.zones))


def _fix(excess: int, cost: dict[Card, int], cards: dict[Card, int]) -> str:
    if excess < 0:
        return f"add {counted(-excess, 'point')}"
    cuts = [(-(-excess // points), points, card) for card, points in cost.items() if points * cards[card] >= excess]
    example = min(cuts, key=lambda cut: cut[:2], default=None)
    return f"cut {counted(excess, 'point')}" + (
        f", such as {copies(example[0])} of {example[2].name}" if example else ""
    )
