"""The built-in conditions, which the rows of an enemy's machine and the nodes of a boss's sequence ask."""

from game.api import BossContext, Condition, EnemyContext, length, ticks


class EnemyCondition(Condition):
    for_bosses = False


class BossCondition(Condition):
    for_enemies = False


def _distance_to_player(ctx: EnemyContext) -> float:
    enemy, player = ctx.actor, ctx.tick.player
    return length(player.x - enemy.x, player.middle - enemy.middle)


class NoHealth(EnemyCondition):
    name = "no_health"

    def holds(self, ctx: EnemyContext) -> bool:
        return ctx.actor.hp <= 0


class SawTarget(EnemyCondition):
    name = "saw_target"
    needs_senses = True

    def holds(self, ctx: EnemyContext) -> bool:
        return ctx.actor.sees_target


class ReachTarget(EnemyCondition):
    name = "reach_target"
    needs_senses = True

    def holds(self, ctx: EnemyContext) -> bool:
        senses = ctx.definition.senses
        return bool(senses and _distance_to_player(ctx) <= senses.attack_range)


class WithoutAttackRange(EnemyCondition):
    name = "without_attack_range"

    def holds(self, ctx: EnemyContext) -> bool:
        senses = ctx.definition.senses
        if ctx.actor.is_attacking:
            return False
        return senses is None or _distance_to_player(ctx) > senses.attack_range + senses.margin


class LoseTarget(EnemyCondition):
    name = "lose_target"

    def holds(self, ctx: EnemyContext) -> bool:
        enemy, senses = ctx.actor, ctx.definition.senses
        return not enemy.sees_target and ctx.tick.clock - enemy.seen_at >= (ticks(senses.memory) if senses else 0)


class KilledTarget(EnemyCondition):
    name = "killed_target"

    def holds(self, ctx: EnemyContext) -> bool:
        return ctx.tick.player.hp <= 0


class CompletePatrol(EnemyCondition):
    name = "complete_patrol"

    def holds(self, ctx: EnemyContext) -> bool:
        spawn = ctx.tick.level.by_id.get(ctx.actor.object_id)
        if spawn is None or spawn.props.type != "enemy" or spawn.props.route_mode != "once":
            return False
        return 0 < len(spawn.route) <= ctx.actor.waypoint


class PlayerInRange(BossCondition):
    """A boss measures only across."""

    name = "player_in_range"

    def holds(self, ctx: BossContext) -> bool:
        return abs(ctx.tick.player.x - ctx.actor.x) <= self.value


class PlayerAbove(BossCondition):
    name = "player_above"

    def holds(self, ctx: BossContext) -> bool:
        return ctx.tick.player.y > ctx.actor.y + self.value


class HpBelow(BossCondition):
    name = "hp_below"

    def holds(self, ctx: BossContext) -> bool:
        return ctx.actor.hp < ctx.definition.hp * self.value


class LastSkillParried(BossCondition):
    name = "last_skill_parried"

    def holds(self, ctx: BossContext) -> bool:
        return bool((use := ctx.actor.latest_use) and use.parried)


class LastSkillHit(BossCondition):
    name = "last_skill_hit"

    def holds(self, ctx: BossContext) -> bool:
        return bool((use := ctx.actor.latest_use) and use.hit)
