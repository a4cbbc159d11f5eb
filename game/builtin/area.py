"""Area attacks: zones that show a warning, and then hurt for a while."""

from typing import Literal

from game.api import (
    Box,
    Count,
    Effect,
    EffectContext,
    Entity,
    Offset,
    Rect,
    Seconds,
    TickContext,
    about,
    field,
    floor_under,
    place_box,
    table,
    ticks,
)


class Zone(Entity, tag="Zone"):
    facing: int
    copy: int  # Its place in the row, from 0.
    clock: int = 0
    already_hit: list[int] = field(default_factory=list, name="struck")


@table
class Area(Effect):
    """A hitbox that is left in the world, after a warning."""

    hits = True
    entity_type = Zone
    can_follow_up = True

    type: Literal["area"]
    look: str = about("The sprite that shows it.", default="burst")
    box: Box = about("Its place, from the anchor.")
    anchor: Literal["self", "target"] = about("The attacker's feet, or the ground under the target.", default="self")
    warning: Seconds = about("How long it shows before it hurts.", default=0.0)
    lifetime: Seconds = about("How long it hurts.")
    repeat: Seconds = about("Time between hits on one target; 0 hits once.", default=0.0)
    count: Count = about("Copies in a row.", default=1)
    spacing: Offset = about("Distance from each copy to the next, forward.", default=0.0)
    ripple: Seconds = about("Extra warning for each further copy.", default=0.0)

    def update(self, ctx: EffectContext) -> None:
        actor, tick = ctx.actor, ctx.tick
        x, y = actor.x, actor.y
        if self.anchor == "target" and (target := tick.target_of(actor)):
            floor = floor_under(tick, target.x, target.y, target.width)
            x, y = target.x, target.y if floor is None else floor
        for copy in range(self.count):
            ctx.spawn(x + self.spacing * copy * actor.facing, y, facing=actor.facing, copy=copy)

    def warning_ticks(self, zone: Zone) -> int:
        """How long a zone only shows."""
        return ticks(self.warning + self.ripple * zone.copy)

    def rect_of(self, zone: Zone) -> Rect:
        return place_box(self.box, zone.x, zone.y, zone.facing, zone.source.reach)

    def move_entity(self, entity: Zone, tick: TickContext) -> bool:
        live_ticks = entity.clock - self.warning_ticks(entity)
        if live_ticks >= max(1, ticks(self.lifetime)):
            return False
        if self.repeat and live_ticks % max(1, ticks(self.repeat)) == 0:
            entity.already_hit = []
        entity.clock += 1
        return True

    def entity_hitbox(self, entity: Zone) -> tuple[Rect, float] | None:
        return (self.rect_of(entity), entity.x) if entity.clock > self.warning_ticks(entity) else None
