"""Moves a box through a space: across, then up or down, never into or through a solid."""

from game.sim.physics.shapes import SKIN, Collider
from game.sim.physics.space import Space
from game.sim.state.body import Body

GRAZE = 1e-6  # A sweep ignores what it only runs along.
STEEPEST = 1 + SKIN  # Rise over run: 45°.


def move(
    body: Body, space: Space, dx: float, dy: float, snap: float = SKIN, nudge: float = 0.0, drop: bool = False
) -> Collider | None:
    """Moves it and returns its ground. `snap` and `nudge` are the ground check and the corner nudge."""
    if space.platforms:
        _ride_platform(body, space)
    reach = abs(dx) + abs(dy) + snap + nudge + body.width / 2 + SKIN
    colliders = space.colliders(body.x - reach, body.y - reach, body.x + reach, body.y + body.height + reach)
    if _overlaps_solid(body, colliders):
        _depenetrate(body, space)
        colliders = space.colliders(body.x - reach, body.y - reach, body.x + reach, body.y + body.height + reach)
    if drop:
        colliders = [collider for collider in colliders if collider.material == "solid" or collider.top < body.y - SKIN]
    body.blocked_side, goal = 0, body.x + dx
    if (
        dx
        and (wall := _sweep_x(body, colliders, dx))
        and not (wall.edges and _climb_slope(body, colliders, goal - body.x))
    ):
        body.blocked_side, body.vx = 1 if dx > 0 else -1, 0.0
    ground = None
    if dy > 0:
        start = body.y
        if (ceiling := _sweep_up(body, colliders, dy)) and not _correct_corner(
            body, colliders, ceiling, nudge, start + dy
        ):
            body.vy = 0.0
    else:
        ground = _sweep_down(body, colliders, -dy) or _snap_to_ground(body, colliders, snap, abs(dx))
        if ground and ground.edges and _slide_down(body, colliders, ground, -dy):
            ground = None
    body.grounded = ground is not None
    body.on_slope, body.platform_id = (bool(ground.edges), ground.object_id) if ground else (False, 0)
    if ground:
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
    return probe.y if _sweep_down(probe, space.colliders(x - width, y - depth, x + width, y), depth) else None


def _sweep_x(body: Body, colliders: list[Collider], dx: float) -> Collider | None:
    bottom, top, half = body.y + GRAZE, body.y + body.height - GRAZE, body.width / 2
    start, goal, hit = body.x, body.x + dx, None
    for collider in colliders:
        if collider.bottom < top and collider.top > bottom and collider.material == "solid":
            left, right = collider.sides(bottom, top)
            if dx > 0 and left + right > 2 * start and left - half < goal:
                goal, hit = max(left - half, start - SKIN), collider
            elif dx < 0 and left + right < 2 * start and right + half > goal:
                goal, hit = min(right + half, start + SKIN), collider
    body.x = goal
    return hit


def _sweep_up(body: Body, colliders: list[Collider], distance: float) -> Collider | None:
    left, right = body.x - body.width / 2 + GRAZE, body.x + body.width / 2 - GRAZE
    goal, hit = body.y + distance, None
    for collider in colliders:
        if collider.left < right and collider.right > left and collider.material == "solid":
            low, high = collider.heights(left, right)
            if low + high > 2 * body.y + body.height and low - body.height < goal:
                goal, hit = max(low - body.height, body.y - SKIN), collider
    body.y = goal
    return hit


def _sweep_down(body: Body, colliders: list[Collider], distance: float) -> Collider | None:
    left, right = body.x - body.width / 2 + GRAZE, body.x + body.width / 2 - GRAZE
    goal, hit = body.y - distance, None
    for collider in colliders:
        if collider.left < right and collider.right > left:
            low, high = collider.heights(left, right)
            under = low + high < 2 * body.y + body.height if collider.material == "solid" else high <= body.y + SKIN
            if under and (high > goal or (high == goal and (hit is None or collider.object_id == body.platform_id))):
                goal, hit = min(high, body.y + SKIN), collider
    body.y = goal
    return hit


