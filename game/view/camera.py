"""The camera: follows the player inside the level's bounds, the same at any frame rate."""

import math
from dataclasses import dataclass

from game.schema.camera import Camera
from game.schema.level import Level, Point

Pixels = tuple[int, int, int, int]  # Left, bottom, width and height, in the window's own coordinates.


@dataclass
class Spring:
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


class Lens:
    """What part of the level shows where. A tool may take it over by setting `free` to (x, y, height)."""

    def __init__(self) -> None:
        self.free: tuple[float, float, float] | None = None
        self.area: Pixels = (0, 0, 1, 1)
        self.x = self.y = 0.0
        self.height = 1.0
        self._springs: tuple[Spring, Spring] | None = None

    @property
    def scale(self) -> float:
        """Pixels to a tile."""
        return self.area[3] / self.height

    @property
    def width(self) -> float:
        return self.area[2] / self.scale

    def cut(self) -> None:
        """The next frame goes straight to its goal."""
        self._springs = None

    def follow(self, target: Point, tuning: Camera, level: Level, area: Pixels, seconds: float) -> None:
        self.area = area
        if self.free:
            self.x, self.y, self.height = self.free
            return
        self.height = tuning.height
        x = _inside(target[0] + tuning.offset_x, self.width, level.width)
        y = _inside(target[1] + tuning.offset_y, self.height, level.height)
        self._springs = across, up = self._springs or (Spring(x), Spring(y))
        across.follow(x, tuning.smoothing, seconds)
        up.follow(y, tuning.smoothing, seconds)
        self.x, self.y = _inside(across.value, self.width, level.width), _inside(up.value, self.height, level.height)

    def to_window(self, x: float, y: float) -> Point:
        left, bottom, width, height = self.area
        return left + width / 2 + (x - self.x) * self.scale, bottom + height / 2 + (y - self.y) * self.scale

    def to_level(self, x: float, y: float) -> Point:
        left, bottom, width, height = self.area
        return self.x + (x - left - width / 2) / self.scale, self.y + (y - bottom - height / 2) / self.scale


def _inside(middle: float, shown: float, size: float) -> float:
    return size / 2 if shown >= size else max(shown / 2, min(size - shown / 2, middle))
