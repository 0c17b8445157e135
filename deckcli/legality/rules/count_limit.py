"""`count-limit`, from a `count` rule: too many or too few cards match a query, in all or for one value of a field."""

from collections.abc import Iterator

from deckcli.base.words import pluralize
from deckcli.formats import FormatOnDate
from deckcli.legality.deck_counts import DeckCounts
from deckcli.legality.rules.bounds import breach, rule_finding, shares
from deckcli.legality.rules.distinct_limit import by_value
from deckcli.model import Finding, Rule


def check(rule: Rule, deck_counts: DeckCounts, format_on_date: FormatOnDate) -> Iterator[Finding]:
    where = format_on_date.card_pool.queries[rule.where]
    cards = {
        card: count
        for card, count in deck_counts.known_in(rule.zones).items()
        if where.matches(card)
    }
    certain, possible = deck_counts.unknown_in(rule.zones)
    groups = by_value(cards, rule.per) if rule.per else {"": cards}
    for value, group in groups.items():
        known = sum(group.values())
        if not (
            fault := breach(
                rule, known + (0 if rule.where or rule.per else certain), known + possible
            )
        ):
            continue
        found = (
            f"{fault.total} {rule.what}"
            if rule.what
            else pluralize(fault.total, f"{value} card".strip())
        )
        found += f" ({value})" if rule.what and value else ""
        found += f" matching `{rule.where}`" if rule.where and not rule.what else ""
        blamed = group if fault.change < 0 and rule.severity == "error" else {}
        found += f" ({shares(blamed)})" if blamed else ""
        fix = f"remove {-fault.change} of them" if fault.change < 0 else f"add {fault.change} more"
        finding = rule_finding("count-limit", rule, format_on_date, found, fix)
        yield finding._replace(
            cards=[card.name for card in blamed], lines=deck_counts.lines_of(blamed, rule.zones)
        )
