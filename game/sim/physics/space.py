"""Finds what is near a box or along a ray: fixed geometry through pymunk, and whatever moves by looking at each."""

from collections.abc import Iterator
from copy import copy
from itertools import product

import pymunk

from game.schema.level import Level
from game.sim.physics.shapes import SKIN, Collider, Rect

CELL = 4  # Tiles. Queries are rounded out to cells, and their answers kept.
REGION = 32  # Tiles.
MAX_CACHED = 50_000
_SOLID, _OTHER = 1, 2
_SOLIDS_ONLY = pymunk.ShapeFilter(mask=_SOLID)


class Terrain:
    """A level's fixed geometry. pymunk gets it region by region, so a large map costs only where it is played."""

    def __init__(self, level: Level) -> None:
        self._shapes = level.shapes
        one_ways = (Collider.of(shape.material, shape.points) for shape in level.shapes if shape.material == "one_way")
        self.has_ramps = any(collider.edges for collider in one_ways)  # One-way slopes.
        self.has_volumes = any(shape.material in ("water", "hazard") for shape in level.shapes)
        # The ground under bodies that a move has left where they were. One that stays there needs no sweeps.
        self.resting_places: dict[tuple[float, ...], Collider] = {}
        self._last = int(level.width // REGION), int(level.height // REGION)
        self._space = pymunk.Space()
        self._index: dict[pymunk.Shape, int] = {}
        self._colliders: dict[int, Collider] = {}
        self._near: dict[Rect, tuple[list[Collider], list[Collider]]] = {}
        self._unloaded: dict[tuple[int, int], list[int]] = {}
        for index, shape in enumerate(level.shapes):
            xs, ys = zip(*shape.points, strict=True)
            for region in self._regions(min(xs), min(ys), max(xs), max(ys)):
                self._unloaded.setdefault(region, []).append(index)

    def _regions(self, left: float, bottom: float, right: float, top: float) -> Iterator[tuple[int, int]]:
        """Those at the edge of the map also hold all that lies beyond."""
        return product(_span(left, right, self._last[0]), _span(bottom, top, self._last[1]))

    def _load(self, left: float, bottom: float, right: float, top: float) -> None:
        """Gives pymunk all that a query within this box can meet."""
        for region in self._regions(left, bottom, right, top) if self._unloaded else ():
            for index in self._unloaded.pop(region, ()):
                if index not in self._colliders:
                    shape = self._shapes[index]
                    polygon = pymunk.Poly(self._space.static_body, shape.points)
                    polygon.filter = pymunk.ShapeFilter(categories=_SOLID if shape.material == "solid" else _OTHER)
                    self._space.add(polygon)
                    self._index[polygon], self._colliders[index] = index, Collider.of(shape.material, shape.points)

    def near(self, left: float, bottom: float, right: float, top: float) -> tuple[list[Collider], list[Collider]]:
        """What can be stood on, and what is water or hazard, in the level's own order: pymunk's is not stable."""
        cells = left // CELL, bottom // CELL, right // CELL, top // CELL
        if (found := self._near.get(cells)) is None:
            box = pymunk.BB(cells[0] * CELL, cells[1] * CELL, (cells[2] + 1) * CELL, (cells[3] + 1) * CELL)
            self._load(*box)
            indexes = sorted(self._index[shape] for shape in self._space.bb_query(box, pymunk.ShapeFilter()))
            colliders = [self._colliders[index] for index in indexes]
            if len(self._near) > MAX_CACHED:
                self._near.clear()
            found = self._near[cells] = (
                [collider for collider in colliders if collider.material in ("solid", "one_way")],
                [collider for collider in colliders if collider.material in ("water", "hazard")],
            )
        return found

    def ray(self, x1: float, y1: float, x2: float, y2: float) -> float:
        """The share of the way that is free of solids, rounded so that every system agrees."""
        self._load(min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2))
        hit = self._space.segment_query_first((x1, y1), (x2, y2), 0, _SOLIDS_ONLY)  # A radius would miss hits.
        return round(hit.alpha, 6) if hit else 1.0


