"""What an event's players brought, as JSON or as a page of charts."""

from collections.abc import Sequence
from typing import Any

from deckcli.base.words import pluralize
from deckcli.events.metagame import CardUsage, Metagame
from deckcli.legality.results import CheckResults
from deckcli.reports.page import BarChart, Page
from deckcli.reports.wording import data_used
from deckcli.services.events import EventSurvey


def metagame_json(survey: EventSurvey) -> dict[str, Any]:
    results = survey.results
    metagame = survey.metagame
    most_played = {}
    for zone_id, usages in metagame.most_played.items():
        most_played[zone_id] = [_usage_json(usage) for usage in usages]
    return {
        "event": results.title,
        "date": results.day,
        "summary": results.summary(),
        "decks_read": metagame.deck_count,
        "themes": [{"name": name, "decks": decks} for name, decks in metagame.themes.items()],
        "most_played": most_played,
        "card_data": results.card_data,
    }


def _usage_json(usage: CardUsage) -> dict[str, Any]:
    return {"name": usage.name, "decks": usage.decks, "copies": usage.copies}


def metagame_page(survey: EventSurvey, top: int) -> Page:
    """`top` is the most rows that a chart of themes or cards has."""
    results = survey.results
    metagame = survey.metagame
    charts = [
        _verdicts_chart(results),
        _themes_chart(metagame, survey.game.display.theme, top),
    ]
    for zone_id, usages in metagame.most_played.items():
        zone_name = survey.game.zone(zone_id).name
        charts.append(_cards_chart(zone_name, usages[:top], metagame.deck_count))

    subtitle = f"{pluralize(metagame.deck_count, 'readable decklist')}. {data_used(results)}"
    return Page(f"{results.title}: the field", charts, subtitle=subtitle, notes=survey.notes)


def _verdicts_chart(results: CheckResults) -> BarChart:
    rows = []
    for outcome, decks in results.summary().items():
        rows.append((outcome, decks, pluralize(decks, "deck")))
    return BarChart("Verdicts", rows)


def _themes_chart(metagame: Metagame, theme_field: str, top: int) -> BarChart:
    rows = []
    if not metagame.no_deck_has_a_theme:
        for name, decks in metagame.themes.items():
            rows.append((name, decks, _share(decks, metagame.deck_count)))
    return BarChart(f"Decks by {theme_field}", rows[:top])


def _cards_chart(zone_name: str, usages: Sequence[CardUsage], deck_count: int) -> BarChart:
    rows = []
    for usage in usages:
        copies_per_deck = usage.copies / usage.decks
        caption = f"{_share(usage.decks, deck_count)}, {copies_per_deck:.1f} each"
        rows.append((usage.name, usage.decks, caption))
    return BarChart(f"Most played in the {zone_name}", rows, full_value=deck_count)


def _share(decks: int, deck_count: int) -> str:
    """`3 decks, 25%`."""
    return f"{pluralize(decks, 'deck')}, {decks / deck_count:.0%}"
