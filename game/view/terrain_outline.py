"""Finds the edges of a level's shapes that face open air, so that touching shapes are painted as one."""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise, product
from typing import NamedTuple

from game.schema.level import Level, Material, TerrainShape
from game.sim.physics.shapes import Collider, Rect

BLOCK_SIZE = 8  # Tiles. A level's terrain sprites are built a square block at a time.
PROBE_DISTANCE = 0.04  # How far beyond an edge a neighbour is looked for.

BlockCoord = tuple[int, int]


def blocks_of(rect: Rect) -> list[BlockCoord]:
    left, bottom, right, top = (math.floor(side / BLOCK_SIZE) for side in rect)
    return list(product(range(left, right + 1), range(bottom, top + 1)))


class TerrainEdge(NamedTuple):
    """About one tile of an edge, with its middle at (x, y). Open air is to its left: above it, at an angle of 0."""

    material: Material
    x: float
    y: float
    angle: float
    length: float


class TerrainOutline:
    """A level's shapes, indexed by block."""

    def __init__(self, level: Level) -> None:
        self.level = level
        self._shapes_by_block: dict[BlockCoord, list[tuple[TerrainShape, Collider]]] = defaultdict(list)
        for shape in level.shapes:
            collider = Collider.of(shape.material, shape.points)
            left, bottom, right, top = collider.rect
            for block in blocks_of((max(0, left), max(0, bottom), min(level.width, right), min(level.height, top))):
                self._shapes_by_block[block].append((shape, collider))

    def shapes_near(self, rect: Rect) -> Iterator[tuple[TerrainShape, Collider]]:
        for block in blocks_of(rect):
            yield from self._shapes_by_block.get(block, ())

    def has_material_at(self, x: float, y: float, *materials: str) -> bool:
        """Whether a point is inside one of the materials. Anywhere outside the level counts as solid."""
        if not (0 <= x <= self.level.width and 0 <= y <= self.level.height):
            return "solid" in materials
        point = x - 1e-4, y - 1e-4, x + 1e-4, y + 1e-4
        near = self._shapes_by_block.get((int(x // BLOCK_SIZE), int(y // BLOCK_SIZE)), ())
        return any(collider.material in materials and collider.touches(*point) for _, collider in near)

    def edges(self, block: BlockCoord) -> Iterator[TerrainEdge]:
        """Yields the edges in a block that face open air, except those of tiled shapes."""
        for shape, _ in self._shapes_by_block.get(block, ()):
            sides = list(pairwise((*shape.points, shape.points[0])))
            anticlockwise = sum(a[0] * b[1] - b[0] * a[1] for a, b in sides) > 0
            for side in () if shape.drawn_by_map else sides:
                (x1, y1), (x2, y2) = side[::-1] if anticlockwise else side
                length = math.hypot(x2 - x1, y2 - y1)
                angle = math.atan2(y2 - y1, x2 - x1)
                count = max(1, round(length))
                for share in ((index + 0.5) / count for index in range(count if length else 0)):
                    x, y = x1 + (x2 - x1) * share, y1 + (y2 - y1) * share
                    out_x, out_y = -math.sin(angle) * PROBE_DISTANCE, math.cos(angle) * PROBE_DISTANCE
                    in_block = ((x - out_x) // BLOCK_SIZE, (y - out_y) // BLOCK_SIZE) == block
                    if in_block and not self.has_material_at(x + out_x, y + out_y, "solid", shape.material):
                        yield TerrainEdge(shape.material, x, y, math.degrees(angle), length / count)
