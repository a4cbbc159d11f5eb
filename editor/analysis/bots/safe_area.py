"""Finds the part of an arena that a bot stays in: up to a wall, a pit, water or a hazard on either side."""

from functools import lru_cache
from typing import NamedTuple

from editor.analysis.bots.move_table import HORIZON
from editor.analysis.bots.threats import Threat, Walls
from game.schema.level import Level
from game.sim.physics.mover import floor_under
from game.sim.physics.space import Space, terrain_of
from game.sim.state.attacks import DamageSource

SCAN_STEP = 0.25  # Tiles between the points that are probed.
STEP_HEIGHT = 0.6  # Tiles. Anything solid that is lower than this is a slope or a step.
MAX_SCAN = 60  # Tiles.


class SafeArea(NamedTuple):
    walls: Walls
    edge_xs: tuple[float, ...]  # The middle of the first unsafe tile on each side that has no wall.
    y: float

    def edge_threats(self, now: int) -> list[Threat]:
        """The pits, water and hazards at the area's ends, as threats that never move."""
        return [Threat(DamageSource(0, ""), 0, now, HORIZON, x, self.y, 1.0, MAX_SCAN, x) for x in self.edge_xs]


@lru_cache(maxsize=512)
def safe_area_at(level: Level, x: int, y: float) -> SafeArea:
    """The safe area around a point on the ground."""
    space = Space(terrain_of(level))
    ends = []
    edge_xs = []
    for side in (-1, 1):
        end = x + side * float(MAX_SCAN)
        height = y
        for stride in range(1, int(MAX_SCAN / SCAN_STEP)):
            probe_x = x + side * (stride - 0.5) * SCAN_STEP
            if space.solid_in(probe_x - 0.01, height + STEP_HEIGHT, probe_x + 0.01, height + 2 * STEP_HEIGHT):
                end = probe_x - side * SCAN_STEP / 2
                break
            floor = floor_under(space, probe_x, height + STEP_HEIGHT, level.height)
            if floor is None or space.volumes(probe_x - 0.01, floor - 0.01, probe_x + 0.01, floor + STEP_HEIGHT):
                edge_xs.append(probe_x + side / 2)
                break
            height = floor
        ends.append(end)
    return SafeArea((ends[0], ends[1]), tuple(edge_xs), y)
