"""Names a deck by one field of its cards, which any game can do."""

from collections import Counter

from deckcli.archetypes.card_data import CardData, CardsByZone
from deckcli.model import Field

_LEAST_COPIES = 5


def name_by_field(field: Field, card_data: CardData, cards_by_zone: CardsByZone) -> str | None:
    """All of a deck's values, for a list field with a fixed few; else its commonest value."""
    copies_by_value: Counter[str] = Counter()
    for cards in cards_by_zone.values():
        for card, copies in cards.items():
            for value in set(card_data.in_full(card).values(field.name)):
                copies_by_value[str(value)] += copies

    if field.values and field.kind == "list":
        present_values = [value for value in field.values if value in copies_by_value]
        return "/".join(present_values) or None

    return commonest(copies_by_value, _LEAST_COPIES)


def commonest(copies_by_value: Counter[str], least_copies: int) -> str | None:
    """In a tie between a theme and a branch of it, the longer name says more."""
    ranked = sorted(copies_by_value, key=lambda value: (copies_by_value[value], len(value), value))
    if not ranked or copies_by_value[ranked[-1]] < least_copies:
        return None
    return ranked[-1]
