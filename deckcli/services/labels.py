"""What each card of a Main Deck is there for: its tags, its groups and its roles."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from deckcli.base.errors import DeckcliError
from deckcli.base.words import fold
from deckcli.model import Card
from deckcli.simulate.odds.calculator import OddsCalculator
from deckcli.simulate.odds.conditions import CardSelector
from deckcli.simulate.pile import DrawPile


class CardLabels(NamedTuple):
    by_card: Mapping[Card, Sequence[str]]
    problems: Sequence[str] = ()
    """Why some labels are missing."""


def label_cards(calculator: OddsCalculator) -> CardLabels:
    """A group that cannot be worked out is left out, and the other labels are still given."""
    groups = calculator.groups
    roles = [role for role in groups.role_names() if not groups.is_defined(role)]
    defined_names = {fold(name) for name in calculator.odds_file.groups}
    group_names = [name for name in groups.names if fold(name) in defined_names]

    by_card = labels_from_tags(calculator.pile)
    problems = []
    for name in [*roles, *group_names]:
        try:
            stacks = groups.select(CardSelector("word", name)) or frozenset()
        except DeckcliError as error:
            problems.append(f"{name} is not shown: {error}")
            continue
        for card in groups.copies_in(stacks):
            if fold(name) not in map(fold, by_card[card]):
                by_card[card].append(name)
    return CardLabels(by_card, problems)


def labels_from_tags(pile: DrawPile) -> dict[Card, list[str]]:
    labels: dict[Card, list[str]] = {}
    for stack in pile.stacks:
        earlier_tags = labels.get(stack.card, [])
        labels[stack.card] = list(dict.fromkeys([*earlier_tags, *stack.tags]))
    return labels
