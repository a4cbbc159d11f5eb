"""The camera: follows the player inside the level's bounds, the same at any frame rate."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from game.schema.camera import CameraSettings
from game.schema.level import Level, Point
from game.sim.physics.shapes import Rect

Viewport = tuple[int, int, int, int]  # Left, bottom, width and height, in the window's own coordinates.
BOSS_MARGIN = 6.0  # Tiles that show beyond the player and beyond the boss.
PIXEL_BIAS = 0.07  # Pixels. It keeps the edges of sprites off the exact middles of pixels, where rounding is chance.


class CameraTarget(NamedTuple):
    """What the camera follows: the player, and the boss to keep in view during a boss fight."""

    x: float
    y: float
    facing: int = 1
    boss_x: float | None = None


@dataclass
class DampedSpring:
    """A critically damped spring. It is solved exactly, so the length of a step does not change its path."""

    value: float = 0.0
    speed: float = 0.0

    def follow(self, goal: float, smoothing: float, seconds: float) -> None:
        if smoothing <= 0:
            self.value, self.speed = goal, 0.0
            return
        stiffness = 2 / smoothing
        offset = self.value - goal
        decay = math.exp(-stiffness * seconds)
        drift = self.speed + stiffness * offset
        self.value, self.speed = (
            goal + (offset + drift * seconds) * decay,
            (self.speed - stiffness * drift * seconds) * decay,
        )


class Camera:
    """Maps the level to the window. A tool takes control of the camera by setting `free` to (x, y, height)."""

    def __init__(self) -> None:
        self.free: tuple[float, float, float] | None = None
        self.area: Viewport = (0, 0, 1, 1)
        self.x = self.y = 0.0
        self.height = 1.0
        self.pixel_ratio = 1.0  # The display's pixels in one of the window's own.
        self._snaps = False
        self._springs: dict[str, DampedSpring] = {}

    @property
    def scale(self) -> float:
        """Pixels per tile."""
        return self.area[3] / self.height

    @property
    def width(self) -> float:
        return self.area[2] / self.scale

    @property
    def view(self) -> Rect:
        """The rectangle of the level that is visible."""
        half_width, half_height = self.width / 2, self.height / 2
        return self.x - half_width, self.y - half_height, self.x + half_width, self.y + half_height

    def cut(self) -> None:
        """Makes the next frame jump to the camera's goal without easing."""
        self._springs.clear()

    def follow(
        self, target: CameraTarget, settings: CameraSettings, level: Level, area: Viewport, seconds: float
    ) -> None:
        self.area = area
        if self.free:
            self.x, self.y, self.height = self.free
            return

        def eased(name: str, goal: float, smoothing: float) -> float:
            spring = self._springs.setdefault(name, DampedSpring(goal))
            spring.follow(goal, smoothing, seconds)
            return spring.value

        x, y, facing, boss_x = target
        if seconds == 0:  # While the game is paused, a change of height still shows.
            self._springs.pop("height", None)
        height = settings.height
        if boss_x is not None:
            fits_both = (abs(boss_x - x) + 2 * BOSS_MARGIN) * area[3] / area[2]
            height = min(settings.arena_height, max(settings.duel_height, fits_both))
        self.height = eased("height", height, settings.turning)
        if settings.pixels_per_tile:
            height_at_one_to_one = area[3] * self.pixel_ratio / settings.pixels_per_tile
            self.height = height_at_one_to_one / max(1, round(height_at_one_to_one / self.height))
        lead = settings.look_ahead * facing if boss_x is None else (boss_x - x) * settings.arena_pull
        lead = max(-self.width / 3, min(self.width / 3, eased("lead", lead, settings.turning)))
        x = eased("x", _clamp_to_level(x + settings.offset_x + lead, self.width, level.width), settings.smoothing)
        y = eased("y", _clamp_to_level(y + settings.offset_y, self.height, level.height), settings.smoothing)
        self.x, self.y = _clamp_to_level(x, self.width, level.width), _clamp_to_level(y, self.height, level.height)
        self._snaps = bool(settings.pixels_per_tile or level.map_layers)
        if self._snaps:
            left, bottom, _, _ = self.view
            bias = PIXEL_BIAS / (self.scale * self.pixel_ratio)
            self.x += self.snapped(left) - left + bias
            self.y += self.snapped(bottom) - bottom + bias

    def snapped(self, distance: float) -> float:
        """Where there is pixel art the view moves by whole pixels of the display, or that art would shimmer."""
        pixels = self.scale * self.pixel_ratio
        return round(distance * pixels) / pixels if self._snaps else distance

    def to_window(self, x: float, y: float) -> Point:
        left, bottom, width, height = self.area
        return left + width / 2 + (x - self.x) * self.scale, bottom + height / 2 + (y - self.y) * self.scale

    def to_level(self, x: float, y: float) -> Point:
        left, bottom, width, height = self.area
        return self.x + (x - left - width / 2) / self.scale, self.y + (y - bottom - height / 2) / self.scale


def _clamp_to_level(middle: float, shown: float, size: float) -> float:
    return size / 2 if shown >= size else max(shown / 2, min(size - shown / 2, middle))
