"""The box that an actor moves with."""

from msgspec import field

from game.sim.physics.shapes import Rect
from game.sim.state.base import Record


class Body(Record, kw_only=True):
    """Its position is the middle of its feet. Its size is read from the content on each tick."""

    x: float
    y: float
    width: float = 1.0
    height: float = 1.0
    vx: float = 0.0
    vy: float = 0.0
    facing: int = 1
    grounded: bool = False
    on_slope: bool = False
    platform_id: int = field(default=0, name="riding")  # The platform underfoot, or 0.
    blocked_side: int = field(default=0, name="bumped")  # The side on which a wall stopped the last move, or 0.
    crushed: bool = False  # On the last move a platform pressed it against another solid.
    push: tuple[float, float] | None = None  # Tiles that a force adds to its next move.

    @property
    def rect(self) -> Rect:
        return self.x - self.width / 2, self.y, self.x + self.width / 2, self.y + self.height

    @property
    def middle(self) -> float:
        return self.y + self.height / 2

    def place(self, x: float, y: float) -> None:
        """Puts the body somewhere, at rest and off the ground."""
        self.x, self.y = float(x), float(y)
        self.vx = self.vy = 0.0
        self.grounded = self.on_slope = False
        self.platform_id = 0

    def face(self, other: "Body") -> None:
        if other.x != self.x:
            self.facing = 1 if other.x > self.x else -1
