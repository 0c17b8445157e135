"""`point-cap`, from a `points` rule: the cards' points add up to too many, or too few.

With `max = 100`, three copies of a card of 40 points fail.
"""

from collections.abc import Iterator, Mapping
from math import ceil

from deckcli.base.words import copies_text, join_words, pluralize
from deckcli.formats import FormatOnDate
from deckcli.legality.deck_counts import DeckCounts
from deckcli.legality.rules.bounds import Breach, find_breach
from deckcli.legality.rules.common import MOST_CARDS_NAMED, rule_finding
from deckcli.model import Card, Finding, Rule

PUBLIC_MESSAGES = {"point-cap": "the deck has too many points"}


def check(rule: Rule, deck_counts: DeckCounts, format_on_date: FormatOnDate) -> Iterator[Finding]:
    copies = deck_counts.known_cards(rule.zones)
    # A points list applies by name even to a card that the catalogue lacks.
    for entry in deck_counts.unknown_surely_in(rule.zones):
        copies[entry.card] = copies.get(entry.card, 0) + deck_counts.copies_of_entry(entry)

    points_by_key = format_on_date.points
    points = {card: points_by_key[card.key] for card in copies if points_by_key.get(card.key)}
    total = sum(points[card] * copies[card] for card in points)
    most_for_unknown = 0
    if deck_counts.unknown:
        most_for_a_card = max(points_by_key.values(), default=0)
        most_for_unknown = deck_counts.unknown_count(rule.zones).most * most_for_a_card
    breach = find_breach(rule, least=total, most=total + most_for_unknown)
    if not breach:
        return

    costliest_first = sorted(points, key=lambda card: -points[card] * copies[card])
    deck_has = pluralize(breach.total, "point")
    if costliest_first:
        costs = [f"{card.name} {copies[card]} x {points[card]}" for card in costliest_first]
        deck_has += f" ({join_words(costs, most=MOST_CARDS_NAMED)})"
    yield rule_finding(
        "point-cap",
        rule,
        format_on_date.format,
        deck_counts,
        deck_has=deck_has,
        fix=_fix(breach, points, copies),
        cards=costliest_first,
    )


def _fix(breach: Breach, points: Mapping[Card, int], copies: Mapping[Card, int]) -> str:
    if breach.change > 0:
        return f"add {pluralize(breach.change, 'point')}"

    excess = -breach.change
    fix = f"cut {pluralize(excess, 'point')}"
    copies_to_cut = {}
    for card in points:
        needed = ceil(excess / points[card])
        if needed <= copies[card]:
            copies_to_cut[card] = needed
    if copies_to_cut:
        card = min(copies_to_cut, key=lambda card: (copies_to_cut[card], points[card]))
        fix += f", such as {copies_text(copies_to_cut[card])} of {card.name}"
    return fix
