"""The report of `stats`."""

from collections.abc import Mapping
from typing import Any

from deckcli.builder.statistics import Statistics
from deckcli.model import Game
from deckcli.reports.costs import cost_blocks, cost_json
from deckcli.reports.page import BarChart, Block, Page, TextBlock
from deckcli.reports.text import verdict_details
from deckcli.services.stats import StatisticsResult
from deckcli.services.workspace import Workspace


def statistics_json(result: StatisticsResult, workspace: Workspace) -> dict[str, Any]:
    verdict = result.verdict
    statistics = result.statistics
    return {
        "source": verdict.source,
        "format": verdict.format,
        "verdict": verdict.verdict,
        "archetype": result.archetype,
        "counts": verdict.counts,
        "kinds": statistics.kinds,
        "curve": statistics.curve,
        "average": statistics.average,
        "second_curve": statistics.second_curve,
        "zone_curves": _zone_curves_json(statistics),
        "breakdowns": statistics.breakdowns,
        "highlights": statistics.highlights,
        "points": statistics.points,
        "point_cap": statistics.point_cap,
        "advice": result.advice,
        "total_points": statistics.total_points,
        "cost": cost_json(result.cost),
        "notes": result.notes,
        "date": workspace.day,
        "card_data": workspace.card_data(),
    }


def _zone_curves_json(statistics: Statistics) -> dict[str, Any]:
    curves = {}
    for zone_id, steps in statistics.zone_curves.items():
        curves[zone_id] = [
            {"field": step.field, "value": step.value, "label": step.label, "count": step.copies}
            for step in steps
        ]
    return curves


def statistics_page(result: StatisticsResult) -> Page:
    statistics = result.statistics
    deck_size = statistics.main_deck_size
    highlights = statistics.highlights if deck_size else {}

    blocks: list[Block] = [
        TextBlock("", [f"Archetype: {result.archetype}"] if result.archetype else []),
        _group_bars("By type", statistics.kinds, deck_size),
        _bars(_curve_title(statistics, result.deck.game), statistics.curve),
        _bars(f"By {result.deck.game.display.second_curve}", statistics.second_curve),
    ]
    for field, counts in statistics.breakdowns.items():
        blocks.append(_bars(f"By {field}", counts))
    blocks.append(_group_bars("Of note", highlights, deck_size))
    for zone_id, steps in statistics.zone_curves.items():
        copies_by_label = {step.label: step.copies for step in steps}
        blocks.append(_bars(result.deck.game.zone(zone_id).name, copies_by_label))
    blocks.append(_points_block(statistics))
    blocks.extend(cost_blocks(result.cost))
    blocks.append(TextBlock("Advice", [f"- {advice}" for advice in result.advice]))

    subtitle = result.verdict.verdict + verdict_details(result.verdict)
    return Page(title=result.deck.name, blocks=blocks, subtitle=subtitle, notes=result.notes)


def points_title(statistics: Statistics) -> str:
    """`Points: 92 of 100`."""
    if statistics.point_cap is None:
        return f"Points: {statistics.total_points}"
    return f"Points: {statistics.total_points} of {statistics.point_cap}"


def _curve_title(statistics: Statistics, game: Game) -> str:
    title = f"By {game.display.curve}"
    if statistics.average:
        title += f", {statistics.average:.1f} on average"
    return title


def _points_block(statistics: Statistics) -> Block:
    if statistics.points:
        return _bars(points_title(statistics), statistics.points)
    if statistics.point_cap is None:
        return TextBlock("", [])
    return TextBlock("", [points_title(statistics)])


def _bars(title: str, counts: Mapping[str, int] | Mapping[int, int]) -> BarChart:
    """The largest count fills its bar."""
    rows = [(str(label), count, str(count)) for label, count in counts.items()]
    return BarChart(title, rows)


def _group_bars(title: str, counts: Mapping[str, int], deck_size: int) -> BarChart:
    """Each bar shows a group's share of the deck."""
    rows = [(group.replace("-", " "), count, str(count)) for group, count in counts.items()]
    return BarChart(title, rows, full_value=deck_size)
