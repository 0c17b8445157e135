"""What `compare` says of a deck and the lists most like it."""

from collections.abc import Sequence
from typing import Any

from deckcli.base.words import pluralize
from deckcli.builder.field import CardInField
from deckcli.model import Game
from deckcli.reports.page import Block, Page, TableBlock
from deckcli.services.field import FieldComparison
from deckcli.services.workspace import Workspace

_NEAREST_SHOWN = 5
_LEAST_SHARE_SHOWN = 0.25
"""Of a card that the deck lacks. One of its own that fewer lists play is a card that they don't."""


def field_json(result: FieldComparison, workspace: Workspace) -> dict[str, Any]:
    return {
        "source": result.deck.source,
        "format": result.format.id,
        "lists_read": result.lists_read,
        "lists": [{"source": each.source, "likeness": each.likeness} for each in result.compared],
        "cards": [_card_json(card) for card in result.cards],
        "notes": result.notes,
        "card_data": workspace.card_data(),
    }


def field_page(result: FieldComparison, show_all: bool, width: int | None = None) -> Page:
    theirs = [card for card in result.cards if not card.yours]
    common = [card for card in theirs if show_all or card.share >= _LEAST_SHARE_SHOWN]
    ours = [card for card in result.cards if card.yours and card.share < _LEAST_SHARE_SHOWN]
    shared = [card for card in result.cards if card.yours and card.share >= _LEAST_SHARE_SHOWN]
    nearest = result.compared if show_all else result.compared[:_NEAREST_SHOWN]
    game = result.deck.game
    blocks: list[Block] = [
        _cards_table("They play, and you don't", common, game, width),
        _cards_table("You play, and few or none of them do", ours, game, width),
        _cards_table("You both play", shared, game, width),
        TableBlock(
            "The nearest lists",
            ["List", "Alike"],
            [(each.source, f"{each.likeness:.0%}") for each in nearest],
        ),
    ]
    notes = list(result.notes)
    if len(common) < len(theirs):
        rare_cards = pluralize(len(theirs) - len(common), "more card")
        notes.append(f"--all shows {rare_cards} that under a quarter of them play")
    return Page(result.deck.name, blocks, subtitle=_subtitle(result), notes=notes, width=width)


def _subtitle(result: FieldComparison) -> str:
    least = result.compared[-1].likeness
    lists = pluralize(result.lists_read, "list")
    return f"beside {len(result.compared):,} of {lists}, each at least {least:.0%} the same"


def _cards_table(
    title: str, cards: Sequence[CardInField], game: Game, width: int | None
) -> TableBlock:
    rows = []
    for card in cards:
        yours = _yours_text(card, game)
        zone = game.zone(card.zone).heading
        average = f"{card.average:.1f}" if card.share else ""
        rows.append((card.name, zone, f"{card.share:.0%}", card.usual or "", average, yours))
    headers = ["Card", "Zone", "Lists", "Usual", "Average", "Yours"]
    table = TableBlock(title, headers, rows, text_columns=(0, 1, 5))
    return table.fitted(width, bar_column=headers.index("Average"))


def _yours_text(card: CardInField, game: Game) -> str:
    """Such as `2`, `3 in Side` or `2 + 1 in Side`."""
    parts = [str(card.yours)] if card.yours else []
    for zone_id, copies in card.yours_elsewhere.items():
        parts.append(f"{copies} in {game.zone(zone_id).heading}")
    return " + ".join(parts) or "0"


def _card_json(card: CardInField) -> dict[str, Any]:
    return {
        "name": card.name,
        "zone": card.zone,
        "share": card.share,
        "average": card.average,
        "usual": card.usual,
        "yours": card.yours,
    }
