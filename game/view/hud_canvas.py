"""Draws one part of the HUD where the project has placed it, and at its scale."""

from game.schema.hud import HudPart
from game.schema.level import Point
from game.sim.physics.shapes import Rect
from game.view.screen import Align, ScreenCanvas
from game.view.sprite_batch import NO_TINT, Sprite, Tint


class HudCanvas:
    """Positions and sizes are the part's own: from its place, and before its scale."""

    def __init__(self, screen: ScreenCanvas, part: HudPart) -> None:
        self._screen = screen
        self._scale = part.scale
        across = 0.0 if part.anchor.endswith("left") else 1.0 if part.anchor.endswith("right") else 0.5
        up = 0.0 if part.anchor.startswith("bottom") else 1.0 if part.anchor.startswith("top") else 0.5
        self._x, self._y = screen.width * across + part.x, screen.height * up + part.y

    def _point(self, x: float, y: float) -> Point:
        return self._x + x * self._scale, self._y + y * self._scale

    def _rect(self, rect: Rect) -> Rect:
        return *self._point(*rect[:2]), *self._point(*rect[2:])

    def sprite(self, sprite: Sprite, x: float, y: float, size: Point, tint: Tint = NO_TINT, alpha: float = 1.0) -> None:
        """`size` is the units that one tile of the sprite covers, across and up."""
        across, up = size[0] * self._scale, size[1] * self._scale
        self._screen.sprites.add(sprite, *self._point(x, y), 0, across, up, tint, alpha)

    def fill(self, rect: Rect, tint: Tint) -> None:
        self._screen.sprites.add_stretched(self._screen.textures.fill, self._rect(rect), tint)

    def panel(self, rect: Rect, tint: Tint, alpha: float = 0.88) -> None:
        self._screen.panel(self._rect(rect), tint, alpha)

    def bar(self, rect: Rect, share: float, tint: Tint, alpha: float = 1.0) -> None:
        self._screen.bar(self._rect(rect), share, tint, alpha)

    def text(
        self, text: str, x: float, y: float, size: float, tint: Tint, align: Align = "left", alpha: float = 1.0
    ) -> None:
        self._screen.text(text, *self._point(x, y), size * self._scale, tint, align, alpha)

    def measure(self, text: str, size: float) -> float:
        return self._screen.measure(text, size * self._scale) / self._scale

    def size_to_fit(self, text: str, size: float, width: float) -> float:
        return self._screen.size_to_fit(text, size * self._scale, width * self._scale) / self._scale
