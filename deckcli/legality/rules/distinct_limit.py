"""`distinct-limit`, from a `distinct` rule: too many or too few different values of a field.

With `field = "civilization"` and `max = 2`, a deck of Fire, Water and Light cards fails.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, islice

from deckcli.base.words import join_words, pluralize
from deckcli.formats import FormatOnDate
from deckcli.legality.deck_counts import DeckCounts
from deckcli.legality.rules.bounds import find_breach
from deckcli.legality.rules.common import cards_for_rule, group_by_field, rule_finding, total_of
from deckcli.model import Card, Finding, Rule

PUBLIC_MESSAGES = {"distinct-limit": "the deck breaks a limit on variety"}

_MOST_CUTS_TRIED = 200
_MOST_VALUES_NAMED = 8
_ANY_NUMBER = 10**6

_CardsByValue = Mapping[str, Mapping[Card, int]]


def check(rule: Rule, deck_counts: DeckCounts, format_on_date: FormatOnDate) -> Iterator[Finding]:
    groups = group_by_field(cards_for_rule(rule, deck_counts, format_on_date), rule.field)
    most_values = len(groups)
    if deck_counts.unknown_count(rule.zones).most:
        most_values += _ANY_NUMBER  # even one unknown card may have several values
    breach = find_breach(rule, least=len(groups), most=most_values)
    if not breach:
        return

    rarest_first = sorted(groups, key=lambda value: sum(groups[value].values()))
    fix = f"add {breach.change} more"
    cards_to_replace: dict[Card, int] = {}
    if breach.change < 0 and rule.severity == "error":
        cut = _cheapest_cut(groups, rarest_first, -breach.change)
        cards_to_replace = _cards_with(cut, groups)
        copies = pluralize(sum(cards_to_replace.values()), "card")
        fix = f"give up {join_words(cut, most=_MOST_VALUES_NAMED)}: replace {copies}"
    yield rule_finding(
        "distinct-limit",
        rule,
        format_on_date.format,
        deck_counts,
        deck_has=_describe_values(rule, breach.total, groups, rarest_first),
        fix=fix,
        cards=cards_to_replace,
    )


def _describe_values(
    rule: Rule, total: int, groups: _CardsByValue, rarest_first: Sequence[str]
) -> str:
    text = pluralize(total, f"different {rule.field}")
    if rule.what:
        text = total_of(rule.what, total)
    if rule.field != "name" and groups:
        sizes = [f"{value} {sum(groups[value].values())}" for value in reversed(rarest_first)]
        text += f" ({join_words(sizes, most=_MOST_VALUES_NAMED)})"
    return text


def _cheapest_cut(groups: _CardsByValue, rarest_first: Sequence[str], size: int) -> Sequence[str]:
    """The values to give up that cost the fewest cards.

    A card may have several values, so the rarest values are not always the cheapest.
    """
    cuts = islice(combinations(rarest_first, size), _MOST_CUTS_TRIED)
    return min(cuts, key=lambda cut: sum(_cards_with(cut, groups).values()))


def _cards_with(values: Sequence[str], groups: _CardsByValue) -> dict[Card, int]:
    cards: dict[Card, int] = {}
    for value in values:
        cards.update(groups[value])
    return cards
