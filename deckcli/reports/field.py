"""Describes an event's field."""

from typing import Any

from deckcli.base.words import pluralize
from deckcli.events.field import Field
from deckcli.legality.results import CheckResults
from deckcli.model import Game
from deckcli.reports.page import Bars, Page


def field_data(field: Field, run: CheckResults) -> dict[str, Any]:
    return {
        "event": run.title,
        "date": run.day,
        "summary": run.summary(),
        "decks_read": field.decks,
        "themes": [{"name": name, "decks": decks} for name, decks in field.themes],
        "most_played": {
            zone: [card._asdict() for card in played] for zone, played in field.cards.items()
        },
        "card_data": run.card_data,
    }


def field_page(field: Field, run: CheckResults, game: Game, top: int) -> Page:
    def share(decks: int) -> str:
        return f"{pluralize(decks, 'deck')}, {decks / field.decks:.0%}"

    theme = game.display.theme
    unknown = field.themes == [("Other", field.decks)]
    blocks = [
        Bars(
            "Verdicts",
            [
                (outcome, decks, pluralize(decks, "deck"))
                for outcome, decks in run.summary().items()
            ],
        ),
        Bars(
            f"Decks by {theme}",
            [] if unknown else [(name, decks, share(decks)) for name, decks in field.themes[:top]],
        ),
    ]
    for zone, played in field.cards.items():
        rows = [
            (c.name, c.decks, f"{share(c.decks)}, {c.copies / c.decks:.1f} each")
            for c in played[:top]
        ]
        blocks.append(Bars(f"Most played in the {game.zone(zone).name}", rows, field.decks))
    starter = (
        unknown
        and theme
        and game.synced
        and all(data["kind"] != "synced" for data in run.card_data)
    )
    notes = [f"the starter cards have no {theme}; run `deckcli db sync`"] if starter else []
    return Page(
        f"{run.title}: the field",
        blocks,
        f"{pluralize(field.decks, 'readable list')}. {run.data_used()}",
        notes,
    )
