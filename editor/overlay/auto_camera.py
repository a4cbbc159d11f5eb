"""Moves the camera for the designer: onto the trails after a rewind, and back to the player afterwards."""

import math
from dataclasses import dataclass

from editor.analysis.trails import Trail
from editor.overlay.timeline_controller import TimelineController
from game.session.game import Game
from game.sim.physics.shapes import Rect
from game.view.camera import Lens

MARGIN = 2.5  # Tiles that show round the trails.
TOLERANCE = 0.01  # Tiles. The game's own camera is kept if it is this near to showing the trails.
FreeCamera = tuple[float, float, float]  # The centre's x and y, and the height of the view.


@dataclass
class AutoCamera:
    """A free camera that the designer has set is left alone, until the level changes."""

    game: Game
    timeline: TimelineController
    lens: Lens

    def __post_init__(self) -> None:
        self._level = self.game.state.room.world.level
        self._framing: FreeCamera | None = None  # The free camera that this has set.
        self._usual_height = 0.0  # The view's height before the framing began.
        self._dismissed: Trail | None = None  # The designer moved the camera off this trail, so it is not framed again.

    def update(self, trails_are_shown: bool) -> None:
        """Call once a frame, after the game has been drawn."""
        if self._level != (level := self.game.state.room.world.level):
            self._level = level
            if self.lens.free:  # It points at a place in the last level.
                self._release()
                return
        original = self.timeline.trails.original
        if self._framing and self.lens.free != self._framing:
            self._framing = None
            self._dismissed = original
        bounds = self._trail_bounds() if trails_are_shown and original is not self._dismissed else None
        if bounds and (self._framing or not self.lens.free):
            self._keep_in_view(bounds)
        elif self._framing:
            self._release()

    def fit_trails(self) -> None:
        """Centres the free camera on the trails, as close as shows all of them."""
        if bounds := self._trail_bounds():
            left, bottom, right, top = bounds
            self.lens.free = (left + right) / 2, (bottom + top) / 2, self._height_to_show(bounds)

    def _keep_in_view(self, bounds: Rect) -> None:
        """Pans and zooms out no more than it takes, so the camera holds still while the trails fit."""
        lens = self.lens
        if not self._framing:
            self._usual_height = lens.height
        left, bottom, right, top = bounds
        height = max(self._usual_height, self._height_to_show(bounds))
        half_width, half_height = height * lens.width / lens.height / 2, height / 2
        x = max(right - half_width, min(lens.x, left + half_width))
        y = max(top - half_height, min(lens.y, bottom + half_height), half_height)  # Shows nothing under the level.
        if self._framing or math.dist((x, y, height), (lens.x, lens.y, lens.height)) > TOLERANCE:
            self._framing = lens.free = x, y, height

    def _release(self) -> None:
        self._framing = self.lens.free = None
        self.lens.cut()

    def _height_to_show(self, bounds: Rect) -> float:
        left, bottom, right, top = bounds
        return max(top - bottom, (right - left) * self.lens.height / self.lens.width)

    def _trail_bounds(self) -> Rect | None:
        """The box round the trails in this level, with a margin that stops at the level's edges."""
        name = self.game.state.room.world.level
        spots = [spot for trail in self.timeline.trails for spot in trail.spots if spot.level == name]
        points = [point for spot in spots for point in (spot.player, spot.boss) if point]
        if not points:
            return None
        level = self.game.content.levels[name]
        xs, ys = zip(*points, strict=True)
        left, bottom = max(0.0, min(xs) - MARGIN), max(0.0, min(ys) - MARGIN)
        return left, bottom, min(level.width, max(xs) + MARGIN), min(level.height, max(ys) + MARGIN)
