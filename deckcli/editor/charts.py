"""A deck's statistics as blocks of text, which flow side by side where there is room."""

from collections.abc import Iterator, Mapping

from rich.columns import Columns
from rich.text import Text

from deckcli.builder.statistics import Statistics
from deckcli.editor import looks
from deckcli.model import Game
from deckcli.reports.style import bar

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_HEIGHT = 4
_LABEL, _BAR = 10, 5


def charts(stats: Statistics, game: Game) -> Columns:
    return Columns(_blocks(stats, game), padding=(0, 2))


def _blocks(stats: Statistics, game: Game) -> Iterator[Text]:
    if stats.curve:
        title = looks.plain(f"By {game.display.curve}, {stats.average:.1f} on average", "bold")
        yield looks.lines([title, *_histogram(stats.curve)])
    yield _bars("By kind", stats.kinds, {kind: looks.colour_of(kind, game) for kind in stats.kinds})
    yield from (
        _bars(f"By {field}", counts, {}) for field, counts in stats.breakdowns.items() if counts
    )
    if any(stats.highlights.values()):
        yield _bars("Of note", stats.highlights, {})
    if stats.points:
        cap = "" if stats.point_cap is None else f" of {stats.point_cap}"
        yield _bars(f"Points: {sum(stats.points.values())}{cap}", stats.points, {})


def _histogram(curve: Mapping[int, int]) -> Iterator[Text]:
    """It stands upright, so that a dozen values fit in a few lines."""
    width = max(2, *(len(str(number)) for pair in curve.items() for number in pair))
    heights = [-(-8 * _HEIGHT * count // max(curve.values())) for count in curve.values()]
    yield Text(" ".join(f"{count or '':>{width}}" for count in curve.values()))
    for floor in reversed(range(0, 8 * _HEIGHT, 8)):
        yield Text(
            " ".join(_EIGHTHS[max(0, min(8, height - floor))] * width for height in heights),
            looks.CHART,
        )
    yield Text(" ".join(f"{value:>{width}}" for value in curve), "dim")


def _bars(title: str, counts: Mapping[str, int], colours: Mapping[str, str]) -> Text:
    rows = [looks.plain(title, "bold")]
    for name, count in counts.items():
        label = looks.plain(name)
        label.truncate(_LABEL, overflow="ellipsis", pad=True)
        drawn = bar(count / max(counts.values()), _BAR).ljust(_BAR)
        rows.append(Text.assemble(label, f"{count:>3} ", (drawn, colours.get(name, looks.CHART))))
    return looks.lines(rows)
