"""Divides a room into the parts that walls seal off from each other. No ability leads from one to another.

For a player who cannot swim, water counts as a wall.
"""

from math import ceil, floor

from game.schema.level import Level, Point
from game.sim.physics.shapes import Rect
from game.sim.physics.space import Space

STEP = 0.5  # Tiles between the points of the grid. Any gap that the player fits through has a line of it.
Cell = tuple[int, int]


def _middle(cell: Cell) -> Point:
    return (cell[0] + 0.5) * STEP, (cell[1] + 0.5) * STEP


class Compartments:
    """Each is named by one of its cells. They are filled when first asked for."""

    def __init__(self, level: Level, space: Space, can_swim: bool, player_height: float) -> None:
        self._half_height = player_height / 2
        self._space = space
        self._can_swim = can_swim
        self._columns, self._rows = range(ceil(level.width / STEP)), range(ceil(level.height / STEP) + 1)
        self._names: dict[Cell, Cell] = {}

    def at(self, feet: Point) -> Cell:
        """The one that a player with these feet is in."""
        start = floor(feet[0] / STEP), floor((feet[1] + self._half_height) / STEP)
        if start not in self._names:
            self._names[start] = start
            queue = [start]
            for column, row in queue:
                for cell in ((column - 1, row), (column + 1, row), (column, row - 1), (column, row + 1)):
                    is_new = cell not in self._names and cell[0] in self._columns and cell[1] in self._rows
                    if is_new and self._is_clear(_middle((column, row)), _middle(cell)):
                        self._names[cell] = start
                        queue.append(cell)
        return self._names[start]

    def drowns_at(self, feet: Point) -> bool:
        return self._is_barred_by_water(feet[0], feet[1] + self._half_height)

    def _is_barred_by_water(self, x: float, y: float) -> bool:
        return not self._can_swim and self._space.water_at(x, y)

    def _is_clear(self, start: Point, end: Point) -> bool:
        return self._space.terrain.ray(*start, *end) == 1 and not self._is_barred_by_water(*end)

    def touches(self, compartment: Cell, rect: Rect) -> bool:
        left, bottom, right, top = (floor(edge / STEP) for edge in rect)
        cells = ((column, row) for column in range(left - 1, right + 1) for row in range(bottom - 1, top + 1))
        return any(self._names.get(cell) == compartment for cell in cells)
