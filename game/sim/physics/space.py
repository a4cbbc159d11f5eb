"""Finds what is near a box or along a ray: fixed geometry through pymunk, and whatever moves by looking at each."""

from collections.abc import Sequence
from functools import lru_cache

import pymunk

from game.schema.level import Level
from game.sim.physics.shapes import Piece, Rect

CELL = 4  # Tiles. Queries are rounded out to cells, and their answers kept.
MOST_KEPT = 50_000
_SOLID, _OTHER = 1, 2
_SOLIDS_ONLY = pymunk.ShapeFilter(mask=_SOLID)


class Terrain:
    """A level's fixed geometry."""

    def __init__(self, level: Level) -> None:
        self.pieces = [Piece.of(shape.material, shape.points) for shape in level.shapes]
        self._space = pymunk.Space()
        self._index: dict[pymunk.Shape, int] = {}
        self._near: dict[Rect, tuple[list[Piece], list[Piece]]] = {}
        for index, shape in enumerate(level.shapes):
            polygon = pymunk.Poly(self._space.static_body, shape.points)
            polygon.filter = pymunk.ShapeFilter(categories=_SOLID if shape.material == "solid" else _OTHER)
            self._index[polygon] = index
        self._space.add(*self._index)

    def near(self, left: float, bottom: float, right: float, top: float) -> tuple[list[Piece], list[Piece]]:
        """What can be stood on, and what is water or hazard, in the level's own order: pymunk's is not stable."""
        cells = left // CELL, bottom // CELL, right // CELL, top // CELL
        if (found := self._near.get(cells)) is None:
            box = pymunk.BB(cells[0] * CELL, cells[1] * CELL, (cells[2] + 1) * CELL, (cells[3] + 1) * CELL)
            indexes = sorted(self._index[shape] for shape in self._space.bb_query(box, pymunk.ShapeFilter()))
            pieces = [self.pieces[index] for index in indexes]
            if len(self._near) > MOST_KEPT:
                self._near.clear()
            found = self._near[cells] = (
                [piece for piece in pieces if piece.material in ("solid", "one_way")],
                [piece for piece in pieces if piece.material in ("water", "hazard")],
            )
        return found

    def ray(self, x1: float, y1: float, x2: float, y2: float) -> float:
        """The share of the way that is free of solids, rounded so that every system agrees."""
        met = self._space.segment_query_first((x1, y1), (x2, y2), 0, _SOLIDS_ONLY)  # A radius would miss hits.
        return round(met.alpha, 6) if met else 1.0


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
