"""Finds the edges of a level's shapes that face open air, so that touching shapes are painted as one."""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise, product
from typing import NamedTuple

from game.schema.level import Level, Material, TerrainShape
from game.sim.physics.shapes import Collider, Rect

BLOCK_SIZE = 8  # Tiles. A level is painted a block at a time.
PROBE_DISTANCE = 0.04  # How far beyond an edge a neighbour is looked for.

BlockCoord = tuple[int, int]


def blocks_of(rect: Rect) -> list[BlockCoord]:
    left, bottom, right, top = (math.floor(side / BLOCK_SIZE) for side in rect)
    return list(product(range(left, right + 1), range(bottom, top + 1)))


class TerrainEdge(NamedTuple):
    """About a tile of edge. (x, y) is its middle, and open air is to its left: above it, at an angle of 0."""

    material: Material
    x: float
    y: float
    angle: float
    length: float


class TerrainOutline:
    """The shapes of a level that are ours to paint, by where they are."""

    def __init__(self, level: Level) -> None:
        self.level = level
        self._near: dict[BlockCoord, list[tuple[TerrainShape, Collider]]] = defaultdict(list)
        for shape in level.shapes:
            piece = Collider.of(shape.material, shape.points)
            left, bottom, right, top = piece.rect
            for block in blocks_of((max(0, left), max(0, bottom), min(level.width, right), min(level.height, top))):
                self._near[block].append((shape, piece))

    def pieces(self, rect: Rect) -> Iterator[tuple[TerrainShape, Collider]]:
        for block in blocks_of(rect):
            yield from self._near.get(block, ())

    def holds(self, x: float, y: float, *materials: str) -> bool:
        """Beyond the level's bounds counts as solid."""
        if not (0 <= x <= self.level.width and 0 <= y <= self.level.height):
            return "solid" in materials
        spot = x - 1e-4, y - 1e-4, x + 1e-4, y + 1e-4
        near = self._near.get((int(x // BLOCK_SIZE), int(y // BLOCK_SIZE)), ())
        return any(piece.material in materials and piece.touches(*spot) for _, piece in near)

    def edges(self, block: BlockCoord) -> Iterator[TerrainEdge]:
        """Each stretch of edge that faces open air."""
        for shape, _ in self._near.get(block, ()):
            sides = list(pairwise((*shape.points, shape.points[0])))
            anticlockwise = sum(a[0] * b[1] - b[0] * a[1] for a, b in sides) > 0
            for side in () if shape.tiled else sides:
                (x1, y1), (x2, y2) = side[::-1] if anticlockwise else side
                length, angle = math.hypot(x2 - x1, y2 - y1), math.atan2(y2 - y1, x2 - x1)
                count = max(1, round(length))
                for share in ((index + 0.5) / count for index in range(count if length else 0)):
                    x, y = x1 + (x2 - x1) * share, y1 + (y2 - y1) * share
                    out_x, out_y = -math.sin(angle) * PROBE_DISTANCE, math.cos(angle) * PROBE_DISTANCE
                    here = ((x - out_x) // BLOCK_SIZE, (y - out_y) // BLOCK_SIZE) == block
                    if here and not self.holds(x + out_x, y + out_y, "solid", shape.material):
                        yield TerrainEdge(shape.material, x, y, math.degrees(angle), length / count)
