"""The effects that move the attacker."""

from typing import Literal

from game.api import (
    DT,
    Distance,
    Effect,
    EffectContext,
    LastingEffect,
    Offset,
    Speed,
    Velocity,
    about,
    move_actor,
    move_toward,
    normalized,
    table,
)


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
    distance: Offset = about("Forward of the anchor: past the target, if positive.", default=0.0)
    height: Offset | None = about("Above the anchor's feet. The attacker keeps its own if left out.", default=None)
    follows_stick: bool = about("Whether the player goes `distance` in the direction of the stick.", default=False)

    def update(self, ctx: EffectContext) -> None:
        actor, tick = ctx.actor, ctx.tick
        target = tick.target_of(actor) if self.anchor == "target" else None
        anchor = target or actor
        x = anchor.x + self.distance * actor.facing
        y = actor.y if self.height is None else anchor.y + self.height
        if self.follows_stick and actor is tick.player and any(tick.stick):
            across, up = normalized(*tick.stick)
            x, y = anchor.x + across * self.distance, anchor.y + up * self.distance
        if y > actor.y:  # Up first and down last, so that it clears what lies between.
            move_actor(tick, actor, 0.0, y - actor.y)
        move_actor(tick, actor, x - actor.x, min(0.0, y - actor.y))
        if self.height is not None or self.follows_stick:
            actor.vy = 0.0
        if target:
            actor.face(target)


@table
class Steer(LastingEffect):
    """Carries the attacker free of gravity: where the stick points, or for a foe toward the player."""

    type: Literal["steer"]
    speed: Speed = about("Speed across.")
    climb: Speed = about("Speed up and down.", default=0.0)
    rise: Velocity = about("Added to its speed upward. A little under 0 makes a glide.", default=0.0)

    def update(self, ctx: EffectContext) -> None:
        actor, player = ctx.actor, ctx.tick.player
        vx, vy = ctx.tick.stick[0] * self.speed, ctx.tick.stick[1] * self.climb
        if actor is not player:
            vx = move_toward(0.0, (player.x - actor.x) / DT, self.speed)
            vy = move_toward(0.0, (player.middle - actor.middle) / DT, self.climb)
        if vx:
            actor.facing = 1 if vx > 0 else -1
        ctx.set_velocity(vx, vy + self.rise)
