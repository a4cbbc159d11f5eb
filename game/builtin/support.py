"""The effects that help the attacker and hit nobody."""

from typing import Annotated, Literal

from game.api import Count, Effect, EffectContext, Offset, Ref, about, apply_status, table


@table
class Buff(Effect):
    """Gives the attacker a status."""

    type: Literal["buff"]
    status: Annotated[str, Ref("status")] = about("The status.")

    def update(self, ctx: EffectContext) -> None:
        apply_status(ctx.tick, ctx.actor, self.status, ctx.source)


@table
class Summon(Effect):
    """Calls an enemy."""

    for_foes_only = True
    can_follow_up = True

    type: Literal["summon"]
    enemy: Annotated[str, Ref("enemy")] = about("Its kind.")
    x: Offset = about("Where it appears, in front of the feet.", default=0.0)
    y: Offset = about("Where it appears, above the feet.", default=0.0)
    limit: Count = about("It does not come while this many summons live.")

    def update(self, ctx: EffectContext) -> None:
        actor, tick = ctx.actor, ctx.tick
        x, y = actor.x + self.x * actor.facing, actor.y + self.y
        if not tick.space.clear_between(actor.x, actor.middle, x, y + actor.height / 2):
            x = actor.x
        tick.summon(self.enemy, x, y, ctx.source, self.limit)
