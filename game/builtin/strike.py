"""The melee effect."""

from typing import Literal

from game.api import Actor, Box, DamageSource, EffectContext, LastingEffect, Rect, about, place_box, table


@table
class Strike(LastingEffect):
    """A hitbox that goes with the attacker and hits each target once."""

    hits = True

    type: Literal["strike"]
    box: Box = about("The hitbox.")

    def update(self, ctx: EffectContext) -> None:
        if ctx.elapsed == 0:
            ctx.open_hitbox()

    def attached_rect(self, actor: Actor, source: DamageSource) -> Rect:
        return place_box(self.box, actor.x, actor.y, actor.facing, source.reach)
