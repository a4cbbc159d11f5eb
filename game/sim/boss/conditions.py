"""The built-in conditions, which the branches and aborts of a boss's sequence ask about."""

from game.sim.context import BossContext
from game.sim.definitions import BossCondition


def distance_to_player(ctx: BossContext) -> float:
    """A boss measures only across."""
    return abs(ctx.tick.player.x - ctx.actor.x)


class PlayerInRange(BossCondition):
    name = "player_in_range"

    def holds(self, ctx: BossContext, value: float) -> bool:
        return distance_to_player(ctx) <= value


class PlayerAbove(BossCondition):
    name = "player_above"

    def holds(self, ctx: BossContext, value: float) -> bool:
        return ctx.tick.player.y > ctx.actor.y + value


class HpBelow(BossCondition):
    name = "hp_below"

    def holds(self, ctx: BossContext, value: float) -> bool:
        return ctx.actor.hp < ctx.definition.hp * value


class LastSkillParried(BossCondition):
    name = "last_skill_parried"

    def holds(self, ctx: BossContext, value: float) -> bool:
        return bool((use := ctx.actor.latest_use) and use.parried)


class LastSkillHit(BossCondition):
    name = "last_skill_hit"

    def holds(self, ctx: BossContext, value: float) -> bool:
        return bool((use := ctx.actor.latest_use) and use.hit)
