"""Finds where a line first meets a solid, and which way that solid's surface faces."""

from itertools import pairwise
from typing import NamedTuple

from game.sim.physics.maths import normalized
from game.sim.physics.shapes import Collider
from game.sim.physics.space import Space


class RayHit(NamedTuple):
    share: float  # Of the way along the line.
    normal: tuple[float, float]  # It is (0, 0) for a line that starts inside the solid.


def cast_ray(space: Space, x1: float, y1: float, x2: float, y2: float) -> RayHit | None:
    near = space.colliders(min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2))
    hits = (_entry(collider, x1, y1, x2 - x1, y2 - y1) for collider in near if collider.material == "solid")
    return min(filter(None, hits), default=None)


def _entry(collider: Collider, x: float, y: float, dx: float, dy: float) -> RayHit | None:
    """Clips the line by each edge of a convex collider in turn."""
    left, bottom, right, top = collider.rect
    corners = collider.corners or ((left, bottom), (right, bottom), (right, top), (left, top))
    enters, leaves, normal = 0.0, 1.0, (0.0, 0.0)
    for (x1, y1), (x2, y2) in pairwise((*corners, corners[0])):
        outward_x, outward_y = y2 - y1, x1 - x2
        outside = (x - x1) * outward_x + (y - y1) * outward_y
        outward_speed = dx * outward_x + dy * outward_y
        if outward_speed > 0:
            leaves = min(leaves, -outside / outward_speed)
        elif outward_speed < 0 and -outside / outward_speed >= enters:
            enters, normal = -outside / outward_speed + 0.0, (outward_x, outward_y)
        elif not outward_speed and outside >= 0:
            return None
    return RayHit(enters, normalized(*normal)) if enters < leaves or enters == leaves == 1 else None
