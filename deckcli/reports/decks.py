"""Describes a deck's statistics, and how two decks differ."""

from collections.abc import Mapping
from typing import Any

from deckcli.builder.comparing import ZoneDiff
from deckcli.builder.statistics import Statistics
from deckcli.model import Deck, Game, Verdict
from deckcli.reports.page import Bars, Page, Remarks
from deckcli.reports.style import bold, marked
from deckcli.reports.text import circumstances


def statistics_data(stats: Statistics, verdict: Verdict) -> dict[str, Any]:
    about = {
        "source": verdict.source,
        "format": verdict.format,
        "verdict": verdict.verdict,
        "counts": verdict.counts,
    }
    advice = [finding.message for finding in stats.advice]
    return {
        **about,
        **stats._asdict(),
        "total_points": sum(stats.points.values()),
        "advice": advice,
    }


def statistics_page(stats: Statistics, deck: Deck, verdict: Verdict) -> Page:
    size = sum(stats.kinds.values())

    def bars(title: str, counts: Mapping[Any, int], full: int = 0) -> Bars:
        return Bars(
            title,
            [
                (str(label).replace("-", " ") if full else str(label), n, str(n))
                for label, n in counts.items()
            ],
            full,
        )

    curve = f"By {deck.game.display.curve}" + (
        f", {stats.average:.1f} on average" if stats.average else ""
    )
    cap = "" if stats.point_cap is None else f" of {stats.point_cap}"
    points = f"Points: {sum(stats.points.values())}{cap}"
    blocks = [
        bars("By type", stats.kinds, size),
        bars(curve, stats.curve),
        *(bars(f"By {field}", counts) for field, counts in stats.breakdowns.items()),
        bars("Of note", stats.highlights if size else {}, size),
        bars(points, stats.points) if stats.points else Remarks("", [points] if cap else []),
        Remarks("Advice", [f"- {finding.message}" for finding in stats.advice]),
    ]
    unknown = any(not entry.card.known for entry in deck.entries)
    notes = ["unknown cards count only as `other`; `deckcli check` names them"] if unknown else []
    notes += [fault.message for fault in verdict.faults if fault.severity == "error"]
    return Page(deck.name, blocks, verdict.verdict + circumstances(verdict), notes)


def diff_data(zones: Mapping[str, ZoneDiff]) -> dict[str, Any]:
    return {
        zone: {"before": d.before, "after": d.after, "in": d.came, "out": d.went}
        for zone, d in zones.items()
    }


def diff_text(zones: Mapping[str, ZoneDiff], game: Game) -> str:
    blocks = []
    for zone, (before, after, came, went) in zones.items():
        lines = [marked("legal", f"+{count} {name}") for name, count in came.items()]
        lines += [marked("illegal", f"-{count} {name}") for name, count in went.items()]
        size = f"{before} -> {after}" if before != after else after
        blocks += (
            ["\n".join([bold(f"{game.zone(zone).heading} ({size})"), *lines])] if lines else []
        )
    return "\n\n".join(blocks or ["The decks have the same cards."]) + "\n"
