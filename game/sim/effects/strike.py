"""The melee effect."""

from typing import Literal

from game.schema.declare import Box, about, table
from game.sim.definitions import EffectContext, LastingEffect
from game.sim.physics.shapes import Rect, place_box
from game.sim.state.actor import Actor
from game.sim.state.attacks import AttachedHitbox, PatternRun


@table
class Strike(LastingEffect):
    """A hitbox that goes with the attacker and hits each target once."""

    hits = True

    type: Literal["strike"]
    box: Box = about("The hitbox.")

    def update(self, ctx: EffectContext) -> None:
        if ctx.elapsed == 0:
            ctx.run.hitboxes.append(AttachedHitbox(ctx.tick.new_id(), ctx.key))

    def attached_rect(self, actor: Actor, run: PatternRun) -> Rect:
        return place_box(self.box, actor.x, actor.y, actor.facing, run.source.reach)
