"""The stretch of an arena that a bot keeps to: as far as a wall, a pit, water or a hazard on either side."""

from functools import lru_cache
from typing import NamedTuple

from editor.analysis.bots.move_table import HORIZON
from editor.analysis.bots.threats import Threat, Walls
from game.schema.level import Level
from game.sim.physics.mover import floor_under
from game.sim.physics.space import Space, terrain_of
from game.sim.state.attacks import DamageSource

SCAN_STEP = 0.25  # Tiles between the places that are looked at.
STEP_HEIGHT = 0.6  # Tiles. Anything solid that is lower than this is a slope or a step.
MAX_SCAN = 60  # Tiles.


class SafeArea(NamedTuple):
    walls: Walls
    brinks: tuple[float, ...]  # The middles of the first bad tile on each side, where that is not a wall.
    y: float

    def perils(self, now: int) -> list[Threat]:
        return [Threat(DamageSource(0, ""), 0, now, HORIZON, x, self.y, 1.0, MAX_SCAN, x) for x in self.brinks]


@lru_cache(maxsize=512)
def safe_area_at(level: Level, x: int, y: float) -> SafeArea:
    """Around a place where someone stands."""
    space, ends, brinks = Space(terrain_of(level)), [], []
    for side in (-1, 1):
        end, height = x + side * float(MAX_SCAN), y
        for stride in range(1, int(MAX_SCAN / SCAN_STEP)):
            at = x + side * (stride - 0.5) * SCAN_STEP
            if space.solid_in(at - 0.01, height + STEP_HEIGHT, at + 0.01, height + 2 * STEP_HEIGHT):
                end = at - side * SCAN_STEP / 2
                break
            floor = floor_under(space, at, height + STEP_HEIGHT, level.height)
            if floor is None or space.volumes(at - 0.01, floor - 0.01, at + 0.01, floor + STEP_HEIGHT):
                brinks.append(at + side / 2)
                break
            height = floor
        ends.append(end)
    return SafeArea((ends[0], ends[1]), tuple(brinks), y)
