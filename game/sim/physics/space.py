"""Finds what is near a box or along a ray: fixed geometry through pymunk, and whatever moves by looking at each."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product

import pymunk

from game.schema.level import Level
from game.sim.physics.shapes import Piece, Rect

CELL = 4  # Tiles. Queries are rounded out to cells, and their answers kept.
REGION = 32  # Tiles.
MOST_KEPT = 50_000
_SOLID, _OTHER = 1, 2
_SOLIDS_ONLY = pymunk.ShapeFilter(mask=_SOLID)


class Terrain:
    """A level's fixed geometry. pymunk gets it region by region, so a large map costs only where it is played."""

    def __init__(self, level: Level) -> None:
        self._shapes = level.shapes
        self._last = int(level.width // REGION), int(level.height // REGION)
        self._space = pymunk.Space()
        self._index: dict[pymunk.Shape, int] = {}
        self._pieces: dict[int, Piece] = {}
        self._near: dict[Rect, tuple[list[Piece], list[Piece]]] = {}
        self._waiting: dict[tuple[int, int], list[int]] = {}
        for index, shape in enumerate(level.shapes):
            xs, ys = zip(*shape.points, strict=True)
            for region in self._regions(min(xs), min(ys), max(xs), max(ys)):
                self._waiting.setdefault(region, []).append(index)

    def _regions(self, left: float, bottom: float, right: float, top: float) -> Iterator[tuple[int, int]]:
        """Those at the edge of the map also hold all that lies beyond."""
        return product(_span(left, right, self._last[0]), _span(bottom, top, self._last[1]))

    def _open(self, left: float, bottom: float, right: float, top: float) -> None:
        """Gives pymunk all that a query within this box can meet."""
        for region in self._regions(left, bottom, right, top) if self._waiting else ():
            for index in self._waiting.pop(region, ()):
                if index not in self._pieces:
                    shape = self._shapes[index]
                    polygon = pymunk.Poly(self._space.static_body, shape.points)
                    polygon.filter = pymunk.ShapeFilter(categories=_SOLID if shape.material == "solid" else _OTHER)
                    self._space.add(polygon)
                    self._index[polygon], self._pieces[index] = index, Piece.of(shape.material, shape.points)

    def near(self, left: float, bottom: float, right: float, top: float) -> tuple[list[Piece], list[Piece]]:
        """What can be stood on, and what is water or hazard, in the level's own order: pymunk's is not stable."""
        cells = left // CELL, bottom // CELL, right // CELL, top // CELL
        if (found := self._near.get(cells)) is None:
            box = pymunk.BB(cells[0] * CELL, cells[1] * CELL, (cells[2] + 1) * CELL, (cells[3] + 1) * CELL)
            self._open(*box)
            indexes = sorted(self._index[shape] for shape in self._space.bb_query(box, pymunk.ShapeFilter()))
            pieces = [self._pieces[index] for index in indexes]
            if len(self._near) > MOST_KEPT:
                self._near.clear()
            found = self._near[cells] = (
                [piece for piece in pieces if piece.material in ("solid", "one_way")],
                [piece for piece in pieces if piece.material in ("water", "hazard")],
            )
        return found

    def ray(self, x1: float, y1: float, x2: float, y2: float) -> float:
        """The share of the way that is free of solids, rounded so that every system agrees."""
        self._open(min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2))
        met = self._space.segment_query_first((x1, y1), (x2, y2), 0, _SOLIDS_ONLY)  # A radius would miss hits.
        return round(met.alpha, 6) if met else 1.0


def _span(low: float, high: float, last: int) -> range:
    return range(max(0, min(last, int(low // REGION))), max(0, min(last, int(high // REGION))) + 1)


terrain_of = lru_cache(maxsize=64)(Terrain)


class Space:
    """The terrain with this tick's platforms and armed traps."""

    __slots__ = ("platforms", "terrain", "traps")

    def __init__(self, terrain: Terrain, platforms: Sequence[Piece] = (), traps: Sequence[Piece] = ()) -> None:
        self.terrain, self.platforms, self.traps = terrain, platforms, traps

    def blocks(self, left: float, bottom: float, right: float, top: float) -> list[Piece]:
        """The solids and one-way platforms that may be within a box."""
        found = self.terrain.near(left, bottom, right, top)[0]
        for piece in self.platforms:
            if piece.left <= right and piece.right >= left and piece.bottom <= top and piece.top >= bottom:
                found = [*found, piece]
        return found

    def solid_in(self, left: float, bottom: float, right: float, top: float) -> Piece | None:
        for piece in self.blocks(left, bottom, right, top):
            if piece.material == "solid" and piece.touches(left, bottom, right, top):
                return piece
        return None

    def zones(self, left: float, bottom: float, right: float, top: float) -> list[Piece]:
        """The water and hazards that a box is in."""
        near = self.terrain.near(left, bottom, right, top)[1]
        if not near and not self.traps:
            return near
        return [piece for piece in (*near, *self.traps) if piece.touches(left, bottom, right, top)]

    def clear_between(self, x1: float, y1: float, x2: float, y2: float) -> bool:
        """Whether no solid lies on the line."""
        return self.terrain.ray(x1, y1, x2, y2) == 1 and not any(
            piece.material == "solid" and pymunk.BB(*piece.rect).intersects_segment((x1, y1), (x2, y2))
            for piece in self.platforms
        )
