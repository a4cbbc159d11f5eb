"""Lays the rooms that have been seen out on one sheet, from their sizes and doors alone."""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from game.schema.level import Level, LevelObject, Material, Point
from game.sim.objects.door import Door
from game.sim.physics.shapes import Rect, overlap

GAP = 12.0  # Tiles between rooms.
MOST_BLOCKS = 300  # Of one room's ground; the largest are kept.


def doors_of(level: Level) -> Iterator[tuple[LevelObject, Door]]:
    return ((thing, thing.props) for thing in level.all("door") if isinstance(thing.props, Door))


def arrival(levels: Mapping[str, Level], door: Door) -> Point:
    there = levels[door.level].named("door", door.door)
    return (there.x, there.y) if there else levels[door.level].spawn


def chart(levels: Mapping[str, Level], start: str, seen: Sequence[str]) -> dict[str, Rect]:
    """The whole world is laid out, seen or not, so that no room moves as more are found."""
    placed: dict[str, Rect] = {}
    for name in _outward(levels, [start, *seen]):
        level = levels[name]
        ways = ((old, *way) for old in placed for way in doors_of(levels[old]) if way[1].level == name)
        if way := next(ways, None):
            old, thing, door = way
            corner, slide = _beside(placed[old], thing, level, arrival(levels, door))
        else:
            corner, slide = (0.0, min((rect[1] - level.height - GAP for rect in placed.values()), default=0.0)), (0, 1)
        placed[name] = next(rect for rect in _sliding(corner, level, slide) if _is_clear(rect, placed))
    return {name: rect for name, rect in placed.items() if name in seen}


def _outward(levels: Mapping[str, Level], roots: Sequence[str]) -> list[str]:
    """Each root and all that its doors lead to, the nearest first."""
    found: list[str] = []
    for root in roots:
        waiting = [root]
        for name in waiting:
            if name in levels and name not in found:
                found.append(name)
                waiting += [door.level for _, door in doors_of(levels[name])]
    return found


def _beside(room: Rect, door: LevelObject, level: Level, landing: Point) -> tuple[Point, Point]:
    """The corner of a level beyond a door's wall, with the doors in line, and the way that it may slide."""
    left, bottom, right, top = room
    x, y = left + door.x - landing[0], bottom + door.y - landing[1]
    beyond: list[tuple[float, Point, Point]] = [
        (door.x - door.width, (left - GAP - level.width, y), (0, 1)),
        (right - left - door.x - door.width, (right + GAP, y), (0, 1)),
        (door.y, (x, bottom - GAP - level.height), (1, 0)),
        (top - bottom - door.y - door.height, (x, top + GAP), (1, 0)),
    ]
    return min(beyond)[1:]


def _sliding(corner: Point, level: Level, slide: Point) -> Iterator[Rect]:
    for distance in itertools.count(0, 2):
        for way in (distance, -distance):
            x, y = corner[0] + slide[0] * way, corner[1] + slide[1] * way
            yield x, y, x + level.width, y + level.height


def _is_clear(rect: Rect, placed: Mapping[str, Rect]) -> bool:
    room = GAP - 1
    padded = rect[0] - room, rect[1] - room, rect[2] + room, rect[3] + room
    return not any(overlap(padded, other) for other in placed.values())


@lru_cache(maxsize=64)
def blocks(level: Level) -> list[tuple[Material, Rect]]:
    """A level's ground as boxes, water first. A slope is a flight of them, a tile wide each."""
    found: list[tuple[Material, Rect]] = []
    for shape in level.shapes:
        (left, right), (bottom, top) = ((min(axis), max(axis)) for axis in zip(*shape.points, strict=True))
        left, right = max(0.0, left), min(level.width, right)
        edges = list(zip(shape.points, (*shape.points[1:], shape.points[0]), strict=True))
        slices = 1 if all(a[0] == b[0] or a[1] == b[1] for a, b in edges) else math.ceil(right - left)
        for index in range(slices if right > left else 0):
            start, end = (left + (right - left) * (index + side) / slices for side in (0, 1))
            x = (start + end) / 2
            spans = [(a, b) for a, b in edges if min(a[0], b[0]) <= x < max(a[0], b[0])]
            heights = [a[1] + (b[1] - a[1]) * (x - a[0]) / (b[0] - a[0]) for a, b in spans] or [bottom, top]
            if (low := max(0.0, min(heights))) < (high := min(level.height, max(heights))):
                found.append((shape.material, (start, low, end, high)))
    found.sort(key=lambda each: (each[1][0] - each[1][2]) * (each[1][3] - each[1][1]))
    return sorted(found[:MOST_BLOCKS], key=lambda each: each[0] != "water")
