"""Lays a directed graph out in columns, so that most arrows point to the right.

An arrow that passes a column has a narrow lane in it, and so never runs behind a box.
"""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from statistics import fmean
from typing import Generic, NamedTuple, TypeVar

Node = TypeVar("Node", bound=Hashable)

BOX_WIDTH = 148
BOX_HEIGHT = 46
_MOST_COLUMNS = 7
_GAP_BETWEEN_COLUMNS = 62
_COLUMN_STEP = BOX_WIDTH + _GAP_BETWEEN_COLUMNS
_BOX_STEP = BOX_HEIGHT + 12
_LANE_STEP = 9
_GAP_BETWEEN_PARTS = 14
_LOOP_WIDTH = _GAP_BETWEEN_COLUMNS // 2
_SWEEPS = 12
_PORT_SPREAD = 10
"""How far below the middle of a box an arrow that points left meets it."""


class Point(NamedTuple):
    x: int
    y: int


class Layout(NamedTuple, Generic[Node]):
    boxes: Mapping[Node, Point]
    """The top left corner of each."""
    paths: Sequence[str]
    """For each arrow, in SVG's notation."""
    width: int
    height: int


class _Lane(NamedTuple):
    """Arrows that leave one box share their lanes."""

    start: Hashable
    points_left: bool
    column: int


