"""A module for each rule.

A rule must hold whatever a deck's unknown cards are. `DeckCounts.unknown_count` gives how many
there are, and `bounds.find_breach` judges a total that is known only as a range.
"""

from collections.abc import Callable, Iterator
from functools import cache
from importlib import import_module

from deckcli.formats import FormatOnDate
from deckcli.formats.rule_kinds import RULE_KINDS
from deckcli.legality.deck_counts import DeckCounts
from deckcli.model import Finding, Rule

_RULES_OF_EVERY_FORMAT = ("zone_size", "copy_limit", "pool", "wrong_zone", "shared_limit")
"""Modules, in the order of their findings."""

_Check = Callable[[DeckCounts, FormatOnDate], Iterator[Finding]]
_CheckOfKind = Callable[[Rule, DeckCounts, FormatOnDate], Iterator[Finding]]


def findings(deck_counts: DeckCounts, format_on_date: FormatOnDate) -> Iterator[Finding]:
    """What the rules that every format has find, and then what the format's own `[rules]` do."""
    for check in _checks_of_every_format():
        yield from check(deck_counts, format_on_date)
    if format_on_date.cards_in_doubt:
        from deckcli.legality.rules import doubtful_ban  # only faulty data needs it

        yield from doubtful_ban.check(deck_counts, format_on_date)
    for rule in format_on_date.format.rules:
        check_of_kind = _check_of_kind(rule.kind)
        yield from check_of_kind(rule, deck_counts, format_on_date)


def public_messages() -> dict[str, str]:
    """For each rule id, what is wrong in words that give away no card of the deck."""
    modules_of_kinds = [kind.module for kind in RULE_KINDS.values()]
    messages = {}
    for name in (
        *_RULES_OF_EVERY_FORMAT,
        *modules_of_kinds,
        "unknown_card",
        "doubtful_ban",
        "unclear_line",
    ):
        messages.update(import_module(f"{__name__}.{name}").PUBLIC_MESSAGES)
    return messages


@cache
def _checks_of_every_format() -> list[_Check]:
    return [import_module(f"{__name__}.{name}").check for name in _RULES_OF_EVERY_FORMAT]


@cache
def _check_of_kind(kind: str) -> _CheckOfKind:
    check: _CheckOfKind = import_module(f"{__name__}.{RULE_KINDS[kind].module}").check
    return check
