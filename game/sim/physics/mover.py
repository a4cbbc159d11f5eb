"""Moves a box through a space: with its platform, out of any solid, across, and then up or down."""

from game.sim.physics.pushing import push_out, ride_platform
from game.sim.physics.shapes import SKIN, Collider, rect_at_feet
from game.sim.physics.space import Space
from game.sim.physics.sweeps import (
    GRAZE,
    STEEPEST,
    climb_slope,
    slope_under,
    solids_overlapped,
    sweep_down,
    sweep_up,
    sweep_x,
    walk,
)
from game.sim.state.body import Body

MAX_RESTING_PLACES = 1000


def move(
    body: Body, space: Space, dx: float, dy: float, snap: float = SKIN, nudge: float = 0.0, drop: bool = False
) -> Collider | None:
    """Moves a body and returns its ground. It never passes through a fixed solid.

    `snap` is the ground check, `nudge` the corner correction, and `drop` passes down through one-way platforms.
    """
    x, y = body.x, body.y
    if body.push:
        dx, dy, body.push = dx + body.push[0], dy + body.push[1], None
    meets_platforms = body.platform_id or (space.platforms and space.has_platform_near(x, y, body.width, body.height))
    rest = None if dx or dy > 0 or drop or meets_platforms else (x, y, body.width, body.height)
    resting_places = space.terrain.resting_places
    if rest and (ground := resting_places.get(rest)):
        body.crushed, body.blocked_side = False, 0
        return _stand_on(body, ground)
    if meets_platforms:
        ride_platform(body, space)
    reach = abs(dx) + abs(dy) + snap + nudge + body.width / 2 + SKIN
    colliders = space.colliders(body.x - reach, body.y - reach, body.x + reach, body.y + body.height + reach)
    body.crushed = False
    if inside := solids_overlapped(body, colliders):
        body.crushed = not push_out(body, space, inside, rect_at_feet(x, y, body.width, body.height))
        colliders = space.colliders(body.x - reach, body.y - reach, body.x + reach, body.y + body.height + reach)
        colliders = [collider for collider in colliders if not (body.crushed and collider in inside)]
    if drop:
        colliders = [collider for collider in colliders if collider.material == "solid" or collider.top < body.y - SKIN]

    body.blocked_side = 0
    if dx and not (_walk_with_ramps if space.terrain.has_ramps else walk)(body, colliders, dx):
        body.blocked_side = 1 if dx > 0 else -1
        body.vx = 0.0

    ground = None
    if dy > 0:
        goal = body.y + dy
        if (ceiling := sweep_up(body, colliders, dy)) and not _correct_corner(body, colliders, ceiling, nudge, goal):
            body.vy = 0.0
    else:
        ground = sweep_down(body, colliders, -dy) or _snap_to_ground(body, colliders, snap, abs(dx))
        if ground and ground.edges and _slide_down(body, colliders, ground, -dy):
            ground = None
    if not ground:
        body.grounded = body.on_slope = False
        body.platform_id = 0
        return None
    if rest and body.x == x and body.y == y and not inside and abs(slope_under(body, ground)) <= STEEPEST:
        if len(resting_places) > MAX_RESTING_PLACES:
            resting_places.clear()
        resting_places[rest] = ground
    return _stand_on(body, ground)


def _stand_on(body: Body, ground: Collider) -> Collider:
    body.grounded = True
    body.on_slope = bool(ground.edges)
    body.platform_id = ground.object_id
    body.vy = 0.0
    return ground


def wall_beside(body: Body, space: Space, side: int, distance: float) -> Collider | None:
    """The solid within a distance of the middle half of one side."""
    edge = body.x + side * body.width / 2
    left, right = (edge, edge + distance) if side > 0 else (edge - distance, edge)
    return space.solid_in(left, body.y + body.height / 4, right, body.y + body.height * 3 / 4)


def floor_under(space: Space, x: float, y: float, depth: float, width: float = SKIN) -> float | None:
    """The height of the first ground within a depth under a point."""
    probe = Body(x=x, y=y, width=width, height=SKIN)
    return probe.y if sweep_down(probe, space.colliders(x - width, y - depth, x + width, y), depth) else None


def _walk_with_ramps(body: Body, colliders: list[Collider], dx: float) -> bool:
    """Like `walk`, but also climbs a one-way slope whose surface the step would pass under."""
    x, y, half = body.x, body.y, body.width / 2 - GRAZE
    for ramp in colliders:
        if ramp.edges and ramp.material == "one_way" and ramp.left < x + dx + half and ramp.right > x + dx - half:
            height_now = ramp.heights(min(x - half, ramp.right), max(x + half, ramp.left))[1]
            rise = ramp.heights(x + dx - half, x + dx + half)[1] - y
            if height_now <= y + SKIN and GRAZE < rise <= abs(dx) * STEEPEST + SKIN:
                if not climb_slope(body, colliders, dx):
                    return False
                height = ramp.heights(min(body.x - half, ramp.right), max(body.x + half, ramp.left))[1]
                if height > body.y + SKIN:  # A ceiling has kept the body under the surface.
                    body.x, body.y = x, y
                return abs(body.x - x - dx) < GRAZE
    return walk(body, colliders, dx)


def _snap_to_ground(body: Body, colliders: list[Collider], snap: float, walked: float) -> Collider | None:
    """Finds ground just underfoot, or as far down as a slope that the body was walking on has dropped."""
    start = body.y
    ground = sweep_down(body, colliders, snap + (walked * STEEPEST + SKIN if body.grounded else 0.0))
    if ground and (start - body.y <= snap or body.on_slope or ground.edges):
        return ground
    body.y = start
    return None


def _slide_down(body: Body, colliders: list[Collider], ground: Collider, fall: float) -> bool:
    """Slides down a steep face. A body that cannot, in the crease of two faces, stands."""
    slope = slope_under(body, ground)
    if abs(slope) <= STEEPEST:
        return False
    start = body.x
    sweep_x(body, colliders, -max(fall, SKIN) / slope)
    sweep_down(body, colliders, fall)
    return abs(body.x - start) > SKIN / abs(slope) / 2


def _correct_corner(body: Body, colliders: list[Collider], ceiling: Collider, nudge: float, goal: float) -> bool:
    """Steps aside from a corner that the head only clips, and goes on rising."""
    x, y, half = body.x, body.y, body.width / 2
    for shift in (ceiling.left - half - x, ceiling.right + half - x):
        if abs(shift) <= nudge and shift * body.vx >= 0:
            if not sweep_x(body, colliders, shift) and not sweep_up(body, colliders, goal - y):
                return True
            body.x, body.y = x, y
    return False
