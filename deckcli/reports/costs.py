"""What a deck costs: in `stats`, as CSV, and as a list for a shop."""

from typing import Any

from deckcli.base import sheets
from deckcli.base.words import pluralize, printable
from deckcli.builder.costs import RARITY_FIELD, Crafting, Price, amount_text, price_date, unit_price
from deckcli.model import Card
from deckcli.reports.page import Block, TableBlock, TextBlock
from deckcli.services.costs import DeckCost


def cost_json(cost: DeckCost) -> dict[str, Any]:
    crafting = None
    if cost.crafting:
        crafting = {"points": cost.crafting.points, "unknown": cost.crafting.unknown}
    return {
        "owned": cost.collection,
        "prices": [_price_json(price) for price in cost.prices],
        "crafting": crafting,
        "cards": [_card_json(card, cost) for card in cost.cards],
    }


def _price_json(price: Price) -> dict[str, Any]:
    return {
        "currency": price.field.currency,
        "source": price.field.source or None,
        "date": price.date,
        "cents": price.cents,
        "unpriced": price.unpriced,
    }


def _card_json(card: Card, cost: DeckCost) -> dict[str, Any]:
    return {
        "name": card.name,
        "count": cost.cards[card],
        "rarity": card.value_text(RARITY_FIELD) or None,
        "cents": {price.field.currency: unit_price(card, price.field) for price in cost.prices},
    }


def cost_blocks(cost: DeckCost) -> list[Block]:
    totals = [_price_line(price) for price in cost.prices if price.cents is not None]
    if cost.crafting and len(cost.crafting.unknown) < len(cost.cards):
        totals.insert(0, _crafting_line(cost.crafting))
    if cost.collection is None:
        return [TextBlock("Cost", totals)]
    if not cost.cards:
        return [TextBlock("Cost", [f"Every card is in {cost.collection}."])]
    return [_lacking_table(cost), TextBlock("Cost of what is lacking", totals)]


def _price_line(price: Price) -> str:
    line = f"{amount_text(price.cents)} {price.field.currency}"
    if price.unpriced:
        line = f"at least {line}"
    if price.field.source:
        line += f" at {price.field.source}"
    if price.date:
        line += f", fetched on or before {price.date}"
    return line


def _crafting_line(crafting: Crafting) -> str:
    amounts = [f"{points} {rarity}" for rarity, points in crafting.points.items() if points]
    at_least = "at least " if crafting.unknown else ""
    return f"{at_least}{', '.join(amounts)} craft points"


def _lacking_table(cost: DeckCost) -> TableBlock:
    headers = ["Card", "Copies"]
    if cost.crafting:
        headers.append("Rarity")
    headers.extend(f"{price.field.currency} each" for price in cost.prices)
    rows = []
    for card, copies in cost.cards.items():
        row = [card.name, str(copies)]
        if cost.crafting:
            row.append(card.value_text(RARITY_FIELD) or "?")
        row.extend(amount_text(unit_price(card, price.field)) or "?" for price in cost.prices)
        rows.append(row)
    total = pluralize(sum(cost.cards.values()), "card")
    return TableBlock(f"{total} not in {cost.collection}", headers, rows)


def cost_csv(cost: DeckCost) -> str:
    """A row to a card, with the price of one copy. What is unknown is an empty cell."""
    titles = ["count", "name"]
    if cost.crafting:
        titles.append("rarity")
    titles.extend(f"price_{price.field.currency}".lower() for price in cost.prices)
    if cost.prices:
        titles.append("price_date")
    rows = [titles]
    for card, copies in cost.cards.items():
        row = [str(copies), card.name]
        if cost.crafting:
            row.append(card.value_text(RARITY_FIELD))
        row.extend(amount_text(unit_price(card, price.field)) for price in cost.prices)
        if cost.prices:
            row.append(price_date(card))
        rows.append([printable(cell) for cell in row])
    return sheets.write_rows(rows)


def shop_list(cost: DeckCost) -> str:
    return "".join(f"{copies} {printable(card.name)}\n" for card, copies in cost.cards.items())
