"""The effects whose hitboxes go with the attacker: strikes and beams."""

from typing import Literal

from game.api import (
    Angle,
    Box,
    Distance,
    EffectContext,
    LastingEffect,
    Offset,
    Rect,
    Seconds,
    Size,
    TurnedBox,
    about,
    cast_ray,
    cos,
    normalized,
    place_box,
    rotated,
    sin,
    table,
    ticks,
)


@table
class TurningEffect(LastingEffect):
    hits = True

    angle: Angle = about("Turns it upward.", default=0.0)
    sweep: Angle = about("How much further it has turned by its end.", default=0.0)
    repeat: Seconds = about("Time between hits on one target; 0 hits once.", default=0.0)

    def update(self, ctx: EffectContext) -> None:
        if ctx.elapsed == 0 or (self.repeat and ctx.elapsed % max(1, ticks(self.repeat)) == 0):
            ctx.open_hitbox()

    def turn(self, ctx: EffectContext) -> float:
        """Degrees upward, on this tick."""
        return self.angle + self.sweep * ctx.elapsed / max(1, ctx.length - 1)


@table
class Strike(TurningEffect):
    """A hitbox that goes with the attacker."""

    type: Literal["strike"]
    box: Box = about("The hitbox, before it is turned.")
    pivot: Offset | None = about("It turns round a point this far above the feet; else its middle.", default=None)
    flipped: bool = about("Whether its brush stroke is drawn rising.", default=False)

    def attached_shape(self, ctx: EffectContext) -> Rect | TurnedBox:
        actor, box, reach = ctx.actor, self.box, ctx.source.reach
        if not (self.angle or self.sweep):
            return place_box(box, actor.x, actor.y, actor.facing, reach)
        turn = self.turn(ctx)
        x, y = box.x * reach, box.y
        if self.pivot is not None:
            x, above_pivot = rotated(x, y - self.pivot, turn)
            y = self.pivot + above_pivot
        size = box.width * reach, box.height * reach
        return TurnedBox(actor.x + x * actor.facing, actor.y + y, *size, cos(turn) * actor.facing, sin(turn))


@table
class Beam(TurningEffect):
    """A straight hitbox from the attacker to the first wall."""

    type: Literal["beam"]
    x: Offset = about("Where it starts, in front of the feet.", default=0.0)
    y: Offset = about("Where it starts, above the feet.", default=0.0)
    length: Distance = about("How far it reaches if no wall stops it.")
    width: Size = about("Its thickness.")
    aimed: bool = about("Whether it points at where the target was when the wind-up began.", default=False)

    def attached_shape(self, ctx: EffectContext) -> TurnedBox | None:
        actor, space = ctx.actor, ctx.tick.space
        x, y = actor.x + self.x * actor.facing, actor.y + self.y
        if not space.clear_between(actor.x, actor.middle, x, y):
            return None
        ahead = float(actor.facing), 0.0
        if self.aimed and ctx.aim_x != actor.x:
            ahead = normalized(ctx.aim_x - x, ctx.aim_y - y)
        dx, dy = rotated(*ahead, self.turn(ctx) * actor.facing)
        length = self.length * ctx.source.reach
        if wall := cast_ray(ctx.tick, (x, y), (x + dx * length, y + dy * length)):
            length *= wall.share
        return TurnedBox(x + dx * length / 2, y + dy * length / 2, length, self.width * ctx.source.reach, dx, dy)
