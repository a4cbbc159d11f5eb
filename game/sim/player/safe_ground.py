"""Safe ground: where a hazard, a fall or being crushed puts the player back."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil, floor

from game.schema.level import Level, Point
from game.sim.context import TickContext
from game.sim.physics.mover import floor_under
from game.sim.physics.shapes import SKIN, Collider, Rect, overlap, rect_at_feet
from game.sim.physics.sweeps import STEEPEST

SEARCH_RADII = (4, 16, 64)  # Tiles.


def remember(tick: TickContext, ground: Collider) -> None:
    """Keeps where the player stands, if the ground is fixed, is under the whole body and is out of danger."""
    player, half = tick.player, tick.player.width / 2
    is_firm = not ground.object_id and ground.left + half <= player.x <= ground.right - half
    if is_firm and _is_out_of_danger(tick, player.x, player.y):
        player.safe_x, player.safe_y = player.x, player.y


def find(tick: TickContext) -> Point:
    """The remembered place, or the nearest place to it where the player can stand now.

    The remembered place is the entrance until the player has stood on safe ground, and the level may have changed.
    """
    player = tick.player
    x, y = player.safe_x, player.safe_y
    if floor_under(tick.space, x, y + SKIN, 2 * SKIN, player.width) is not None and _has_room(tick, x, y):
        return x, y
    hidden = None
    for radius in SEARCH_RADII:
        places = sorted(_places_to_stand(tick, x, y, radius), key=lambda at: (abs(at[0] - x) + abs(at[1] - y), at))
        for place in places:
            if _has_room(tick, *place):
                eye = place[0], place[1] + player.height / 2
                # A place behind a wall is the last resort, since it may be outside the room or past a gate.
                if tick.space.clear_between(x, y + player.height / 2, *eye) or tick.space.clear_between(
                    player.x, player.middle, *eye
                ):
                    return place
                hidden = hidden or place
    return hidden or (x, y)


def _is_out_of_danger(tick: TickContext, x: float, y: float) -> bool:
    """No water or hazard is within a body's width, and no moving block comes here."""
    width, height = tick.player.width, tick.player.height
    if tick.space.volumes(x - 1.5 * width, y - width, x + 1.5 * width, y + height):
        return False
    for object_id, rect in _swept_rects(tick.level):
        if overlap(rect_at_feet(x, y + SKIN, width, height - SKIN), rect) and object_id != platform_under(tick, x, y):
            return False
    return True


@lru_cache(maxsize=8)
def _swept_rects(level: Level) -> list[tuple[int, Rect]]:
    """Wherever a moving solid can be, with the id of its object."""
    return [(obj.id, rect) for obj in level.objects for rect in obj.props.swept_rects(obj)]


def platform_under(tick: TickContext, x: float, y: float) -> int:
    """The id of the platform whose top a place is on, or 0."""
    return next((it.object_id for it in tick.space.platforms if it.top == y and it.left <= x <= it.right), 0)


def _has_room(tick: TickContext, x: float, y: float) -> bool:
    """The body would be out of danger, and in no solid or door."""
    body = rect_at_feet(x, y + 2 * SKIN, tick.player.width - 4 * SKIN, tick.player.height - 4 * SKIN)
    in_door = any(overlap(door.rect, body) for door in tick.level.all("door"))
    return not in_door and not tick.space.solid_in(*body) and _is_out_of_danger(tick, x, y)


def _places_to_stand(tick: TickContext, x: float, y: float, radius: float) -> Iterator[Point]:
    """Places on the level's ground and platforms near a point: every half tile, and the nearest on each."""
    half = tick.player.width / 2
    for ground in tick.space.colliders(x - radius, y - radius, x + radius, y + radius):
        middle = (ground.left + ground.right) / 2
        first = max(min(ground.left + half, middle), x - radius, half)
        last = min(max(ground.right - half, middle), x + radius, tick.level.width - half)
        steps = (step / 2 for step in range(ceil(2 * first), floor(2 * last) + 1))
        for place in (max(first, min(last, x)), *steps) if first <= last else ():
            top = ground.heights(place - half, place + half)[1]
            is_level = abs(ground.slope(place - half, place + half)) <= STEEPEST
            if is_level and abs(top - y) <= radius and 0 <= top < tick.level.height:
                yield place, top
