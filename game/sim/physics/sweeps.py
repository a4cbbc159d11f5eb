"""Moves a box along one axis as far as the colliders allow. Each sweep returns the collider that stopped it."""

from game.sim.physics.shapes import SKIN, Collider
from game.sim.state.body import Body

GRAZE = 1e-6  # A sweep ignores what it only runs along.
STEEPEST = 1 + SKIN  # The steepest slope that can be stood on, as rise over run: 45°.


def sweep_x(body: Body, colliders: list[Collider], dx: float) -> Collider | None:
    bottom, top = body.y + GRAZE, body.y + body.height - GRAZE
    half = body.width / 2
    start, goal = body.x, body.x + dx
    hit = None
    for collider in colliders:
        if collider.bottom < top and collider.top > bottom and collider.material == "solid":
            left, right = collider.sides(bottom, top)
            if dx > 0 and left + right > 2 * start and left - half < goal:
                goal = max(left - half, start - SKIN)
                hit = collider
            elif dx < 0 and left + right < 2 * start and right + half > goal:
                goal = min(right + half, start + SKIN)
                hit = collider
    body.x = goal
    return hit


def sweep_up(body: Body, colliders: list[Collider], distance: float) -> Collider | None:
    left, right = body.x - body.width / 2 + GRAZE, body.x + body.width / 2 - GRAZE
    goal = body.y + distance
    hit = None
    for collider in colliders:
        if collider.left < right and collider.right > left and collider.material == "solid":
            low, high = collider.heights(left, right)
            if low + high > 2 * body.y + body.height and low - body.height < goal:
                goal = max(low - body.height, body.y - SKIN)
                hit = collider
    body.y = goal
    return hit


def sweep_down(body: Body, colliders: list[Collider], distance: float) -> Collider | None:
    """Of two grounds at one height it keeps to the platform that the body is riding."""
    left, right = body.x - body.width / 2 + GRAZE, body.x + body.width / 2 - GRAZE
    goal = body.y - distance
    hit = None
    for collider in colliders:
        if collider.left < right and collider.right > left and collider.top + SKIN > goal:
            low, high = collider.heights(left, right) if collider.edges else (collider.bottom, collider.top)
            under = low + high < 2 * body.y + body.height if collider.material == "solid" else high <= body.y + SKIN
            if under and (high > goal or (high == goal and (hit is None or collider.object_id == body.platform_id))):
                goal = min(high, body.y + SKIN)
                hit = collider
    body.y = goal
    return hit


def walk(body: Body, colliders: list[Collider], dx: float) -> bool:
    """Moves across, and up any slope that is gentle enough. Returns False if a wall stopped it."""
    goal = body.x + dx
    wall = sweep_x(body, colliders, dx)
    return not wall or bool(wall.edges and climb_slope(body, colliders, goal - body.x))


def climb_slope(body: Body, colliders: list[Collider], dx: float) -> bool:
    """Steps up, across and down again. Returns False, with the body back where it was, if the slope is too steep."""
    x, y = body.x, body.y
    sweep_up(body, colliders, abs(dx) * STEEPEST + SKIN)
    sweep_x(body, colliders, dx)
    ground = sweep_down(body, colliders, body.y - y)
    if (body.x - x) * dx > 0 and not (ground and abs(slope_under(body, ground)) > STEEPEST):
        return True
    body.x, body.y = x, y
    return False


def slope_under(body: Body, ground: Collider) -> float:
    return ground.slope(body.x - body.width / 2 + GRAZE, body.x + body.width / 2 - GRAZE)


def solids_overlapped(body: Body, colliders: list[Collider]) -> list[Collider]:
    half = body.width / 2 - SKIN
    left, bottom, right, top = body.x - half, body.y + SKIN, body.x + half, body.y + body.height - SKIN
    found = []
    for collider in colliders:
        if collider.top > bottom and collider.material == "solid" and collider.touches(left, bottom, right, top):
            found.append(collider)
    return found