def _snap_to_ground(body: Body, colliders: list[Collider], snap: float, walked: float) -> Collider | None:
    """Finds ground just underfoot, or as far down as a slope that it was walking on has dropped."""
    start = body.y
    ground = _sweep_down(body, colliders, snap + (walked * STEEPEST + SKIN if body.grounded else 0.0))
    if ground and (start - body.y <= snap or body.on_slope or ground.edges):
        return ground
    body.y = start
    return None


def _slope_under(body: Body, collider: Collider) -> float:
    return collider.slope(body.x - body.width / 2 + GRAZE, body.x + body.width / 2 - GRAZE)


def _climb_slope(body: Body, colliders: list[Collider], dx: float) -> bool:
    """Goes on up the slope that stopped a step, if it is gentle enough."""
    x, y = body.x, body.y
    _sweep_up(body, colliders, abs(dx) * STEEPEST + SKIN)
    _sweep_x(body, colliders, dx)
    ground = _sweep_down(body, colliders, body.y - y)
    if (body.x - x) * dx > 0 and not (ground and abs(_slope_under(body, ground)) > STEEPEST):
        return True
    body.x, body.y = x, y
    return False


def _slide_down(body: Body, colliders: list[Collider], ground: Collider, fall: float) -> bool:
    """Slides down a steep face. One that cannot, in the crease of two, stands."""
    slope, start = _slope_under(body, ground), body.x
    if abs(slope) <= STEEPEST:
        return False
    _sweep_x(body, colliders, -max(fall, SKIN) / slope)
    _sweep_down(body, colliders, fall)
    return abs(body.x - start) > SKIN / abs(slope) / 2


def _correct_corner(body: Body, colliders: list[Collider], ceiling: Collider, nudge: float, goal: float) -> bool:
    """Steps aside from a corner that the head only clips, and goes on rising."""
    x, y, half = body.x, body.y, body.width / 2
    for shift in (ceiling.left - half - x, ceiling.right + half - x):
        if abs(shift) <= nudge and shift * body.vx >= 0:
            if not _sweep_x(body, colliders, shift) and not _sweep_up(body, colliders, goal - y):
                return True
            body.x, body.y = x, y
    return False


def _ride_platform(body: Body, space: Space) -> None:
    """Goes with the one platform underfoot, or is lifted by one that rose past its feet."""
    left, _, right, _ = body.rect
    carrier = None
    for collider in space.platforms:
        if collider.object_id == body.platform_id:
            carrier = carrier or collider
        elif (
            collider.top - collider.dy - SKIN <= body.y < collider.top
            and collider.left < right
            and collider.right > left
        ):
            carrier = collider
    if carrier and (carrier.dx or carrier.dy):
        dx, dy = carrier.dx if carrier.object_id == body.platform_id else 0.0, carrier.top - body.y
        reach = abs(dx) + abs(dy)
        near = space.colliders(left - reach, body.y - reach, right + reach, body.y + body.height + reach)
        colliders = [collider for collider in near if not collider.object_id or not (collider.dx or collider.dy)]
        _sweep_up(body, colliders, max(dy, 0.0))
        _sweep_x(body, colliders, dx)
        _sweep_down(body, colliders, max(-dy, 0.0))


def _overlaps_solid(body: Body, colliders: list[Collider]) -> bool:
    half = body.width / 2 - SKIN
    left, bottom, right, top = body.x - half, body.y + SKIN, body.x + half, body.y + body.height - SKIN
    for collider in colliders:
        if collider.top > bottom and collider.material == "solid" and collider.touches(left, bottom, right, top):
            return True
    return False


def _depenetrate(body: Body, space: Space) -> None:
    """Goes to the nearest free place in a straight line, after a push, a teleport, an edit or a change of size."""
    half, height = body.width / 2, body.height
    exits: list[tuple[bool, float, int, float, float]] = []
    for ax, ay in ((0, 1), (-1, 0), (1, 0), (0, -1)):
        x, y = body.x, body.y
        while collider := space.solid_in(x - half + SKIN, y + SKIN, x + half - SKIN, y + height - SKIN):
            if ay:
                low, high = collider.heights(x - half, x + half)
                y = high if ay > 0 else low - height
            else:
                left, right = collider.sides(y, y + height)
                x = right + half if ax > 0 else left - half
        exits.append(
            (y < 0, abs(x - body.x) + abs(y - body.y), len(exits), x, y)
        )  # Under the level is the last resort.
    body.x, body.y = min(exits)[3:]
