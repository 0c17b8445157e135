"""`distinct-limit`, from a `distinct` rule: the cards have too many or too few different values of a field."""

from collections.abc import Iterator, Mapping
from itertools import combinations, islice

from deckcli.base.words import join_words, pluralize
from deckcli.formats import FormatOnDate
from deckcli.legality.deck_counts import DeckCounts
from deckcli.legality.rules.bounds import breach, rule_finding
from deckcli.model import Card, Finding, Rule

_MOST_CHOICES = 200
_ANY_NUMBER = 10**6


def check(rule: Rule, deck_counts: DeckCounts, format_on_date: FormatOnDate) -> Iterator[Finding]:
    where = format_on_date.card_pool.queries[rule.where]
    cards = {
        card: count
        for card, count in deck_counts.known_in(rule.zones).items()
        if where.matches(card)
    }
    groups = by_value(cards, rule.field)
    _, unknown = deck_counts.unknown_in(rule.zones)
    if not (fault := breach(rule, len(groups), len(groups) + (_ANY_NUMBER if unknown else 0))):
        return
    sizes = {value: sum(group.values()) for value, group in groups.items()}
    ranked = sorted(groups, key=sizes.__getitem__)
    found = (
        f"{fault.total} {rule.what}"
        if rule.what
        else pluralize(fault.total, f"different {rule.field}")
    )
    if rule.field != "name" and groups:
        found += (
            f" ({join_words([f'{value} {sizes[value]}' for value in reversed(ranked)], most=8)})"
        )
    if fault.change > 0 or rule.severity == "note":
        yield rule_finding(
            "distinct-limit", rule, format_on_date, found, f"add {fault.change} more"
        )
        return

    def cards_of(values: tuple[str, ...]) -> dict[Card, int]:
        return {card: count for value in values for card, count in groups[value].items()}

    # A card may have several values, so the rarest values are not always the cheapest to give up.
    cut = min(
        islice(combinations(ranked, -fault.change), _MOST_CHOICES),
        key=lambda vs: sum(cards_of(vs).values()),
    )
    blamed = cards_of(cut)
    fix = f"give up {join_words(cut, most=8)}: replace {pluralize(sum(blamed.values()), 'card')}"
    finding = rule_finding("distinct-limit", rule, format_on_date, found, fix)
    yield finding._replace(
        cards=[card.name for card in blamed], lines=deck_counts.lines_of(blamed, rule.zones)
    )


def by_value(cards: Mapping[Card, int], field: str) -> dict[str, dict[Card, int]]:
    """The cards under each value of a field. A card with several values counts for each."""
    groups: dict[str, dict[Card, int]] = {}
    for card, count in cards.items():
        for value in [card.name] if field == "name" else card.values(field):
            groups.setdefault(str(value), {})[card] = count
    return groups
