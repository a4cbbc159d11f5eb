"""What a definition draws with."""

import re
from itertools import pairwise

from game.schema.declare import COLOUR_PATTERN
from game.schema.level import Point
from game.sim.physics.maths import cos, sin
from game.sim.physics.shapes import Rect
from game.sim.state.actor import Actor
from game.sim.state.attacks import Entity

INK = "#16161c"
CIRCLE_STEP = 9  # Degrees.
MAX_NUMBER = 1e9


class Canvas:
    """Draws in the level's own coordinates: tiles, with y upward. A colour is text such as "#c8402f".

    This class only checks its arguments, while the plug-in's line is still in the traceback. The view's subclass draws.
    """

    def position_of(self, thing: Actor | Entity) -> Point:
        """Where an actor's feet or an entity is drawn on this frame, which is between its last two positions."""
        return thing.x, thing.y

    def sprite(
        self,
        name: str,
        x: float,
        y: float,
        *,
        scale: float = 1.0,
        angle: float = 0.0,
        facing: int = 1,
        colour: str | None = None,
        alpha: float = 1.0,
    ) -> None:
        """`name` is a sheet in content/art and one of its sprites, such as "effects/ring". `angle` is anticlockwise."""
        _check(colour or INK, x, y, scale, angle, facing, alpha)
        self._add_sprite(str(name), (x, y), angle, (scale * facing, scale), colour, alpha)

    def line(self, start: Point, end: Point, *, width: float = 0.06, colour: str = INK, alpha: float = 1.0) -> None:
        (x1, y1), (x2, y2) = start, end
        _check(colour, x1, y1, x2, y2, width, alpha)
        self._add_line(start, end, width, colour, alpha)

    def circle(
        self, centre: Point, radius: float, *, width: float = 0.06, colour: str = INK, alpha: float = 1.0
    ) -> None:
        """An outline."""
        x, y = centre
        points = ((x + radius * cos(angle), y + radius * sin(angle)) for angle in range(0, 361, CIRCLE_STEP))
        for start, end in pairwise(points):
            self.line(start, end, width=width, colour=colour, alpha=alpha)

    def box(self, rect: Rect, *, colour: str = INK, alpha: float = 1.0) -> None:
        """A filled rectangle."""
        left, bottom, right, top = rect
        _check(colour, left, bottom, right, top, alpha)
        self._add_box(rect, colour, alpha)

    def _add_sprite(self, name: str, at: Point, angle: float, scale: Point, colour: str | None, alpha: float) -> None:
        pass

    def _add_line(self, start: Point, end: Point, width: float, colour: str, alpha: float) -> None:
        pass

    def _add_box(self, rect: Rect, colour: str, alpha: float) -> None:
        pass


def _check(colour: str, *numbers: float) -> None:
    if not re.fullmatch(COLOUR_PATTERN, str(colour)):
        raise ValueError(f'{colour!r} is not a colour such as "#c8402f".')
    if not all(abs(number) <= MAX_NUMBER for number in numbers):
        raise ValueError(f"Only numbers up to {MAX_NUMBER:,.0f} can be drawn, and not all of {numbers} are.")
