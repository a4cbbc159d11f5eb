"""The level objects that arena events act on: platforms, traps and markers."""

from functools import lru_cache
from itertools import pairwise
from math import sqrt
from typing import Literal, NamedTuple

from game.schema.declare import DT, Speed, about, table
from game.schema.level import LevelObject, Point
from game.sim.context import TickContext
from game.sim.definitions import ObjectProps
from game.sim.physics.maths import normalized
from game.sim.physics.shapes import Collider, Rect, rect_at_feet
from game.sim.state.base import Component


class PlatformTravel(Component, tag="PlatformTravel"):
    distance: float = 0.0  # Along its route, there and back.


@table
class Platform(ObjectProps):
    """A block that can move along a route, and that arena events can break or raise."""

    has_route = True
    needs_area = True

    type: Literal["platform"] = "platform"
    speed: Speed = about("Its speed, back and forth along its route.", default=0.0)
    one_way: bool = about("Whether it holds from above only.", default=False)
    hidden: bool = about("Whether it is absent until an arena event raises it.", default=False)

    def hooks(self) -> list[str]:
        return [hook for hook in ObjectProps.hooks(self) if self.speed or hook != "advance"]

    def advance(self, obj: LevelObject, tick: TickContext) -> None:
        if obj.route:
            tick.component(PlatformTravel, obj).distance += self.speed * DT

    def collider(self, obj: LevelObject, tick: TickContext, switch: bool | None) -> Collider | None:
        if self.hidden if switch is None else not switch:
            return None
        before = now = 0.0, 0.0
        if obj.route:
            travel = tick.world.find_component(PlatformTravel, obj.id)
            distance = travel.distance if travel else 0.0
            legs = _legs(obj.route)
            before = _offset_along(legs, distance - self.speed * DT)
            now = _offset_along(legs, distance)
        rect = rect_at_feet(obj.x + now[0], obj.y + now[1], obj.width, obj.height)
        return Collider("one_way" if self.one_way else "solid", rect, obj.id, now[0] - before[0], now[1] - before[1])

    def swept_rects(self, obj: LevelObject) -> list[Rect]:
        """A box round each leg of its route."""
        left, bottom, right, top = obj.rect
        route = obj.route if self.speed and not self.one_way else ()
        offsets = [(x - route[0][0], y - route[0][1]) for x, y in route]
        return [
            (left + min(x1, x2), bottom + min(y1, y2), right + max(x1, x2), top + max(y1, y2))
            for (x1, y1), (x2, y2) in pairwise(offsets)
        ]


class _RouteLeg(NamedTuple):
    end: float  # The distance along the route.
    x: float  # The offset from the route's start, at the leg's end.
    y: float
    dx: float  # The leg's direction.
    dy: float


@lru_cache(maxsize=256)
def _legs(route: tuple[Point, ...]) -> list[_RouteLeg]:
    """The legs of a route, there and back."""
    legs = []
    total = 0.0
    for (x1, y1), (x2, y2) in pairwise((*route, *route[-2::-1])):
        total += sqrt((x2 - x1) * (x2 - x1) + (y2 - y1) * (y2 - y1))
        legs.append(_RouteLeg(total, x2 - route[0][0], y2 - route[0][1], *normalized(x2 - x1, y2 - y1)))
    return legs


def _offset_along(legs: list[_RouteLeg], distance: float) -> Point:
    """The offset from a route's start after going back and forth along it."""
    if legs and legs[-1].end:
        distance %= legs[-1].end
        for end, x, y, dx, dy in legs:
            if distance <= end:
                return x - dx * (end - distance), y - dy * (end - distance)
    return 0.0, 0.0


@table
class Trap(ObjectProps):
    """A hazard that arena events can switch."""

    tiled_colour = "#c8402f"
    needs_area = True

    type: Literal["trap"] = "trap"
    armed: bool = about("Whether it hurts before any event has switched it.", default=False)

    def collider(self, obj: LevelObject, tick: TickContext, switch: bool | None) -> Collider | None:
        """A trap that an event has switched on hurts as that event's hitbox instead."""
        return Collider("hazard", obj.rect, obj.id) if self.armed and switch is None else None


@table
class Marker(ObjectProps):
    """A named place or area, for actions and conditions to refer to."""

    type: Literal["marker"] = "marker"
