"""The steps and phrases that several rules share."""

from collections.abc import Collection, Mapping

from deckcli.base.words import join_words
from deckcli.formats import FormatOnDate
from deckcli.legality.deck_counts import DeckCounts
from deckcli.legality.rules import bounds
from deckcli.model import Card, Finding, Format, Rule

MOST_CARDS_NAMED = 6


def cards_for_rule(
    rule: Rule, deck_counts: DeckCounts, format_on_date: FormatOnDate
) -> dict[Card, int]:
    """The known cards that a rule looks at, with their copies."""
    matches = format_on_date.card_pool.matches[rule.where]
    cards = deck_counts.known_cards(rule.zones)
    return {card: copies for card, copies in cards.items() if matches[card]}


def group_by_field(cards: Mapping[Card, int], field: str) -> dict[str, dict[Card, int]]:
    """The cards under each value of a field. A card with several values counts for each."""
    groups: dict[str, dict[Card, int]] = {}
    for card, copies in cards.items():
        values = [card.name] if field == "name" else card.values(field)
        for value in values:
            groups.setdefault(str(value), {})[card] = copies
    return groups


def describe_copies(cards: Mapping[Card, int]) -> str:
    """`3 Sangan and 2 Kuriboh`, the most copies first."""
    ranked = sorted(cards, key=lambda card: -cards[card])
    return join_words([f"{cards[card]} {card.name}" for card in ranked], most=MOST_CARDS_NAMED)


def total_of(what: str, total: int) -> str:
    """`3 blockers`, but `blockers: 1`, as a rule gives its `what` only in the plural."""
    if total == 1:
        return f"{what}: 1"
    return f"{total} {what}"


def rule_finding(
    finding_id: str,
    rule: Rule,
    format: Format,
    deck_counts: DeckCounts,
    *,
    deck_has: str,
    fix: str,
    cards: Collection[Card] = (),
) -> Finding:
    """The finding of one of a format's `[rules]`. A rule that is only a note gives advice."""
    is_advice = rule.severity == "note"
    message = deck_has
    if rule.zones:
        zone_names = [format.game.zone(zone).name for zone in rule.zones]
        message += f" in the {join_words(zone_names)}"
    if is_advice:
        message += f"; the advice is {bounds.allowed(rule)}"
    else:
        message += f"; {format.id} {bounds.requirement(rule)}"
    if rule.why:
        message += f": {rule.why}"
    return Finding(
        rule="advice" if is_advice else finding_id,
        severity=rule.severity,
        message=message,
        cards=[card.name for card in cards],
        lines=deck_counts.lines_of(cards, rule.zones),
        fix="" if is_advice else fix,
    )
