"""Splits outlines into convex pieces, and merges adjacent boxes."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise

from game.loading.problems import BadInput
from game.schema.level import Point

Outline = tuple[Point, ...]
Box = tuple[float, float, float, float]  # The least x and y, and then the greatest.
Edge = tuple[Point, Point]

MAX_CORNERS = 1000
MIN_THICKNESS = 1e-4  # Tiles. Anything thinner has no area.


def snap(number: float) -> float:
    """Rounds a coordinate, so that results of sin and cos agree on every system. It never returns -0.0."""
    return round(number, 6) + 0.0


def corners(left: float, low: float, right: float, high: float) -> Outline:
    return (left, low), (right, low), (right, high), (left, high)


def bounds(points: Iterable[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def is_box(outline: Outline) -> bool:
    return len(outline) == 4 and set(outline) == set(corners(*bounds(outline))) and _is_convex(outline)


def rotated(points: Iterable[Point], degrees: float, x: float, y: float) -> Outline:
    """Rotates points about the origin, clockwise where y runs down, and then moves them to (x, y)."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return tuple((x + a * cos - b * sin, y + a * sin + b * cos) for a, b in points)


def convex_pieces(outline: Outline) -> list[Outline]:
    """Anticlockwise pieces that cover an outline. Cuts are upright, so that no seam lies along a floor."""
    if len(outline) > MAX_CORNERS:
        raise BadInput(f"It has {len(outline):,} corners, and the limit is {MAX_CORNERS:,}. Split it.")
    points = _without_repeats(outline)
    edges = [(min(a, b), max(a, b)) for a, b in pairwise((*points, *points[:1])) if a[0] != b[0]]
    spans: dict[tuple[Edge, Edge], list[list[float]]] = {}
    for left, right in pairwise(sorted({x for x, _ in points})):
        across = [edge for edge in edges if edge[0][0] <= left and right <= edge[1][0]]
        across.sort(key=lambda edge: _height(edge, (left + right) / 2))
        if any(_height(a, x) > _height(b, x) + MIN_THICKNESS for a, b in pairwise(across) for x in (left, right)):
            raise BadInput("Its outline crosses itself. Untangle it.")
        for pair in zip(across[::2], across[1::2], strict=True):
            runs = spans.setdefault(pair, [[left, left]])
            if runs[-1][1] != left:
                runs.append([left, left])
            runs[-1][1] = right
    pieces = [_between(*pair, left, right) for pair, runs in spans.items() for left, right in runs]
    pieces = [piece for piece in pieces if _has_area(piece)]
    if pieces and _is_convex(points):
        return [points if _area(points) > 0 else points[::-1]]
    return pieces


def merge_boxes(boxes: Iterable[Box]) -> list[Box]:
    """Merges adjacent boxes: first side by side where their heights match, then stacked where their widths match."""
    return _joined_and_swapped(_joined_and_swapped(boxes))


def _joined_and_swapped(boxes: Iterable[Box]) -> list[Box]:
    """Joins along x, and swaps x for y."""
    runs: list[list[float]] = []
    for low, high, start, end in sorted((b, d, a, c) for a, b, c, d in boxes):
        if runs and (last := runs[-1])[0] == low and last[2] == high and start <= last[3]:
            last[3] = max(last[3], end)
        else:
            runs.append([low, start, high, end])
    return [(a, b, c, d) for a, b, c, d in runs]


def _height(edge: Edge, x: float) -> float:
    (x1, y1), (x2, y2) = edge
    return y1 + (y2 - y1) * (x - x1) / (x2 - x1)


def _between(floor: Edge, roof: Edge, left: float, right: float) -> Outline:
    ends = (floor, left), (floor, right), (roof, right), (roof, left)
    return _without_repeats([(x, snap(_height(edge, x))) for edge, x in ends])


def _without_repeats(points: Sequence[Point]) -> Outline:
    return tuple(a for a, b in pairwise((*points, *points[:1])) if a != b)


def _area(points: Outline) -> float:
    """The signed area of an outline, which is positive if the points run anticlockwise."""
    return math.fsum((a[0] - b[0]) * (a[1] + b[1]) for a, b in pairwise((*points, *points[:1]))) / 2


def _has_area(piece: Outline) -> bool:
    return len(piece) > 2 and _area(piece) > MIN_THICKNESS * math.dist(bounds(piece)[:2], bounds(piece)[2:])


def _is_convex(points: Outline) -> bool:
    """Whether an outline always turns the same way, and never doubles back along itself."""
    steps = [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise((*points, *points[:2]))]
    turns = [(a * d - b * c, a * c + b * d) for (a, b), (c, d) in pairwise(steps)]
    one_way = len({side > 0 for side, _ in turns if side}) == 1
    return one_way and all(side or ahead > 0 for side, ahead in turns) and len(set(points)) == len(points)
