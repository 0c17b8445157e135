"""A deck in numbers. The game's `[display]` table says which."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from deckcli.cards.query.kinds import kinds_of
from deckcli.formats import Rulebook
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


def statistics(deck: Deck, book: Rulebook, verdict: Verdict) -> Statistics:
    game, cards = deck.game, deck.cards(deck.game.main)
    kind, shown = kinds_of(game), game.display
    kinds: Counter[str] = Counter(dict.fromkeys(kind.names, 0))
    points: Counter[str] = Counter()
    for card, count in cards.items():
        kinds[kind(card)] += count
    for entry in deck.entries:
        points[entry.card.name] += entry.count * book.points.get(entry.card.key, 0)
    values = {
        int(value): count for value, count in _by_value(cards, shown.get("curve", "")).items() if value.isdecimal()
    }
    span = range(min(values, default=1), max(values, default=0) + 1)
    return Statistics(
        kinds=+kinds,
        curve={value: values.get(value, 0) for value in (span if len(span) < 20 else sorted(values))},
        average=sum(value * count for value, count in values.items()) / sum(values.values()) if values else None,
        breakdowns={field: _by_value(cards, field) for field in shown.get("breakdowns", ())},
        highlights={
            group: sum(count for card, count in cards.items() if book.layout.queries[f"is:{group}"].matches(card))
            for group in shown.get("highlights", ())
        },
        points=dict((+points).most_common()),
        point_cap=next((rule.max for rule in book.ruleset.rules if rule.kind == "points"), None),
        advice=[finding for finding in verdict.findings if finding.rule == "advice"],
    )


def _by_value(cards: Mapping[Card, int], field: str) -> dict[str, int]:
    counts: Counter[str] = Counter()
    for card, count in cards.items():
        counts.update(dict.fromkeys(map(str, card.values(field)), count))
    return dict(counts.most_common())
