"""The camera: follows the player inside the level's bounds, the same at any frame rate."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from game.schema.camera import CameraSettings
from game.schema.level import Level, Point
from game.sim.physics.shapes import Rect

Viewport = tuple[int, int, int, int]  # Left, bottom, width and height, in the window's own coordinates.
BOSS_MARGIN = 6.0  # Tiles that show beyond the player and beyond the boss.


class CameraTarget(NamedTuple):
    """The player, and the boss that locks the camera on its arena."""

    x: float
    y: float
    facing: int = 1
    boss_x: float | None = None


@dataclass
class DampedSpring:
    """Critically damped, and solved exactly, so that the size of a step makes no difference."""

    value: float = 0.0
    speed: float = 0.0

    def follow(self, goal: float, smoothing: float, seconds: float) -> None:
        if smoothing <= 0:
            self.value, self.speed = goal, 0.0
            return
        stiffness, gap = 2 / smoothing, self.value - goal
        decay, drift = math.exp(-stiffness * seconds), self.speed + stiffness * gap
        self.value, self.speed = (
            goal + (gap + drift * seconds) * decay,
            (self.speed - stiffness * drift * seconds) * decay,
        )


class Camera:
    """What part of the level shows where. A tool may take it over by setting `free` to (x, y, height)."""

    def __init__(self) -> None:
        self.free: tuple[float, float, float] | None = None
        self.area: Viewport = (0, 0, 1, 1)
        self.x = self.y = 0.0
        self.height = 1.0
        self._springs: dict[str, DampedSpring] = {}

    @property
    def scale(self) -> float:
        """Pixels to a tile."""
        return self.area[3] / self.height

    @property
    def width(self) -> float:
        return self.area[2] / self.scale

    @property
    def view(self) -> Rect:
        """What shows."""
        across, up = self.width / 2, self.height / 2
        return self.x - across, self.y - up, self.x + across, self.y + up

    def cut(self) -> None:
        """The next frame goes straight to its goal."""
        self._springs.clear()

    def follow(
        self, subject: CameraTarget, tuning: CameraSettings, level: Level, area: Viewport, seconds: float
    ) -> None:
        self.area = area
        if self.free:
            self.x, self.y, self.height = self.free
            return

        def eased(name: str, goal: float, smoothing: float) -> float:
            spring = self._springs.setdefault(name, DampedSpring(goal))
            spring.follow(goal, smoothing, seconds)
            return spring.value

        x, y, facing, boss_x = subject
        if seconds == 0:  # While the game is paused, a change of height still shows.
            self._springs.pop("height", None)
        height = tuning.height
        if boss_x is not None:
            fits_both = (abs(boss_x - x) + 2 * BOSS_MARGIN) * area[3] / area[2]
            height = min(tuning.arena_height, max(tuning.duel_height, fits_both))
        self.height = eased("height", height, tuning.turning)
        lead = tuning.look_ahead * facing if boss_x is None else (boss_x - x) * tuning.arena_pull
        lead = max(-self.width / 3, min(self.width / 3, eased("lead", lead, tuning.turning)))
        x = eased("x", _clamp_to_level(x + tuning.offset_x + lead, self.width, level.width), tuning.smoothing)
        y = eased("y", _clamp_to_level(y + tuning.offset_y, self.height, level.height), tuning.smoothing)
        self.x, self.y = _clamp_to_level(x, self.width, level.width), _clamp_to_level(y, self.height, level.height)

    def to_window(self, x: float, y: float) -> Point:
        left, bottom, width, height = self.area
        return left + width / 2 + (x - self.x) * self.scale, bottom + height / 2 + (y - self.y) * self.scale

    def to_level(self, x: float, y: float) -> Point:
        left, bottom, width, height = self.area
        return self.x + (x - left - width / 2) / self.scale, self.y + (y - bottom - height / 2) / self.scale


def _clamp_to_level(middle: float, shown: float, size: float) -> float:
    return size / 2 if shown >= size else max(shown / 2, min(size - shown / 2, middle))
