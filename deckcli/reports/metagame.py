"""What an event's players brought, as JSON or as a page of charts."""

import textwrap
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from deckcli.base.words import pluralize
from deckcli.events.metagame import OTHER, Breakdown, CardUsage, gather_rare_themes
from deckcli.legality.results import CheckResults
from deckcli.reports.page import BarChart, Page, TextBlock
from deckcli.reports.wording import data_used
from deckcli.services.events import EventSurvey


class _TableRow(NamedTuple):
    name: str
    decks: int
    share: str
    bar: float
    """How much of a whole bar it fills."""
    is_other: bool


def metagame_json(survey: EventSurvey) -> dict[str, Any]:
    results = survey.results
    metagame = survey.metagame
    most_played = {}
    for zone_id, usages in metagame.most_played.items():
        most_played[zone_id] = [_usage_json(usage, metagame.deck_count) for usage in usages]
    themes = []
    for name, decks in metagame.themes.items():
        themes.append({"name": name, "decks": decks, "share": decks / metagame.deck_count})
    return {
        "event": results.title,
        "date": results.day,
        "summary": results.summary(),
        "decks_read": metagame.deck_count,
        "themes": themes,
        "most_played": most_played,
        "notes": metagame.notes,
        "card_data": results.card_data,
    }


def _usage_json(usage: CardUsage, deck_count: int) -> dict[str, Any]:
    """`share` and `average` are as in `compare`."""
    return {
        "name": usage.name,
        "decks": usage.decks,
        "copies": usage.copies,
        "share": usage.decks / deck_count,
        "average": usage.copies / usage.decks,
    }


def metagame_page(survey: EventSurvey, top: int, width: int) -> Page:
    """For a terminal. `top` is the most rows that a chart of themes or cards has."""
    breakdown = _breakdown(survey, top)
    deck_count = survey.metagame.deck_count
    rows = []
    for name, decks in _theme_rows(breakdown):
        rows.append((name, decks, f"{decks:,}  {_percent(decks, deck_count):>6}"))
    other_lines = []
    for label, names in _other_groups(breakdown):
        line = f"{label}: {', '.join(names)}"
        other_lines.extend(textwrap.wrap(line, width, subsequent_indent="  "))

    page = _page_without_themes(survey, top)
    chart = BarChart(_themes_title(survey), rows)
    others = TextBlock(f"Under {OTHER}", other_lines)
    return page._replace(blocks=[chart, others, *page.blocks]).fitted(width)


def metagame_html(survey: EventSurvey, top: int) -> Iterator[str]:
    """The themes are a table here, as a chart would cut the longer names short."""
    breakdown = _breakdown(survey, top)
    theme_rows = _theme_rows(breakdown)
    most_decks = max((decks for _, decks in theme_rows), default=1)
    rows = []
    for name, decks in theme_rows:
        share = _percent(decks, survey.metagame.deck_count)
        rows.append(_TableRow(name, decks, share, bar=decks / most_decks, is_other=name == OTHER))
    return _page_without_themes(survey, top).html(
        "metagame.html",
        themes_title=_themes_title(survey),
        theme_field=survey.game.display.theme,
        theme_rows=rows,
        other_groups=_other_groups(breakdown),
    )


def _page_without_themes(survey: EventSurvey, top: int) -> Page:
    results = survey.results
    metagame = survey.metagame
    charts = []
    for zone_id, usages in metagame.most_played.items():
        zone_name = survey.game.zone(zone_id).name
        charts.append(_cards_chart(zone_name, usages[:top], metagame.deck_count))
    charts.append(_verdicts_chart(results))

    subtitle = f"{pluralize(metagame.deck_count, 'readable decklist')}. {data_used(results)}"
    return Page(f"{results.title}: the field", charts, subtitle=subtitle, notes=metagame.notes)


def _breakdown(survey: EventSurvey, top: int) -> Breakdown:
    if survey.metagame.no_deck_has_a_theme:
        return Breakdown(shown={}, rare={}, unnamed_decks=0)
    return gather_rare_themes(survey.metagame.themes, top)


def _themes_title(survey: EventSurvey) -> str:
    return f"Decks by {survey.game.display.theme}"


def _theme_rows(breakdown: Breakdown) -> list[tuple[str, int]]:
    rows = list(breakdown.shown.items())
    if breakdown.other_decks:
        rows.append((OTHER, breakdown.other_decks))
    return rows


def _other_groups(breakdown: Breakdown) -> list[tuple[str, list[str]]]:
    """What `Other` holds: `2 decks each`, with the names that have so many."""
    groups = []
    for decks, same_count in groupby(breakdown.rare, key=breakdown.rare.__getitem__):
        names = list(same_count)
        label = pluralize(decks, "deck")
        if len(names) > 1:
            label += " each"
        groups.append((label, names))
    if breakdown.unnamed_decks:
        groups.append((pluralize(breakdown.unnamed_decks, "deck"), ["no clear theme"]))
    return groups


def _verdicts_chart(results: CheckResults) -> BarChart:
    rows = []
    for outcome, decks in results.summary().items():
        rows.append((outcome, decks, pluralize(decks, "deck")))
    return BarChart("Verdicts", rows)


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


def _percent(decks: int, deck_count: int) -> str:
    return f"{decks / deck_count:.1%}"
