"""What moves a body besides its own speed: a platform that carries it, and a solid that it is inside."""

from collections.abc import Callable

from game.sim.physics.shapes import SKIN, Collider, Rect, overlap
from game.sim.physics.space import Space
from game.sim.physics.sweeps import solids_overlapped, sweep_down, sweep_up, sweep_x, walk
from game.sim.state.body import Body

FindSolid = Callable[[float, float, float, float], Collider | None]


def ride_platform(body: Body, space: Space) -> None:
    """Carries a body with the platform underfoot, unless another has risen past that one and lifts it."""
    carrier = None
    if body.platform_id:
        carrier = next((platform for platform in space.platforms if platform.object_id == body.platform_id), None)
    for platform in space.platforms:
        if platform.top - platform.dy - SKIN <= body.y < platform.top:  # It has risen past the feet.
            left, _, right, _ = body.rect
            is_higher = carrier is None or platform.top > carrier.top + SKIN
            if is_higher and platform.left < right and platform.right > left:
                carrier = platform
    if carrier and (carrier.dx or carrier.dy):
        dx, dy = carrier.dx if carrier.object_id == body.platform_id else 0.0, carrier.top - body.y
        fixed = [collider for collider in _around(body, space, abs(dx) + abs(dy)) if not (collider.dx or collider.dy)]
        sweep_up(body, fixed, max(dy, 0.0))
        sweep_x(body, fixed, dx)
        sweep_down(body, fixed, max(-dy, 0.0))


def push_out(body: Body, space: Space, inside: list[Collider], before: Rect) -> bool:
    """Moves a body out of the solids that it is inside. Returns False, having done nothing, if it is crushed.

    `before` is where the body was at the end of the last tick.
    """
    if not all(solid.object_id for solid in inside):
        # Only a teleport, an edit or a change of size puts a body in the terrain. Any way out will do.
        _, body.x, body.y = min(_exits(body, space.solid_in), key=lambda exit: (exit[2] < 0, exit[0]))
        return True

    def platform_in(left: float, bottom: float, right: float, top: float) -> Collider | None:
        return next((solid for solid in inside if solid.touches(left, bottom, right, top)), None)

    start = body.x, body.y
    furthest = _furthest_push(body, inside, before)
    for distance, x, y in sorted(_exits(body, platform_in), key=lambda exit: (exit[2] < 0, exit[0])):
        if distance <= furthest:
            near = _around(body, space, 2 * distance + SKIN)
            _move_toward(body, [collider for collider in near if collider not in inside], x, y)
            if not solids_overlapped(body, near):
                return True
            body.x, body.y = start
    return False


def _furthest_push(body: Body, platforms: list[Collider], before: Rect) -> float:
    """A platform that has moved into a body pushes it as far as it moved, or slips it off an edge that it clips.

    One that was there already, or has just appeared, puts it out at any distance.
    """
    inner = before[0] + SKIN, before[1] + SKIN, before[2] - SKIN, before[3] - SKIN
    if any(overlap(inner, (it.left - it.dx, it.bottom - it.dy, it.right - it.dx, it.top - it.dy)) for it in platforms):
        return float("inf")
    carried = abs(body.x - (before[0] + before[2]) / 2) + abs(body.y - before[1])
    return max(abs(platform.dx) + abs(platform.dy) for platform in platforms) + carried + body.width / 2


def _exits(body: Body, solid_in: FindSolid) -> list[tuple[float, float, float]]:
    """The distance to the first place that is clear, and that place, going up, left, right and down."""
    half, height = body.width / 2, body.height
    exits = []
    for across, up in ((0, 1), (-1, 0), (1, 0), (0, -1)):
        x, y = body.x, body.y
        while solid := solid_in(x - half + SKIN, y + SKIN, x + half - SKIN, y + height - SKIN):
            if up:
                low, high = solid.heights(x - half, x + half)
                y = high if up > 0 else low - height
            else:
                left, right = solid.sides(y, y + height)
                x = right + half if across > 0 else left - half
        exits.append((abs(x - body.x) + abs(y - body.y), x, y))
    return exits


def _move_toward(body: Body, colliders: list[Collider], x: float, y: float) -> None:
    if x != body.x:
        walk(body, colliders, x - body.x)
    elif y > body.y:
        sweep_up(body, colliders, y - body.y)
    else:
        sweep_down(body, colliders, body.y - y)


def _around(body: Body, space: Space, reach: float) -> list[Collider]:
    left, bottom, right, top = body.rect
    return space.colliders(left - reach, bottom - reach, right + reach, top + reach)
