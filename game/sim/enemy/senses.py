"""What an enemy knows: whether it sees the player, how far away they are, and its patrol route."""

from math import sqrt

from game.schema.level import Point
from game.sim.context import EnemyContext
from game.sim.physics.maths import cos


def distance_to_player(ctx: EnemyContext) -> float:
    enemy, player = ctx.actor, ctx.tick.player
    dx, dy = player.x - enemy.x, player.middle - enemy.middle
    return sqrt(dx * dx + dy * dy)


def patrol_route(ctx: EnemyContext) -> tuple[tuple[Point, ...], str]:
    """Its waypoints, and the `route_mode` in which it walks them."""
    obj = ctx.tick.level.by_id.get(ctx.actor.object_id)
    return (obj.route, obj.props.route_mode) if obj and obj.props.type == "enemy" else ((), "")


def look_for_player(ctx: EnemyContext) -> None:
    enemy, senses, player = ctx.actor, ctx.definition.senses, ctx.tick.player
    enemy.sees_target = bool(
        senses
        and player.hp > 0
        and (distance := distance_to_player(ctx)) <= senses.sight
        and (player.x - enemy.x) * enemy.facing >= cos(senses.angle / 2) * distance
        and ctx.tick.space.clear_between(enemy.x, enemy.middle, player.x, player.middle)
    )
    if enemy.sees_target:
        enemy.seen_at = ctx.tick.world.clock
