"""Keeps a boss that flies at its height."""

from game.schema.declare import DT
from game.sim.context import BossContext
from game.sim.physics.mover import floor_under

RETURN_SPEED = 8.0  # Tiles a second, for a weightless boss that has no `flight`.


def gravity_of(ctx: BossContext) -> float:
    boss, flight = ctx.actor, ctx.definition.flight
    is_flying = flight and boss.hp > 0 and not (boss.stagger and flight.drops)
    return 0.0 if is_flying else ctx.definition.gravity


def keep_height(ctx: BossContext) -> None:
    """Outside its skills a weightless boss heads for its height, or for the one where an interrupted skill began."""
    boss, flight = ctx.actor, ctx.definition.flight
    boss.vy = 0.0
    goal = boss.return_y
    if flight:
        floor = floor_under(ctx.tick.space, boss.x, boss.middle, ctx.tick.level.height, boss.width)
        goal = boss.home_y if floor is None else floor + flight.height
    if goal is not None and not (boss.skill or boss.stagger or boss.dead):
        speed = flight.speed if flight else RETURN_SPEED
        boss.vy = max(-speed, min(speed, (goal - boss.y) / DT))
        if abs(boss.vy) < speed:
            boss.return_y = None
