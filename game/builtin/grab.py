"""The effects that move the target: a grab, and a pull or a push."""

from typing import Annotated, Literal

from game.api import (
    DT,
    Actor,
    Angle,
    Box,
    Component,
    CustomEvent,
    Distance,
    EffectContext,
    LastingEffect,
    Limits,
    Offset,
    Points,
    Rect,
    Seconds,
    Speed,
    Velocity,
    about,
    cos,
    hold_actor,
    length,
    place_box,
    push_actor,
    sin,
    table,
    throw_actor,
    ticks,
)


class Grip(Component, tag="GrabbedTarget"):
    """Whom an actor holds, or last held."""

    target: int = 0
    clock: int = 0
    presses: int = 0


class GrabEvent(CustomEvent, frozen=True, tag="grab"):
    kind: Literal["caught", "thrown", "escaped"]
    actor: int


@table
class Grab(LastingEffect):
    """A hitbox that catches a target whose poise it breaks. The pattern waits until it is thrown."""

    hits = True

    type: Literal["grab"]
    box: Box = about("The hitbox.")
    x: Offset = about("Where the target's feet are held, in front of the attacker's.", default=1.0)
    y: Offset = about("Where they are held, above the attacker's.", default=0.5)
    hold: Seconds = about("Time until the throw.")
    escape: Annotated[int, Limits(0, 100, usual=12)] = about("Presses that free the player; 0 is none.", default=0)
    throw_damage: Points = about("HP that the throw takes.", default=0)
    throw_speed: Speed = about("How fast the target is thrown.", default=12.0)
    throw_angle: Angle = about("Where to: 0 is forward, and 90 is up.", default=35.0)

    def update(self, ctx: EffectContext) -> None:
        if ctx.elapsed == 0:
            ctx.open_hitbox()

    def attached_shape(self, ctx: EffectContext) -> Rect:
        return place_box(self.box, ctx.actor.x, ctx.actor.y, ctx.actor.facing, ctx.source.reach)

    def on_hit(self, ctx: EffectContext, target: Actor, broke_poise: bool) -> None:
        if broke_poise and not ctx.is_paused and hold_actor(ctx.tick, target, target.x, target.y):
            grip = ctx.tick.component(Grip, ctx.actor)
            grip.target, grip.clock, grip.presses = target.id, 0, 0
            ctx.pause()
            ctx.end_stage()
            ctx.tick.emit(GrabEvent(target.x, target.middle, "caught", target.id))

    def update_paused(self, ctx: EffectContext) -> bool:
        actor, tick = ctx.actor, ctx.tick
        grip = tick.component(Grip, actor)
        target = tick.find_actor(grip.target)
        if target is None or not target.is_held:
            return False
        grip.clock += 1
        grip.presses += target is tick.player and tick.is_any_button_pressed
        if self.escape and grip.presses >= self.escape:
            tick.emit(GrabEvent(target.x, target.middle, "escaped", target.id))
            return False
        if grip.clock < ticks(self.hold):
            return hold_actor(tick, target, actor.x + self.x * actor.facing, actor.y + self.y)
        velocity = cos(self.throw_angle) * self.throw_speed * actor.facing, sin(self.throw_angle) * self.throw_speed
        tick.emit(GrabEvent(target.x, target.middle, "thrown", target.id))
        throw_actor(tick, target, velocity, self.throw_damage, ctx.source)
        return False


@table
class Force(LastingEffect):
    """A wind that pushes the attacker's opponents away, or pulls them in. They can still walk against it."""

    type: Literal["force"]
    speed: Velocity = about("How fast it pushes. A negative speed pulls.")
    radius: Distance = about("How far from the attacker's middle it reaches.")
    in_front: bool = about("Whether it spares those behind the attacker.", default=False)
    vertical: bool = about("Whether it also acts upward and downward.", default=False)

    def update(self, ctx: EffectContext) -> None:
        actor = ctx.actor
        for target in ctx.tick.opponents_of(actor):
            dx, dy = target.x - actor.x, target.middle - actor.middle
            if length(dx, dy) <= self.radius * ctx.source.reach and not (self.in_front and dx * actor.facing < 0):
                dy *= self.vertical
                if distance := length(dx, dy):
                    gap = max(0.0, distance - (actor.width + target.width) / 2)
                    share = max(self.speed * DT, -gap) / distance
                    push_actor(target, dx * share, dy * share)
