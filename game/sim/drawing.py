"""What a definition can draw with. The view supplies the canvas."""

from typing import Protocol

from game.schema.level import Point
from game.sim.physics.shapes import Rect
from game.sim.state.actor import Actor
from game.sim.state.attacks import Entity

INK = "#16161c"


class Canvas(Protocol):
    """Draws in the level's own coordinates: tiles, with y upward. A colour is text such as "#c8402f"."""

    def position_of(self, thing: Actor | Entity) -> Point:
        """Where an actor's feet or an entity is drawn on this frame, which is between its last two positions."""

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

    def line(self, start: Point, end: Point, *, width: float = 0.06, colour: str = INK, alpha: float = 1.0) -> None: ...

    def circle(
        self, centre: Point, radius: float, *, width: float = 0.06, colour: str = INK, alpha: float = 1.0
    ) -> None:
        """An outline."""

    def box(self, rect: Rect, *, colour: str = INK, alpha: float = 1.0) -> None:
        """A filled rectangle."""
