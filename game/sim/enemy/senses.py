"""What an enemy knows, and the triggers that its machine's rows ask about."""

from collections.abc import Callable
from math import sqrt
from typing import NamedTuple

from game.schema.declare import ticks
from game.schema.enemies import EnemyKind, Trigger
from game.schema.level import Point
from game.schema.objects import EnemyStart
from game.sim.enemy.records import Enemy
from game.sim.physics.angles import cos
from game.sim.scene import Scene


class Mind(NamedTuple):
    """An enemy with its kind and its scene."""

    me: Enemy
    kind: EnemyKind
    scene: Scene

    @property
    def distance(self) -> float:
        dx, dy = self.scene.player.x - self.me.x, self.scene.player.middle - self.me.middle
        return sqrt(dx * dx + dy * dy)

    @property
    def route(self) -> tuple[tuple[Point, ...], str]:
        """Its waypoints, and how it walks them."""
        thing = self.scene.level.by_id.get(self.me.thing)
        return (thing.route, thing.role.route_mode) if thing and isinstance(thing.role, EnemyStart) else ((), "")


def look(m: Mind) -> None:
    me, senses, player = m.me, m.kind.senses, m.scene.player
    me.sees = bool(
        senses
        and player.hp > 0
        and (distance := m.distance) <= senses.sight
        and (player.x - me.x) * me.facing >= cos(senses.angle / 2) * distance
        and m.scene.space.clear_between(me.x, me.middle, player.x, player.middle)
    )
    if me.sees:
        me.seen_at = m.scene.world.clock


def _reach_target(m: Mind) -> bool:
    return bool(m.kind.senses and m.distance <= m.kind.senses.attack_range)


def _without_attack_range(m: Mind) -> bool:
    senses = m.kind.senses
    return not m.me.performance and (senses is None or m.distance > senses.attack_range + senses.margin)


def _lose_target(m: Mind) -> bool:
    memory = ticks(m.kind.senses.memory) if m.kind.senses else 0
    return not m.me.sees and m.scene.world.clock - m.me.seen_at >= memory


def _complete_patrol(m: Mind) -> bool:
    waypoints, mode = m.route
    return bool(waypoints) and mode == "once" and m.me.waypoint >= len(waypoints)


TRIGGERS: dict[Trigger, Callable[[Mind], bool]] = {
    "no_health": lambda m: m.me.hp <= 0,
    "saw_target": lambda m: m.me.sees,
    "reach_target": _reach_target,
    "without_attack_range": _without_attack_range,
    "lose_target": _lose_target,
    "killed_target": lambda m: m.scene.player.hp <= 0,
    "complete_patrol": _complete_patrol,
}