def _span(low: float, high: float, last: int) -> range:
    return range(max(0, min(last, int(low // REGION))), max(0, min(last, int(high // REGION))) + 1)


MAX_TERRAINS = 64
_terrains: dict[tuple[int, float, float], Terrain] = {}


def terrain_of(level: Level) -> Terrain:
    """Versions of a level that differ only in their objects have the same shapes, and share one."""
    key = id(level.shapes), level.width, level.height  # A terrain keeps its shapes alive, so no others get their id.
    if (terrain := _terrains.get(key)) is None:
        if len(_terrains) >= MAX_TERRAINS:
            del _terrains[next(iter(_terrains))]
        terrain = _terrains[key] = Terrain(level)
    return terrain


class Space:
    """The terrain with this tick's platforms and armed traps."""

    __slots__ = ("platforms", "terrain", "traps")

    def __init__(self, terrain: Terrain) -> None:
        self.terrain = terrain
        self.platforms: list[Collider] = []
        self.traps: list[Collider] = []

    def with_platforms(self, more: list[Collider]) -> "Space":
        space = copy(self)
        space.platforms = [*self.platforms, *more]
        return space

    def colliders(self, left: float, bottom: float, right: float, top: float) -> list[Collider]:
        """The solids and one-way platforms that may be within a box."""
        found = self.terrain.near(left, bottom, right, top)[0]
        for collider in self.platforms:
            if collider.left <= right and collider.right >= left and collider.bottom <= top and collider.top >= bottom:
                found = [*found, collider]
        return found

    def has_platform_near(self, x: float, y: float, width: float, height: float) -> bool:
        """Whether one may touch a body with these feet and this size, or has just risen past it."""
        for it in self.platforms:
            is_level = it.top + SKIN >= y and it.bottom - abs(it.dy) - SKIN <= y + height
            if is_level and it.left - width <= x <= it.right + width:
                return True
        return False

    def solid_in(self, left: float, bottom: float, right: float, top: float) -> Collider | None:
        for collider in self.colliders(left, bottom, right, top):
            if collider.material == "solid" and collider.touches(left, bottom, right, top):
                return collider
        return None

    def volumes(self, left: float, bottom: float, right: float, top: float) -> list[Collider]:
        """The water and hazards that a box is in."""
        near = self.terrain.near(left, bottom, right, top)[1] if self.terrain.has_volumes else []
        if not near and not self.traps:
            return near
        return [collider for collider in (*near, *self.traps) if collider.touches(left, bottom, right, top)]

    def water_at(self, x: float, y: float) -> bool:
        volumes = self.volumes(x - SKIN, y - SKIN, x + SKIN, y + SKIN)
        return bool(volumes) and any(volume.material == "water" for volume in volumes)

    def clear_between(self, x1: float, y1: float, x2: float, y2: float) -> bool:
        """Whether no solid lies on the line."""
        return self.terrain.ray(x1, y1, x2, y2) == 1 and not any(
            collider.material == "solid" and pymunk.BB(*collider.rect).intersects_segment((x1, y1), (x2, y2))
            for collider in self.platforms
        )

    def stops_flight(self, x1: float, y1: float, x2: float, y2: float) -> bool:
        """Whether a point that flies along this line during the tick meets a solid, which may be moving too."""
        left, right = (x1, x2) if x1 < x2 else (x2, x1)
        bottom, top = (y1, y2) if y1 < y2 else (y2, y1)
        for it in self.terrain.near(left, bottom, right, top)[0]:
            if it.left <= right and it.right >= left and it.bottom <= top and it.top >= bottom:
                if self.terrain.ray(x1, y1, x2, y2) < 1:
                    return True
                break
        for it in self.platforms:
            if it.material == "solid":
                x, y = x1 + it.dx, y1 + it.dy  # The start, as the platform sees it.
                is_near = it.left <= max(x, x2) and it.right >= min(x, x2)
                if is_near and pymunk.BB(*it.rect).intersects_segment((x, y), (x2, y2)):
                    return True
        return False
