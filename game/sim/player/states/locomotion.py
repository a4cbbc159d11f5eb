"""The free states: standing, running, in the air, swimming and on a wall."""

from math import sqrt

from game.schema.declare import DT
from game.sim.combat.statuses import speed_factor
from game.sim.context import PlayerContext
from game.sim.definitions import PlayerState
from game.sim.intent import STICK_STEPS
from game.sim.physics.mover import wall_beside
from game.sim.physics.shapes import SKIN
from game.sim.player.machine import WALL_PROBE
from game.sim.player.movement import apply_gravity, is_facing_locked, move_and_collide, steer
from game.sim.state.base import NEVER
from game.sim.state.player import BODY_LAYER, WallGrip


class SteeredState(PlayerState):
    """Idle, run and air move alike, and differ only in their clips."""

    is_free = True

    def move(self, ctx: PlayerContext) -> None:
        steer(ctx)
        move_and_collide(ctx, apply_gravity(ctx))


class Idle(SteeredState):
    name = "idle"

    def animate(self, ctx: PlayerContext) -> None:
        track = ctx.actor.mixer.layers[BODY_LAYER].tracks[-1]
        if track.clip == "jump_fall":
            ctx.play("land")
        elif track.ended or track.clip not in ("land", "parry_success"):
            ctx.play("idle")


class Running(SteeredState):
    name = "run"

    def animate(self, ctx: PlayerContext) -> None:
        ctx.play("run")


class Airborne(SteeredState):
    name = "air"

    def animate(self, ctx: PlayerContext) -> None:
        ctx.play("jump_rise" if ctx.actor.vy > 0 else "jump_fall")


class Swim(PlayerState):
    name = "swim"
    is_free = True

    def enter(self, ctx: PlayerContext) -> None:
        player = ctx.actor
        player.double_jumped = player.jump_rising = False
        player.charges_spent = 0
        player.wall_grip = None
        ctx.play("swim")

    def move(self, ctx: PlayerContext) -> None:
        player, tick, swim = ctx.actor, ctx.tick, ctx.content.movement.swim
        x, y = tick.intent.x / STICK_STEPS, tick.intent.y / STICK_STEPS
        speed = swim.speed * speed_factor(player, ctx.content) / max(1.0, sqrt(x * x + y * y))
        player.vx, player.vy = x * speed, y * speed if y else swim.float_speed
        if player.vy > 0 and not tick.space.water_at(player.x, player.middle + player.vy * DT + 2 * SKIN):
            player.vy = 0.0
        if tick.side and not is_facing_locked(player):
            player.facing = tick.side
        move_and_collide(ctx, player.vy)
        player.left_ledge_at = NEVER


class WallGrab(PlayerState):
    """The player hangs at or under the height of the first grab, and slides above it, so one wall cannot be climbed."""

    name = "wall_grab"
    is_free = True

    def enter(self, ctx: PlayerContext) -> None:
        player = ctx.actor
        side = ctx.tick.side or player.facing
        if player.wall_grip is None or player.wall_grip.side != side:
            player.wall_grip = WallGrip(side, player.y)
        player.left_ledge_at = NEVER
        player.jump_rising = player.running = False
        player.heading_ticks = 0

    def move(self, ctx: PlayerContext) -> None:
        player, grip = ctx.actor, ctx.actor.wall_grip
        assert grip
        if not is_facing_locked(player):
            player.facing = grip.side
        wall = wall_beside(player, ctx.tick.space, grip.side, WALL_PROBE)
        slide = ctx.content.movement.wall.slide_speed
        player.vy = -slide if ctx.tick.aim < 0 else -min(slide, max(0.0, player.y - grip.height) / DT)
        player.vx = wall.dx / DT if wall else 0.0
        ctx.play("wall_slide" if player.vy else "wall_grab")
        move_and_collide(ctx, player.vy)

    def exit(self, ctx: PlayerContext) -> None:
        player = ctx.actor
        if player.wall_grip and player.wall_jumped_at != player.now:
            player.wall_grip.let_go_at = player.now
