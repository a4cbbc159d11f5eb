"""The level objects that are only drawn: scenery and lights."""

from typing import Literal

from game.schema.declare import Colour, about, table
from game.sim.definitions import ObjectProps


@table
class ViewOnly(ObjectProps):
    """It is in no hook's list and in no level's digest, so a tick never sees it. The view asks its `when`."""

    needs_area = True

    def hooks(self) -> list[str]:
        return []


@table
class Scenery(ViewOnly):
    """A sprite that is scaled to the rectangle's height, and stands on its bottom middle."""

    tiled_colour = "#66805c"

    type: Literal["scenery"] = "scenery"
    sprite: str = about("A sheet and one of its sprites, such as dressing/pine.")
    front: bool = about("Whether it is a dark shape in front of the actors.", default=False)
    flipped: bool = about("Whether it is mirrored.", default=False)


@table
class Light(ViewOnly):
    """Light that fills the rectangle."""

    tiled_colour = "#f0e0a0"

    type: Literal["light"] = "light"
    colour: Colour = about("Its colour.", default="#ffe9b0")
    shape: Literal["glow", "shaft"] = about("A round glow, or slanting rays from above.", default="glow")
