"""Self-contained pages. Every value is escaped, and a page may load nothing."""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

import jinja2
from markupsafe import Markup

from deckcli.base.words import printable
from deckcli.cards.query.kinds import kinds_of
from deckcli.legality.results import CheckResults, own_findings
from deckcli.model import Card, Deck
from deckcli.reports.text import Excerpts, circumstances


class Column(NamedTuple):
    title: str
    cards: dict[Card, int]


def render(run: CheckResults) -> Iterator[str]:
    return fill(
        "verdicts.html",
        run=run,
        own_findings=own_findings,
        circumstances=circumstances,
        excerpts=Excerpts,
    )


def render_sheets(run: CheckResults) -> Iterator[str]:
    return fill("sheets.html", run=run, title=f"{run.title}: registration sheets")


def fill(template: str, **values: Any) -> Iterator[str]:
    return _environment().get_template(template).generate(columns=columns, **values)


@cache
def _environment() -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.PackageLoader("deckcli.reports"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        finalize=lambda value: (
            printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value
        ),
    )


def columns(deck: Deck) -> list[Column]:
    """The Main Deck by kind of card, then the other zones."""
    game = deck.game
    kind_of = kinds_of(game)
    kinds: dict[str, dict[Card, int]] = {kind: {} for kind in kind_of.names}
    for card, count in deck.cards(game.main_zone).items():
        kinds.setdefault(kind_of(card), {})[card] = count
    main = [
        Column(f"{kind.replace('-', ' ').title()} cards", cards)
        for kind, cards in kinds.items()
        if cards
    ]
    return [
        *main,
        *(
            Column(game.zone(zone).name, deck.cards(zone))
            for zone in deck.zone_ids()
            if zone != game.main_zone
        ),
    ]
