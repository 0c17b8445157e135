"""A deck in numbers. The game's `[display]` table says which."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from deckcli.cards.query.kinds import kinds_of
from deckcli.formats import FormatOnDate
from deckcli.model import Card, Deck, Finding, Verdict


class Statistics(NamedTuple):
    """All but `points` count the Main Deck."""

    kinds: Mapping[str, int]
    curve: Mapping[int, int]
    average: float | None
    breakdowns: Mapping[str, Mapping[str, int]]
    highlights: Mapping[str, int]
    points: Mapping[str, int]
    """Each pointed card's points for all its copies, over all zones."""
    point_cap: int | None
    advice: Sequence[Finding]


def statistics(deck: Deck, format_on_date: FormatOnDate, verdict: Verdict) -> Statistics:
    game, cards = deck.game, deck.cards(deck.game.main_zone)
    kind, shown = kinds_of(game), game.display
    kinds: Counter[str] = Counter(dict.fromkeys(kind.names, 0))
    points: Counter[str] = Counter()
    for card, count in cards.items():
        kinds[kind(card)] += count
    for entry in deck.entries:
        points[entry.card.name] += entry.count * format_on_date.points.get(entry.card.key, 0)
    values = {
        int(value): count
        for value, count in _by_value(cards, shown.curve).items()
        if value.isdecimal()
    }
    span = range(min(values, default=1), max(values, default=0) + 1)
    return Statistics(
        kinds=+kinds,
        curve={
            value: values.get(value, 0) for value in (span if len(span) < 20 else sorted(values))
        },
        average=sum(value * count for value, count in values.items()) / sum(values.values())
        if values
        else None,
        breakdowns={field: _by_value(cards, field) for field in shown.breakdowns},
        highlights={
            group: sum(
                count
                for card, count in cards.items()
                if format_on_date.card_pool.queries[f"is:{group}"].matches(card)
            )
            for group in shown.highlights
        },
        points=dict((+points).most_common()),
        point_cap=next(
            (rule.max for rule in format_on_date.format.rules if rule.kind == "points"), None
        ),
        advice=[finding for finding in verdict.findings if finding.rule == "advice"],
    )


def _by_value(cards: Mapping[Card, int], field: str) -> dict[str, int]:
    counts: Counter[str] = Counter()
    for card, count in cards.items():
        counts.update(dict.fromkeys(map(str, card.values(field)), count))
    return dict(counts.most_common())
