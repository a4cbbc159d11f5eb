"""Projectiles: how shots are fired, fly, hit and are reflected."""

from typing import Annotated, Literal

from game.api import (
    DT,
    SKIN,
    Angle,
    Count,
    Effect,
    EffectContext,
    Entity,
    Gravity,
    Limits,
    Offset,
    Rect,
    Seconds,
    ShotEnded,
    Size,
    Speed,
    TickContext,
    about,
    cast_ray,
    field,
    length,
    normalized,
    reflected,
    rotated,
    start_follow_up,
    table,
    ticks,
    turned_toward,
)

MAX_SPEED = 60.0  # Tiles a second.
RETURN_TURN_RATE = 720.0  # Degrees a second.


class Shot(Entity, tag="Shot"):
    vx: float
    vy: float
    clock: int = 0
    spent: bool = False  # It hits nothing more, and is removed when it would next move.
    already_hit: list[int] = field(default_factory=list, name="struck")
    bounces: int = 0  # How many it has made.
    may_burst: bool = True  # A shot that was parried, or that started in a wall, may not.


@table
class Projectile(Effect):
    """Shots that fly until they meet a target or a wall."""

    hits = True
    stopped_by_walls = True
    entity_type = Shot
    can_follow_up = True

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
    volleys: Annotated[int, Limits(1, 1000, usual=40)] = about("How many times the fan is fired.", default=1)
    interval: Annotated[float, Limits(0, 60, "s", usual=1)] = about("Time between volleys.", default=0.1)
    spin: Angle = about("Turns each volley upward from the last.", default=0.0)
    gravity: Gravity = about("Its pull downward.", default=0.0)
    acceleration: Annotated[float, Limits(-200, 200, "tiles/s²", usual=40)] = about(
        "Its gain of speed along its path. A loss stops at a crawl.", default=0.0
    )
    homing: Annotated[float, Limits(0, 3600, "°/s", usual=360)] = about("How fast it turns to its target.", default=0.0)
    bounces: Annotated[int, Limits(0, 100, usual=6)] = about("How many walls it rebounds from.", default=0)
    returns_after: Seconds = about("It then flies back, and can hit again. 0 is never.", default=0.0)
    lifetime: Seconds = about("How long it flies at most.")
    pierces: bool = about("Whether it flies on after a hit.", default=False)
    burst: str | None = about("The id of an effect of this pattern that starts where a shot ends.", default=None)

    def follow_ups(self) -> tuple[str, ...]:
        return (self.burst,) if self.burst else ()

    def span(self, active: int) -> tuple[int, int]:
        start = ticks(self.at)
        return start, min(ticks((self.volleys - 1) * self.interval) + 1, active - start)

    def update(self, ctx: EffectContext) -> None:
        due = [volley for volley in range(self.volleys) if ticks(volley * self.interval) == ctx.elapsed]
        if due and ctx.elapsed:
            ctx.announce()
        for volley in due:
            self._fire(ctx, self.angle + self.spin * volley)

    def _fire(self, ctx: EffectContext, middle_angle: float) -> None:
        actor, tick = ctx.actor, ctx.tick
        x, y = actor.x + self.x * actor.facing, actor.y + self.y
        shoulder = actor.x, max(actor.y + SKIN, min(actor.y + actor.height - SKIN, y))
        walled_off = not tick.space.clear_between(*shoulder, x, y)  # It would start in a wall, or behind one.
        ahead = float(actor.facing), 0.0
        if self.aimed and (target := tick.target_of(actor)) and (target.x, target.middle) != (x, y):
            ahead = normalized(target.x - x, target.middle - y)
        for index in range(self.count):
            angle = middle_angle + self.spread * (index - (self.count - 1) / 2)
            dx, dy = rotated(*ahead, angle * actor.facing)
            ctx.spawn(x, y, vx=dx * self.speed, vy=dy * self.speed, spent=walled_off, may_burst=not walled_off)

    def move_entity(self, entity: Shot, tick: TickContext) -> bool:
        shot = entity
        if self.gravity:
            shot.vy -= self.gravity * tick.gravity * DT
        if self.homing or self.acceleration or self.returns_after:
            self._steer(shot, tick)
        x, y = shot.x + shot.vx * DT, shot.y + shot.vy * DT
        is_over = shot.spent or shot.clock >= ticks(self.lifetime * shot.source.reach)
        if not is_over and tick.space.stops_flight(shot.x, shot.y, x, y):
            is_over = shot.bounces >= self.bounces or not _rebound(shot, x, y, tick)
            x, y = shot.x, shot.y
        if is_over:
            tick.emit(ShotEnded(shot.x, shot.y, shot.effect))
            if self.burst and shot.may_burst:
                start_follow_up(tick, shot, self.burst, 1 if shot.vx >= 0 else -1)
            return False
        shot.x, shot.y = x, y
        shot.clock += 1
        return True

    def _steer(self, shot: Shot, tick: TickContext) -> None:
        if self.acceleration and (speed := length(shot.vx, shot.vy)):
            scale = max(SKIN, min(MAX_SPEED, speed + self.acceleration * DT)) / speed
            shot.vx, shot.vy = shot.vx * scale, shot.vy * scale
        if self.returns_after and shot.clock >= ticks(self.returns_after):
            self._return(shot, tick)
        elif self.homing and (target := tick.target_near(shot.source.owner, shot.x, shot.y)):
            dx, dy = target.x - shot.x, target.middle - shot.y
            shot.vx, shot.vy = turned_toward(shot.vx, shot.vy, dx, dy, self.homing * DT)

    def _return(self, shot: Shot, tick: TickContext) -> None:
        """Turns the shot round, and steers it at its owner, who catches it."""
        if shot.clock == ticks(self.returns_after):
            shot.vx, shot.vy = -shot.vx, -shot.vy
            shot.already_hit = []
        if owner := tick.find_actor(shot.source.owner):
            dx, dy = owner.x - shot.x, owner.middle - shot.y
            shot.vx, shot.vy = turned_toward(shot.vx, shot.vy, dx, dy, RETURN_TURN_RATE * DT)
            if length(dx, dy) <= owner.width / 2 + length(shot.vx, shot.vy) * DT:
                shot.spent, shot.may_burst = True, False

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
            entity.may_burst = not parried


def _rebound(shot: Shot, x: float, y: float, tick: TickContext) -> bool:
    """Mirrors a shot's velocity in the wall on its way to a point. Returns False if a moving wall has caught it."""
    wall = cast_ray(tick, (shot.x, shot.y), (x, y))
    if wall is None or wall.normal == (0, 0):
        return False
    across, up = wall.normal
    into_wall = shot.vx * across + shot.vy * up
    shot.vx, shot.vy = shot.vx - 2 * into_wall * across, shot.vy - 2 * into_wall * up
    shot.bounces += 1
    return True


def _reflect(shot: Shot, tick: TickContext) -> None:
    """Makes a shot the player's, and sends it at whoever fired it."""
    speed = length(shot.vx, shot.vy)
    shooter = tick.find_actor(shot.source.owner)
    dx, dy = normalized(shooter.x - shot.x, shooter.middle - shot.y) if shooter else normalized(-shot.vx, -shot.vy)
    shot.source = reflected(tick, shot.source)
    shot.vx, shot.vy = dx * speed, dy * speed
    shot.clock = 0
    shot.already_hit = []
