"""What some cards cost to buy, or to craft in Master Duel. A card with no figure is never free."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from deckcli.model import Card, Field, Format

RARITY_FIELD = "rarity"
_PRICE_DATE_FIELD = "price_date"


class Price(NamedTuple):
    """The sum of one shop's prices."""

    field: Field
    cents: int | None
    """Of the cards that have a price; None if there are cards and none has."""
    date: str | None
    """The day by which the oldest price had been fetched. The source dates none itself."""
    unpriced: Mapping[str, int]
    """Copies by card name."""


class Crafting(NamedTuple):
    points: Mapping[str, int]
    """By rarity, the highest first. Each rarity has its own kind of points."""
    unknown: Mapping[str, int]
    """Copies by name, of the cards with no known rarity."""


def unit_price(card: Card, field: Field) -> int | None:
    cents = card.fields.get(field.name)
    return cents if isinstance(cents, int) else None


def amount_text(cents: int | None) -> str:
    """`1.50` for 150, and nothing for a price that is not known."""
    return "" if cents is None else f"{cents / 100:.2f}"


def price_date(card: Card) -> str:
    return card.value_text(_PRICE_DATE_FIELD)


def total_price(cards: Mapping[Card, int], field: Field) -> Price:
    subtotals = []
    dates = []
    unpriced: Counter[str] = Counter()
    for card, copies in cards.items():
        cents = unit_price(card, field)
        if cents is None:
            unpriced[card.name] += copies
            continue
        subtotals.append(cents * copies)
        dates.append(price_date(card))
    total = None if unpriced and not subtotals else sum(subtotals)
    oldest_date = min(filter(None, dates), default=None)
    return Price(field=field, cents=total, date=oldest_date, unpriced=unpriced)


def crafting_cost(cards: Mapping[Card, int], format: Format) -> Crafting | None:
    """None in a format whose cards are not crafted."""
    field = format.game.fields.get(RARITY_FIELD)
    if field is None or not format.craft_points:
        return None
    points = dict.fromkeys(reversed(field.values), 0)
    unknown: Counter[str] = Counter()
    for card, copies in cards.items():
        rarity = card.value_text(RARITY_FIELD)
        if rarity in points:
            points[rarity] += copies * format.craft_points
        else:
            unknown[card.name] += copies
    return Crafting(points=points, unknown=unknown)