def lay_out(arrows: Sequence[tuple[Node, Node]]) -> Layout[Node]:
    """The first arrows are the surest to point right. None may end where it starts."""
    columns: dict[Hashable, int] = dict(_columns_of(arrows))
    routes = [_route(start, end, columns) for start, end in arrows]
    columns.update(
        {stop: stop.column for route in routes for stop in route if isinstance(stop, _Lane)}
    )
    neighbours: dict[Hashable, dict[Hashable, None]] = {}
    for route in routes:
        for one, other in pairwise(route):
            neighbours.setdefault(one, {})[other] = None
            neighbours.setdefault(other, {})[one] = None

    middles: dict[Hashable, float] = {}
    height = 0.0
    for part in sorted(_connected_parts(neighbours), key=len, reverse=True):
        in_part = _middles_of(part, columns, neighbours)
        shift = height - min(middle - _step_of(stop) / 2 for stop, middle in in_part.items())
        middles.update({stop: middle + shift for stop, middle in in_part.items()})
        height = max(middles[stop] + _step_of(stop) / 2 for stop in part) + _GAP_BETWEEN_PARTS

    points = {stop: Point(columns[stop] * _COLUMN_STEP, round(y)) for stop, y in middles.items()}
    boxes = {}
    for arrow in arrows:
        for node in arrow:
            boxes[node] = Point(points[node].x, points[node].y - BOX_HEIGHT // 2)
    return Layout(
        boxes=boxes,
        paths=[_path([points[stop] for stop in route]) for route in routes],
        width=max(columns.values(), default=0) * _COLUMN_STEP + BOX_WIDTH + _LOOP_WIDTH,
        height=round(height),
    )


def _columns_of(arrows: Sequence[tuple[Node, Node]]) -> dict[Node, int]:
    after: dict[Node, list[Node]] = {node: [] for arrow in arrows for node in arrow}
    columns = dict.fromkeys(after, 0)
    for start, end in arrows:
        after[start].append(end)
        pushed = _pushed_right(columns, start, after)
        if pushed is None:
            after[start].pop()
        else:
            columns = pushed

    # A box that found no room on the right stays beside the one that points to it.
    placed = {node for start, ends in after.items() for end in ends for node in (start, end)}
    columns.update({end: columns[start] for start, end in arrows if end not in placed})

    for node in sorted(after, key=lambda node: -columns[node]):
        has_more_going_out = len(after[node]) > sum(node in ends for ends in after.values())
        if has_more_going_out:
            columns[node] = min(columns[later] for later in after[node]) - 1
    return columns


def _pushed_right(
    columns: Mapping[Node, int], start: Node, after: Mapping[Node, Sequence[Node]]
) -> dict[Node, int] | None:
    """Each box right of those before it. None if that takes too many columns, as a cycle does."""
    pushed = dict(columns)
    moved = [start]
    for node in moved:
        if pushed[node] >= _MOST_COLUMNS:
            return None
        for later in after[node]:
            if pushed[later] <= pushed[node]:
                pushed[later] = pushed[node] + 1
                moved.append(later)
    return pushed


def _reached_from(start: Node, after: Mapping[Node, Iterable[Node]]) -> list[Node]:
    reached = [start]
    seen = {start}
    for node in reached:
        new = [later for later in after[node] if later not in seen]
        seen.update(new)
        reached.extend(new)
    return reached


def _route(start: Hashable, end: Hashable, columns: Mapping[Hashable, int]) -> list[Hashable]:
    points_left = columns[end] < columns[start]
    direction = -1 if points_left else 1
    passed = range(columns[start] + direction, columns[end], direction)
    return [start, *[_Lane(start, points_left, column) for column in passed], end]


def _connected_parts(neighbours: Mapping[Hashable, Iterable[Hashable]]) -> Iterator[list[Hashable]]:
    seen: set[Hashable] = set()
    for stop in neighbours:
        if stop not in seen:
            part = _reached_from(stop, neighbours)
            seen.update(part)
            yield part


def _middles_of(
    part: Sequence[Hashable],
    columns: Mapping[Hashable, int],
    neighbours: Mapping[Hashable, Iterable[Hashable]],
) -> dict[Hashable, float]:
    """Sweeps to and fro, moving each stop level with its neighbours in the column just done."""
    by_column: dict[int, list[Hashable]] = {}
    for stop in part:
        by_column.setdefault(columns[stop], []).append(stop)
    middles: dict[Hashable, float] = {}
    for stops in by_column.values():
        middles.update(_spread_out(dict.fromkeys(stops, 0.0)))

    for sweep in range(_SWEEPS):
        direction = -1 if sweep % 2 else 1
        for column in sorted(by_column)[::direction]:
            wanted = {}
            for stop in by_column[column]:
                near = list(neighbours[stop])
                behind = [each for each in near if columns[each] == column - direction]
                is_settling = sweep >= _SWEEPS // 2
                followed = near if is_settling or not behind else behind
                wanted[stop] = fmean(middles[each] for each in followed)
            middles.update(_spread_out(wanted))
    return middles


def _spread_out(wanted: Mapping[Hashable, float]) -> dict[Hashable, float]:
    """The nearest places to those wanted at which no two stops overlap."""
    stops = sorted(wanted, key=wanted.__getitem__)
    offsets = []
    filled = 0.0
    for stop in stops:
        offsets.append(filled + _step_of(stop) / 2)
        filled += _step_of(stop)

    # Stops that would overlap become a run, which moves as one to the mean of their wishes.
    runs: list[list[float]] = []
    for stop, offset in zip(stops, offsets, strict=True):
        runs.append([wanted[stop] - offset])
        while len(runs) > 1 and fmean(runs[-2]) > fmean(runs[-1]):
            last = runs.pop()
            runs[-1].extend(last)
    shifts = [fmean(run) for run in runs for _ in run]
    return {
        stop: offset + shift for stop, offset, shift in zip(stops, offsets, shifts, strict=True)
    }


def _step_of(stop: Hashable) -> int:
    return _LANE_STEP if isinstance(stop, _Lane) else _BOX_STEP


def _path(points: Sequence[Point]) -> str:
    """Curves between the columns, and straight lines through the lanes."""
    if points[-1].x == points[0].x:
        return _loop(points[0], points[-1])
    points = list(points)
    entry, way_out = 0, BOX_WIDTH
    if points[-1].x < points[0].x:
        entry, way_out = way_out, entry
        for end in (0, -1):
            points[end] = points[end]._replace(y=points[end].y + _PORT_SPREAD)

    pieces = []
    for one, other in pairwise(points):
        left_at, arrives_at = one.x + way_out, other.x + entry
        bend = (left_at + arrives_at) // 2
        pieces.append(f"{left_at} {one.y} C{bend} {one.y} {bend} {other.y} {arrives_at} {other.y}")
    return "M" + " L".join(pieces)


def _loop(start: Point, end: Point) -> str:
    """An arrow within a column, on its right."""
    side = start.x + BOX_WIDTH
    bend = side + _LOOP_WIDTH
    end_y = end.y + _PORT_SPREAD
    return f"M{side} {start.y} C{bend} {start.y} {bend} {end_y} {side} {end_y}"
