"""Platforms, traps and hazard areas, as they stand on this tick."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from math import sqrt

from game.schema.bosses import ArenaAction, ArenaEvent
from game.schema.content import Content
from game.schema.declare import DT
from game.schema.level import Level, Point, Thing
from game.schema.objects import Platform, Trap
from game.schema.patterns import Blow
from game.sim.arena.changes import holding, latest, targets
from game.sim.combat.dangers import Danger
from game.sim.physics.angles import unit
from game.sim.physics.shapes import Piece, Rect, standing
from game.sim.physics.space import Space, terrain_of
from game.sim.records import Change, World
from game.sim.scene import Scene

_SWITCHES: tuple[ArenaAction, ...] = ("spawn_platform", "destroy_platform", "activate_hazard", "deactivate_hazard")


def rect_of(thing: Thing) -> Rect:
    return standing(thing.x, thing.y, thing.width, thing.height)


def drive_platforms(world: World, level: Level) -> None:
    """Takes each platform one tick along its route."""
    for thing in level.all("platform"):
        if thing.route and isinstance(thing.role, Platform):
            world.travelled[thing.id] = world.travelled.get(thing.id, 0.0) + thing.role.speed * DT


def space_of(world: World, content: Content, level: Level) -> Space:
    """What can be collided with."""
    changed = latest(world, content, level, *_SWITCHES) if world.changes else {}
    switched = tuple((thing, event.action) for thing, (_, event) in changed.items()) if changed else ()
    return _space(level, switched, tuple(world.travelled.items()))


@lru_cache(maxsize=8)  # On most ticks nothing has moved.
def _space(level: Level, switched: tuple[tuple[int, str], ...], distances: tuple[tuple[int, float], ...]) -> Space:
    platforms, traps, changed, travelled = [], [], dict(switched), dict(distances)
    for thing in level.all("platform"):
        role = thing.role
        assert isinstance(role, Platform)
        x, y, dx, dy = thing.x, thing.y, 0.0, 0.0
        if thing.route:
            gone = travelled.get(thing.id, 0.0)
            before, now = _along(thing.route, gone - role.speed * DT), _along(thing.route, gone)
            x, y, dx, dy = x + now[0], y + now[1], now[0] - before[0], now[1] - before[1]
        if changed[thing.id] == "spawn_platform" if thing.id in changed else not role.hidden:
            rect = standing(x, y, thing.width, thing.height)
            platforms.append(Piece("one_way" if role.one_way else "solid", rect, thing.id, dx, dy))
    for thing in level.all("trap"):
        if isinstance(thing.role, Trap) and thing.role.armed and thing.id not in changed:
            traps.append(Piece("hazard", rect_of(thing), thing.id))
    return Space(terrain_of(level), platforms, traps)


@lru_cache(maxsize=256)
def _legs(route: tuple[Point, ...]) -> list[tuple[float, float, float, float, float]]:
    """Each leg there and back: the distance at its end, the offset from the start there, and its direction."""
    legs, total = [], 0.0
    for (x1, y1), (x2, y2) in pairwise((*route, *route[-2::-1])):
        total += sqrt((x2 - x1) * (x2 - x1) + (y2 - y1) * (y2 - y1))
        legs.append((total, x2 - route[0][0], y2 - route[0][1], *unit(x2 - x1, y2 - y1)))
    return legs


def _along(route: tuple[Point, ...], distance: float) -> Point:
    """The offset from a route's start after going back and forth along it."""
    legs = _legs(route)
    if legs and legs[-1][0]:
        distance %= legs[-1][0]
        for end, x, y, dx, dy in legs:
            if distance <= end:
                return x - dx * (end - distance), y - dy * (end - distance)
    return 0.0, 0.0


def raised_hazards(world: World, content: Content, level: Level) -> list[tuple[Change, ArenaEvent, Thing]]:
    """The traps and areas that arena events have made dangerous."""
    raised: list[tuple[Change, ArenaEvent, Thing]] = []
    for change, event in holding(world, content, "activate_hazard", "deactivate_hazard", "spawn_hazard_area"):
        things = targets(event, level)
        if event.action != "spawn_hazard_area":  # A trap is as its last switch left it.
            raised = [each for each in raised if each[2] not in things]
        if event.action != "deactivate_hazard":
            raised += [(change, event, thing) for thing in things]
    return raised


def dangers(scene: Scene) -> Iterator[Danger]:
    for change, event, thing in raised_hazards(scene.world, scene.content, scene.level):
        yield Danger(change.id, change.origin, Blow(damage=max(1, round(event.intensity))), rect_of(thing), thing.x)
