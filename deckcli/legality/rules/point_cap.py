"""`point-cap`, from a `points` rule: the cards' points add up to more than the cap."""

from collections.abc import Iterator

from deckcli.base.words import copies_text, join_words, pluralize
from deckcli.formats import FormatOnDate
from deckcli.legality.deck_counts import DeckCounts
from deckcli.legality.rules.bounds import breach, rule_finding
from deckcli.model import Card, Finding, Rule


def check(rule: Rule, deck_counts: DeckCounts, format_on_date: FormatOnDate) -> Iterator[Finding]:
    cards = deck_counts.known_in(rule.zones)
    for entry in deck_counts.unknown:  # a list applies by name even to a card that is not at hand
        if not entry.may_be_no_card and (
            not rule.zones or set(entry.possible_zones) <= set(rule.zones)
        ):
            cards[entry.card] = cards.get(entry.card, 0) + deck_counts.total(entry)
    cost = {
        card: format_on_date.points[card.key]
        for card in cards
        if format_on_date.points.get(card.key)
    }
    total = sum(points * cards[card] for card, points in cost.items())
    _, unknown = deck_counts.unknown_in(rule.zones)
    if not (
        fault := breach(
            rule, total, total + unknown * max(format_on_date.points.values(), default=0)
        )
    ):
        return
    costly = sorted(cost, key=lambda card: -cost[card] * cards[card])
    parts = join_words([f"{card.name} {cards[card]} x {cost[card]}" for card in costly], most=6)
    found = pluralize(fault.total, "point") + (f" ({parts})" if parts else "")
    finding = rule_finding(
        "point-cap", rule, format_on_date, found, _fix(-fault.change, cost, cards)
    )
    yield finding._replace(
        cards=[card.name for card in costly], lines=deck_counts.lines_of(costly, rule.zones)
    )


def _fix(excess: int, cost: dict[Card, int], cards: dict[Card, int]) -> str:
    if excess < 0:
        return f"add {pluralize(-excess, 'point')}"
    cuts = [
        (-(-excess // points), points, card)
        for card, points in cost.items()
        if points * cards[card] >= excess
    ]
    example = min(cuts, key=lambda cut: cut[:2], default=None)
    return f"cut {pluralize(excess, 'point')}" + (
        f", such as {copies_text(example[0])} of {example[2].name}" if example else ""
    )
