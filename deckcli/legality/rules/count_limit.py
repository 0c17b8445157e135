"""`count-limit`, from a `count` rule: too many or too few cards match a query.

With `where = "is:monster"` and `max = 20`, a deck of 21 monsters fails. With `per`, the cards are
counted apart for each value of that field.
"""

from collections.abc import Iterator

from deckcli.base.words import pluralize
from deckcli.formats import FormatOnDate
from deckcli.legality.deck_counts import DeckCounts
from deckcli.legality.rules.bounds import find_breach
from deckcli.legality.rules.common import (
    cards_for_rule,
    describe_copies,
    group_by_field,
    rule_finding,
    total_of,
)
from deckcli.model import Finding, Rule

PUBLIC_MESSAGES = {"count-limit": "the deck has too many or too few cards of a kind"}


def check(rule: Rule, deck_counts: DeckCounts, format_on_date: FormatOnDate) -> Iterator[Finding]:
    cards = cards_for_rule(rule, deck_counts, format_on_date)
    groups = group_by_field(cards, rule.per) if rule.per else {"": cards}
    unknown = deck_counts.unknown_count(rule.zones)
    counts_every_card = not rule.where and not rule.per
    unknown_that_count = unknown.least if counts_every_card else 0

    for value, group in groups.items():
        known = sum(group.values())
        breach = find_breach(rule, least=known + unknown_that_count, most=known + unknown.most)
        if not breach:
            continue

        deck_has = _describe_total(rule, breach.total, value)
        cards_at_fault = {}
        if breach.change > 0:
            fix = f"add {breach.change} more"
        else:
            fix = f"remove {-breach.change} of them"
            if rule.severity == "error" and group:
                cards_at_fault = group
                deck_has += f" ({describe_copies(group)})"
        yield rule_finding(
            "count-limit",
            rule,
            format_on_date.format,
            deck_counts,
            deck_has=deck_has,
            fix=fix,
            cards=cards_at_fault,
        )


def _describe_total(rule: Rule, total: int, value: str) -> str:
    """`value` is that of the rule's `per` field, if it has one."""
    if rule.what and value:
        return f"{total_of(rule.what, total)} ({value})"
    if rule.what:
        return total_of(rule.what, total)
    text = pluralize(total, f"{value} card".strip())
    if rule.where:
        text += f" matching `{rule.where}`"
    return text
