"""The effects that move the attacker."""

from typing import Literal

from game.api import DT, Distance, Effect, EffectContext, LastingEffect, Offset, Velocity, about, move_actor, table


@table
class Charge(LastingEffect):
    """Carries the attacker in a straight line, free of gravity."""

    type: Literal["move"]
    speed: Velocity = about("Speed forward.", default=0.0)
    rise: Velocity = about("Speed upward.", default=0.0)
    until_wall: bool = about("Whether meeting a wall ends the active stage.", default=False)

    def update(self, ctx: EffectContext) -> None:
        actor = ctx.actor
        ctx.set_velocity(self.speed * actor.facing, self.rise)
        if self.until_wall and ctx.elapsed and actor.blocked_side:
            ctx.end_stage()


@table
class Leap(LastingEffect):
    """An arc to where the target stood when the wind-up began."""

    type: Literal["leap"]
    height: Distance = about("The top of the arc.")
    reach: Distance = about("The furthest that it goes.")

    def update(self, ctx: EffectContext) -> None:
        actor = ctx.actor
        seconds = ctx.length * DT
        fastest = self.reach / seconds
        vx = max(-fastest, min(fastest, (ctx.aim_x - actor.x) / ((ctx.length - ctx.elapsed) * DT)))
        ctx.set_velocity(vx, 4 * self.height / seconds * (1 - (2 * ctx.elapsed + 1) / ctx.length))


@table
class Blink(Effect):
    """Moves the attacker at once, as far as walls allow."""

    type: Literal["blink"]
    anchor: Literal["self", "target"] = about("What the distance is measured from.", default="self")
    distance: Offset = about("Forward of the anchor: past the target, if positive.")

    def update(self, ctx: EffectContext) -> None:
        actor = ctx.actor
        target = ctx.tick.target_of(actor) if self.anchor == "target" else None
        move_actor(ctx.tick, actor, (target or actor).x + self.distance * actor.facing - actor.x, 0.0)
        if target:
            actor.face(target)
