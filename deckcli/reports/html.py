"""Self-contained web pages. Every value is escaped, and a page may load nothing."""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

import jinja2
from markupsafe import Markup

from deckcli.base.words import printable
from deckcli.cards.query.kinds import kind_sorter
from deckcli.legality.results import CheckResults, own_findings
from deckcli.model import Card, Deck
from deckcli.reports.excerpts import Excerpts
from deckcli.reports.text import verdict_details
from deckcli.reports.wording import data_used, totals


class DeckSection(NamedTuple):
    """Cards that a page shows under one title, with their copies."""

    title: str
    cards: dict[Card, int]


def render(results: CheckResults) -> Iterator[str]:
    """The page of verdicts."""
    return fill_template(
        "verdicts.html",
        title=results.title,
        results=results,
        totals=totals(results),
        data_used=data_used(results),
        own_findings=own_findings,
        verdict_details=verdict_details,
        excerpts_of=Excerpts,
        deck_sections=deck_sections,
    )


def fill_template(template: str, **values: Any) -> Iterator[str]:
    """A file of `templates/`, filled in with these values, piece by piece."""
    return _environment().get_template(template).generate(**values)


@cache
def _environment() -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.PackageLoader("deckcli.reports"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        finalize=_make_printable,
    )


def _make_printable(value: object) -> object:
    """A page may be printed to a terminal or a CI log, which a player's text must not drive."""
    if isinstance(value, str) and not isinstance(value, Markup):
        return printable(value)
    return value


def deck_sections(deck: Deck) -> list[DeckSection]:
    """The Main Deck by kind of card, then the other zones."""
    game = deck.game
    kind_of = kind_sorter(game)
    cards_by_kind: dict[str, dict[Card, int]] = {kind: {} for kind in kind_of.names}
    for card, copies in deck.cards(game.main_zone).items():
        cards_by_kind.setdefault(kind_of(card), {})[card] = copies

    sections = []
    for kind, cards in cards_by_kind.items():
        if cards:
            kind_name = kind.replace("-", " ").title()
            sections.append(DeckSection(f"{kind_name} cards", cards))
    for zone_id in deck.zone_ids():
        if zone_id != game.main_zone:
            sections.append(DeckSection(game.zone(zone_id).name, deck.cards(zone_id)))
    return sections
