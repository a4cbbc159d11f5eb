"""Lays the rooms out on the world map, by Tiled's world or by their doors, and simplifies their terrain to boxes."""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from game.schema.level import Level, LevelObject, Material, Point
from game.sim.objects.door import Door
from game.sim.physics.shapes import Rect, overlap

ROOM_GAP = 12.0  # In tiles.
MAX_BOXES = 300  # For one room's terrain. The largest are kept.


def doors_of(level: Level) -> Iterator[tuple[LevelObject, Door]]:
    return ((door, door.props) for door in level.all("door") if isinstance(door.props, Door))


def arrival_point(levels: Mapping[str, Level], door: Door) -> Point:
    """Where a door puts the player, in the level that it leads to."""
    far_door = levels[door.level].entrance(door.door)
    return (far_door.x, far_door.y) if far_door else levels[door.level].spawn


def lay_out_rooms(levels: Mapping[str, Level], start: str, seen: Sequence[str]) -> dict[str, Rect]:
    """The rectangle of each seen room. Unseen rooms are placed too, so no room moves as more are found."""
    in_world = {name: (*level.world_position, level) for name, level in levels.items() if level.world_position}
    placed: dict[str, Rect] = {name: (x, y, x + it.width, y + it.height) for name, (x, y, it) in in_world.items()}
    for name in (name for name in _breadth_first(levels, [start, *seen]) if name not in in_world):
        level = levels[name]
        entrances = (
            (source, *entrance)
            for source in placed
            for entrance in doors_of(levels[source])
            if entrance[1].level == name
        )
        if entrance := next(entrances, None):
            source, door_object, door = entrance
            corner, slide_axis = _place_beside(placed[source], door_object, level, arrival_point(levels, door))
        else:
            corner = 0.0, min((rect[1] - level.height - ROOM_GAP for rect in placed.values()), default=0.0)
            slide_axis = 0, 1
        placed[name] = next(rect for rect in _candidate_rects(corner, level, slide_axis) if _is_free(rect, placed))
    return {name: rect for name, rect in placed.items() if name in seen}


def _breadth_first(levels: Mapping[str, Level], roots: Sequence[str]) -> list[str]:
    """Each root and every level that can be reached from it through doors, the nearest first."""
    order: list[str] = []
    for root in roots:
        queue = [root]
        for name in queue:
            if name in levels and name not in order:
                order.append(name)
                queue += [door.level for _, door in doors_of(levels[name])]
    return order


def _place_beside(room: Rect, door: LevelObject, level: Level, arrival: Point) -> tuple[Point, Point]:
    """Places a level beyond the wall of `room` that is nearest to a door, with the two doors in line.

    Returns the level's corner, and the axis along which it may slide to avoid other rooms.
    """
    left, bottom, right, top = room
    x, y = left + door.x - arrival[0], bottom + door.y - arrival[1]
    sides: list[tuple[float, Point, Point]] = [
        (door.x - door.width, (left - ROOM_GAP - level.width, y), (0, 1)),
        (right - left - door.x - door.width, (right + ROOM_GAP, y), (0, 1)),
        (door.y, (x, bottom - ROOM_GAP - level.height), (1, 0)),
        (top - bottom - door.y - door.height, (x, top + ROOM_GAP), (1, 0)),
    ]
    return min(sides)[1:]


def _candidate_rects(corner: Point, level: Level, slide_axis: Point) -> Iterator[Rect]:
    """The level at `corner`, and then ever further from it on both sides."""
    for distance in itertools.count(0, 2):
        for offset in (distance, -distance):
            x, y = corner[0] + slide_axis[0] * offset, corner[1] + slide_axis[1] * offset
            yield x, y, x + level.width, y + level.height


def _is_free(rect: Rect, placed: Mapping[str, Rect]) -> bool:
    margin = ROOM_GAP - 1
    padded = rect[0] - margin, rect[1] - margin, rect[2] + margin, rect[3] + margin
    return not any(overlap(padded, other) for other in placed.values())


@lru_cache(maxsize=64)
def terrain_boxes(level: Level) -> list[tuple[Material, Rect]]:
    """A level's terrain as boxes, water first. A slope becomes steps that are one tile wide."""
    boxes: list[tuple[Material, Rect]] = []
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
                boxes.append((shape.material, (start, low, end, high)))
    boxes.sort(key=lambda box: (box[1][0] - box[1][2]) * (box[1][3] - box[1][1]))
    return sorted(boxes[:MAX_BOXES], key=lambda box: box[0] != "water")
