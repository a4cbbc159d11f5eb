"""Projectiles: how shots are fired, fly, hit and are reflected."""

from typing import Literal

from game.api import (
    DT,
    SKIN,
    Angle,
    Count,
    Effect,
    EffectContext,
    Entity,
    Gravity,
    Offset,
    Rect,
    Seconds,
    ShotEnded,
    Size,
    Speed,
    TickContext,
    about,
    field,
    length,
    normalized,
    reflected,
    rotated,
    table,
    ticks,
)


class Shot(Entity, tag="Shot"):
    vx: float
    vy: float
    clock: int = 0
    spent: bool = False  # It hits nothing more, and is removed when it would next move.
    already_hit: list[int] = field(default_factory=list, name="struck")


@table
class Projectile(Effect):
    """Shots that fly until they meet a target or a wall."""

    hits = True
    stopped_by_walls = True
    entity_type = Shot

    type: Literal["projectile"]
    look: str = about("The sprite that shows it.", default="orb")
    x: Offset = about("Where it starts, in front of the feet.", default=0.0)
    y: Offset = about("Where it starts, above the feet.", default=0.0)
    size: Size = about("The side of its hitbox.")
    speed: Speed = about("Its speed at launch.")
    aimed: bool = about("Whether it flies at where the target is, and not straight ahead.", default=False)
    angle: Angle = about("Turns the launch upward.", default=0.0)
    count: Count = about("Shots in the fan.", default=1)
    spread: Angle = about("The angle between neighbours in the fan.", default=0.0)
    gravity: Gravity = about("Its pull downward.", default=0.0)
    lifetime: Seconds = about("How long it flies at most.")
    pierces: bool = about("Whether it flies on after a hit.", default=False)

    def update(self, ctx: EffectContext) -> None:
        actor, tick = ctx.actor, ctx.tick
        x, y = actor.x + self.x * actor.facing, actor.y + self.y
        shoulder = actor.x, max(actor.y + SKIN, min(actor.y + actor.height - SKIN, y))
        walled_off = not tick.space.clear_between(*shoulder, x, y)  # It would start in a wall, or behind one.
        ahead = float(actor.facing), 0.0
        if self.aimed and (target := tick.target_of(actor)) and (target.x, target.middle) != (x, y):
            ahead = normalized(target.x - x, target.middle - y)
        for index in range(self.count):
            angle = self.angle + self.spread * (index - (self.count - 1) / 2)
            dx, dy = rotated(*ahead, angle * actor.facing)
            ctx.spawn(x, y, vx=dx * self.speed, vy=dy * self.speed, spent=walled_off)

    def move_entity(self, entity: Shot, tick: TickContext) -> bool:
        shot = entity
        shot.vy -= self.gravity * DT
        x, y = shot.x + shot.vx * DT, shot.y + shot.vy * DT
        is_over = shot.spent or shot.clock >= ticks(self.lifetime * shot.source.reach)
        if is_over or tick.space.stops_flight(shot.x, shot.y, x, y):
            tick.emit(ShotEnded(shot.x, shot.y, shot.effect))
            return False
        shot.x, shot.y = x, y
        shot.clock += 1
        return True

    def entity_hitbox(self, entity: Shot) -> tuple[Rect, float] | None:
        if entity.spent:
            return None
        x, y = entity.x, entity.y
        half = self.size * entity.source.reach / 2
        return (x - half, y - half, x + half, y + half), x - entity.vx

    def on_entity_hit(self, entity: Shot, parried: bool, tick: TickContext) -> None:
        if parried and entity.source.reflectable:
            _reflect(entity, tick)
        else:
            entity.spent = parried or not self.pierces


def _reflect(shot: Shot, tick: TickContext) -> None:
    """Makes a shot the player's, and sends it at whoever fired it."""
    speed = length(shot.vx, shot.vy)
    shooter = tick.find_actor(shot.source.owner)
    dx, dy = normalized(shooter.x - shot.x, shooter.middle - shot.y) if shooter else normalized(-shot.vx, -shot.vy)
    shot.source = reflected(tick, shot.source)
    shot.vx, shot.vy = dx * speed, dy * speed
    shot.clock = 0
    shot.already_hit = []
