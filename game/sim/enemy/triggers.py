"""The built-in triggers, which the rows of an enemy's machine ask about."""

from game.schema.declare import ticks
from game.sim.context import EnemyContext
from game.sim.definitions import EnemyTrigger
from game.sim.enemy.senses import distance_to_player, patrol_route


class NoHealth(EnemyTrigger):
    name = "no_health"

    def holds(self, ctx: EnemyContext) -> bool:
        return ctx.actor.hp <= 0


class SawTarget(EnemyTrigger):
    name = "saw_target"
    needs_senses = True

    def holds(self, ctx: EnemyContext) -> bool:
        return ctx.actor.sees_target


class ReachTarget(EnemyTrigger):
    name = "reach_target"
    needs_senses = True

    def holds(self, ctx: EnemyContext) -> bool:
        senses = ctx.definition.senses
        return bool(senses and distance_to_player(ctx) <= senses.attack_range)


class WithoutAttackRange(EnemyTrigger):
    name = "without_attack_range"

    def holds(self, ctx: EnemyContext) -> bool:
        senses = ctx.definition.senses
        if ctx.actor.pattern_run:
            return False
        return senses is None or distance_to_player(ctx) > senses.attack_range + senses.margin


class LoseTarget(EnemyTrigger):
    name = "lose_target"

    def holds(self, ctx: EnemyContext) -> bool:
        enemy, senses = ctx.actor, ctx.definition.senses
        return not enemy.sees_target and ctx.tick.world.clock - enemy.seen_at >= (ticks(senses.memory) if senses else 0)


class KilledTarget(EnemyTrigger):
    name = "killed_target"

    def holds(self, ctx: EnemyContext) -> bool:
        return ctx.tick.player.hp <= 0


class CompletePatrol(EnemyTrigger):
    name = "complete_patrol"

    def holds(self, ctx: EnemyContext) -> bool:
        waypoints, mode = patrol_route(ctx)
        return bool(waypoints) and mode == "once" and ctx.actor.waypoint >= len(waypoints)
