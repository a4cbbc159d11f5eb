"""The effects that move the attacker."""

from typing import Literal

from game.schema.declare import DT, Distance, Offset, Velocity, about, table
from game.sim.definitions import Effect, EffectContext, LastingEffect
from game.sim.physics.mover import move


@table
class Charge(LastingEffect):
    """Carries the attacker in a straight line, free of gravity."""

    type: Literal["move"]
    speed: Velocity = about("Speed forward.", default=0.0)
    rise: Velocity = about("Speed upward.", default=0.0)
    until_wall: bool = about("Whether meeting a wall ends the active stage.", default=False)

    def update(self, ctx: EffectContext) -> None:
        actor = ctx.actor
        actor.vx, actor.vy = self.speed * actor.facing, self.rise
        ctx.run.sets_velocity = True
        if self.until_wall and ctx.elapsed and actor.blocked_side:
            ctx.run.cut_short = True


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
        actor.vx = max(-fastest, min(fastest, (ctx.run.aim_x - actor.x) / ((ctx.length - ctx.elapsed) * DT)))
        actor.vy = 4 * self.height / seconds * (1 - (2 * ctx.elapsed + 1) / ctx.length)
        ctx.run.sets_velocity = True


@table
class Blink(Effect):
    """Moves the attacker at once, as far as walls allow."""

    type: Literal["blink"]
    anchor: Literal["self", "target"] = about("What the distance is measured from.", default="self")
    distance: Offset = about("Forward of the anchor: past the target, if positive.")

    def update(self, ctx: EffectContext) -> None:
        actor = ctx.actor
        target = ctx.tick.target_of(actor) if self.anchor == "target" else None
        move(actor, ctx.tick.space, (target or actor).x + self.distance * actor.facing - actor.x, 0.0)
        if target:
            actor.face(target)
