"""Doors, in walls, floors and ceilings."""

from math import sqrt
from typing import Annotated, Literal

from game.schema.declare import Ref, about, table
from game.schema.level import LevelObject
from game.sim.context import TickContext
from game.sim.objects.progression import GatedObject
from game.sim.physics.mover import floor_under, wall_beside
from game.sim.physics.shapes import SKIN, overlap
from game.sim.state.base import Component
from game.sim.state.player import Place

NEAR = 1.0  # Tiles. A floor or a wall this near a door is the door's own.
DEEPEST_SHAFT = 8.0  # Tiles over a floor door. The player is not thrown out of a deeper one, and must climb.


class HeldStick(Component, tag="HeldStick"):
    """Kept for a player who has come through a door with the stick pointing at its back."""

    side: int = 0  # Until it points elsewhere. Otherwise two doors in left walls would pass the player to and fro.


@table
class Door(GatedObject):
    """Touching it leads to another level. It is shut while a boss lives or an encounter lasts."""

    needs_open_space = True
    is_entrance = True

    type: Literal["door"] = "door"
    level: Annotated[str, Ref("level")] = about("Where it leads.")
    door: str = about("The name of the door there; the spawn if left out.", default="")

    def update(self, obj: LevelObject, tick: TickContext) -> None:
        if abs(obj.x - tick.player.x) > obj.width + tick.player.width:  # The quick answer, for nearly every tick.
            return
        if (held := tick.world.find_component(HeldStick, obj.id)) and held.side:
            if tick.side != held.side:
                held.side = 0
            return
        touched = overlap(obj.rect, tick.player.rect) and not tick.leaving_for and not tick.are_doors_shut
        if touched and (not tick.player.in_doorway or _is_going_back(obj, tick)):
            tick.leaving_for = Place(self.level, self.door)

    def on_arrival(self, obj: LevelObject, tick: TickContext) -> None:
        """A player who comes up through a floor is thrown a body's height over its edge."""
        player, surface = tick.player, door_surface(obj, tick)
        if surface == "floor":
            rise = _edge_height(obj, tick) + player.height - player.y
            player.vy = sqrt(2 * tick.content.movement.jump.gravity * max(0.0, rise))
            player.grounded = False
        elif surface == "ceiling":
            player.vy = min(player.vy, 0.0)
        elif tick.side and wall_beside(player, tick.space, tick.side, obj.width + NEAR):
            tick.component(HeldStick, obj).side = tick.side


def door_surface(door: LevelObject, tick: TickContext) -> Literal["wall", "floor", "ceiling"]:
    """What a door is in. One that is wider than it is tall, and cannot be walked into, is in a floor or a ceiling."""
    if door.width <= door.height:
        return "wall"
    left, bottom, right, top = door.rect
    middle = (bottom + top) / 2
    ground = floor_under(tick.space, door.x, middle, tick.level.height)
    if ground is None:
        return "floor" if middle < tick.level.height / 2 else "ceiling"
    if ground < bottom - NEAR:
        return "ceiling"
    in_pit = not any(tick.space.clear_between(door.x, middle, x, middle) for x in (left - NEAR, right + NEAR))
    return "floor" if in_pit else "wall"


def _is_going_back(door: LevelObject, tick: TickContext) -> bool:
    """A player who is still in the door that they came by leaves by it only on pressing on to its back."""
    player, surface = tick.player, door_surface(door, tick)
    if surface == "floor":
        return player.y < door.y or player.grounded
    return player.vy > 0 if surface == "ceiling" else bool(player.blocked_side)


def _edge_height(door: LevelObject, tick: TickContext) -> float:
    """The height of the ground beside a floor door, on the higher side that has ground within reach."""
    left, bottom, right, top = door.rect
    height = top
    for x in (left - NEAR, right + NEAR):
        y = bottom
        while y <= top + DEEPEST_SHAFT and (solid := tick.space.solid_in(x - SKIN, y + SKIN, x + SKIN, y + NEAR)):
            y = solid.heights(x - SKIN, x + SKIN)[1]
        height = max(height, y) if y <= top + DEEPEST_SHAFT else height
    return height
