"""Gets a bot to a target that it cannot walk up to, over platforms and up walls, with the reach search."""

from collections import deque
from itertools import islice

from editor.analysis.bots.safe_area import SafeArea
from editor.analysis.reach.exploration import SearchNode, explore_from
from game.schema.declare import TICK_RATE, ticks
from game.session import snapshots
from game.sim.context import PlayerContext
from game.sim.intent import NO_INPUT, Intent
from game.sim.physics.mover import floor_under
from game.sim.physics.shapes import Rect

PATIENCE = ticks(1.5)  # How long a target stays out of reach before a bot goes to it. A leap is over by then.
RETRY_GAP = ticks(4)  # After a search that found no way.
MAX_NODES = 600
HIGHEST = 3.5  # Tiles above the feet that a jump and a swing reach.
NEAREST = 2.5  # Tiles across, at which a route may end.
PROBE_GAP = 0.5  # Tiles between the places where ground is looked for.


def _is_level_with(rect: Rect, y: float) -> bool:
    return rect[1] < y + HIGHEST and rect[3] > y


def _has_ground_beside(ctx: PlayerContext, target: Rect) -> bool:
    """Whether a route could end near a target. None can if it hangs in the open air, and a search would be wasted."""
    left, bottom, right, top = target
    xs = (left - NEAREST + step * PROBE_GAP for step in range(int((right - left + 2 * NEAREST) / PROBE_GAP) + 1))
    return any(floor_under(ctx.tick.space, x, top, top - bottom + HIGHEST, PROBE_GAP) is not None for x in xs)


class Travel:
    def __init__(self) -> None:
        self.route: deque[Intent] = deque()
        self._search_at = 0

    def plan(self, ctx: PlayerContext, target: Rect, area: SafeArea, is_calm: bool) -> None:
        player, clock = ctx.actor, ctx.tick.world.clock
        west = max([area.walls[0], *(x for x in area.edge_xs if x < player.x)])
        east = min([area.walls[1], *(x for x in area.edge_xs if x > player.x)])
        if _is_level_with(target, player.safe_y) and target[2] > west and target[0] < east:
            self._search_at = clock + PATIENCE
        elif clock >= self._search_at and is_calm and player.grounded and not (self.route or player.action):
            self.route = deque(_route_to(ctx, target) if _has_ground_beside(ctx, target) else ())
            self._search_at = clock + (len(self.route) or RETRY_GAP)


def _route_to(ctx: PlayerContext, target: Rect) -> list[Intent]:
    """The input that leads to ground beside a target, in the room emptied of all that hurts. Empty if none is found."""
    content = ctx.content.base
    state = snapshots.load(snapshots.save(ctx.tick.state), content)
    room, level = state.room, state.room.world.level
    room.foes, room.world.entities, room.world.hit_stop = [], [], 0
    speed = ctx.content.movement.run.walk_speed or 1.0

    def gap(node: SearchNode) -> float:
        x, y = node.path[-1]
        return max(0.0, target[0] - x, x - target[2]) + 2 * abs(target[1] - y)

    nodes = explore_from(
        [state],
        content,
        NO_INPUT,
        is_end=lambda node, after: after.room.world.level != level,
        rank=lambda node: (node.elapsed / TICK_RATE + 2 * gap(node) / speed,),
    )
    for node in islice(nodes, 1, MAX_NODES):
        x, y = node.path[-1]
        is_beside = target[0] - NEAREST < x < target[2] + NEAREST and _is_level_with(target, y)
        if is_beside and node.footing == "ground" and not node.is_end:
            return node.route()
    return []
