"""The player's movement, in the order of a tick: jump, steer, apply gravity, move, and land or leave the ground."""

from typing import Literal

from game.schema.declare import DT, ticks
from game.sim import stats
from game.sim.combat import statuses
from game.sim.combat.patterns import RECOVERY
from game.sim.context import PlayerContext
from game.sim.events import Jumped, Landed, Refusal
from game.sim.intent import BUTTON_BITS, STICK_STEPS
from game.sim.physics.maths import move_toward
from game.sim.physics.mover import move
from game.sim.physics.shapes import SKIN
from game.sim.player import machine, safe_ground
from game.sim.state.base import NEVER
from game.sim.state.player import Player

# 1. A buffered press of jump.


def try_jump(ctx: PlayerContext) -> Refusal | None:
    """Drops through a platform, or jumps in the first way that is open, or says why none is."""
    player, tick, grip = ctx.actor, ctx.tick, ctx.actor.wall_grip
    jump, wall = ctx.content.movement.jump, ctx.content.movement.wall
    if refusal := machine.outranked(ctx, "air"):
        return refusal
    if statuses.has(player, ctx.content, "root"):
        return Refusal("rooted")
    if player.grounded and tick.aim < 0 and _stands_on_one_way(ctx):
        player.dropping = True
    elif player.state == "swim":
        if tick.space.water_at(player.x, player.y + player.height):
            return Refusal("not_grounded", subject="under water")
        _take_off(ctx, "water", jump.speed)
    elif player.grounded or player.now - player.left_ledge_at <= ticks(jump.coyote):
        _take_off(ctx, "ground", jump.speed)
    elif grip and (player.state == "wall_grab" or player.now - grip.let_go_at <= ticks(wall.grace)):
        if player.y > grip.height + SKIN:
            return Refusal("too_high")
        _wall_jump(ctx, grip.side)
        grip.let_go_at = NEVER
    elif tick.has_ability("double_jump") and not player.double_jumped:
        player.double_jumped = True
        _take_off(ctx, "double", jump.double_speed)
    else:
        return _midair_refusal(ctx)
    if player.state != "air" and not player.dropping:
        machine.enter(ctx, "air")
    return None


def _stands_on_one_way(ctx: PlayerContext) -> bool:
    left, feet, right, _ = ctx.actor.rect
    probe = left + SKIN, feet - SKIN, right - SKIN, feet
    return all(ground.material == "one_way" for ground in ctx.tick.space.colliders(*probe) if ground.touches(*probe))


def _wall_jump(ctx: PlayerContext, wall_side: int) -> None:
    player, wall = ctx.actor, ctx.content.movement.wall
    player.vx = -wall_side * (wall.toward_speed if ctx.tick.side == wall_side else wall.away_speed)
    player.wall_jumped_at = player.now
    if not is_facing_locked(player):
        player.facing = -wall_side
    stats.refill_air_charges(ctx.tick, "wall_jump")
    _take_off(ctx, "wall", wall.up_speed)


def _take_off(ctx: PlayerContext, kind: Literal["ground", "double", "wall", "water"], speed: float) -> None:
    launch(ctx.actor, speed, is_jump=True)
    ctx.play("jump_rise", again=True)
    ctx.tick.events.append(Jumped(ctx.actor.x, ctx.actor.y, kind))


def launch(player: Player, speed: float, is_jump: bool = False) -> None:
    """Throws the player upward, with no coyote time. Only a jump is cut short by letting go."""
    player.vy = speed
    player.jump_rising = is_jump
    player.jump_cut = False
    player.left_ledge_at = NEVER
    if speed > 0:
        player.grounded = False


def _midair_refusal(ctx: PlayerContext) -> Refusal:
    player = ctx.actor
    if player.left_ledge_at != NEVER:
        late = player.pressed_at.get("jump", player.now) - player.left_ledge_at
        return Refusal("coyote", "player.movement.jump.coyote", late, ticks(ctx.content.movement.jump.coyote))
    if ctx.tick.has_ability("double_jump"):
        return Refusal("no_charge", subject="double_jump")
    return Refusal("not_grounded", "player.movement.jump.buffer")


# 2. Horizontal speed and facing.


def steer(ctx: PlayerContext) -> None:
    player, side, run = ctx.actor, ctx.tick.side, ctx.content.movement.run
    if player.now - player.wall_jumped_at < ticks(ctx.content.movement.wall.steer_lock):
        return
    if side != player.heading or abs(ctx.tick.intent.x) < run.run_tilt * STICK_STEPS:
        player.heading = side
        player.heading_ticks = 0
        player.running = False
    elif side and player.grounded and not player.running:
        player.heading_ticks += 1
        player.running = player.heading_ticks >= ticks(run.run_after)
    if side and side != player.facing and not is_facing_locked(player):
        player.facing = side
    top_speed = run.run_speed if player.running else run.walk_speed
    goal = side * top_speed * (1.0 if player.grounded else run.air_control)
    if player.statuses:
        goal *= statuses.speed_factor(player, ctx.content)
    if player.vx == goal:
        player.vx = goal  # With the sign of its zero.
        return
    speeding_up = side and goal * player.vx >= 0 and abs(goal) >= abs(player.vx)
    time = ticks(run.accel_time if speeding_up else run.brake_time)
    change = max(top_speed if side else run.run_speed, abs(player.vx))
    player.vx = move_toward(player.vx, goal, change / time) if time else goal


def is_facing_locked(player: Player) -> bool:
    """A move keeps the player facing one way. A swing lets go on the tick after its hitbox has closed."""
    run = player.pattern_run
    return run is not None and not (run.source.melee and run.stage == RECOVERY and run.clock > 1)


# 3. Vertical speed.


def apply_gravity(ctx: PlayerContext) -> float:
    """Returns the mean of the speeds before and after. Moving at that makes the arc an exact parabola."""
    player, jump = ctx.actor, ctx.content.movement.jump
    held = ctx.tick.intent.held & BUTTON_BITS["jump"]
    multiplier = 1.0
    if player.vy <= 0:
        multiplier = jump.fall_multiplier
    elif player.jump_rising and not held:
        multiplier = jump.low_jump_multiplier
        if not player.jump_cut:
            player.vy *= jump.cut
            player.jump_cut = True
    if held and abs(player.vy) <= jump.apex_band:
        multiplier = jump.apex_gravity
    before = player.vy
    player.vy = max(before - jump.gravity * multiplier * ctx.tick.gravity * DT, -jump.max_fall)
    return (max(before, -jump.max_fall) + player.vy) / 2


# 4. The move, and what meeting or leaving the ground does.


def move_and_collide(ctx: PlayerContext, vy: float) -> None:
    """Moves at the player's horizontal speed and this vertical one."""
    player, tick, jump = ctx.actor, ctx.tick, ctx.content.movement.jump
    was_grounded = player.grounded
    fall_speed = -player.vy
    ground = move(player, tick.space, player.vx * DT, vy * DT, jump.ground_check, jump.corner_nudge, player.dropping)
    if ground:
        if not was_grounded:
            tick.events.append(Landed(player.x, player.y, fall_speed))
        player.jump_rising = player.double_jumped = False
        player.left_ledge_at = player.wall_jumped_at = NEVER
        player.wall_grip = None
        if player.charges_spent and player.state not in ("dash", "plunge"):
            stats.refill_air_charges(tick, "landing")
        if player.x != player.safe_x and not player.crushed:
            safe_ground.remember(tick, ground)
    elif was_grounded and vy <= 0 and not player.dropping:
        player.left_ledge_at = player.now  # Coyote time starts.
    player.dropping = False


def find_footing(ctx: PlayerContext) -> None:
    """After the player is put somewhere: moves them out of any wall, and onto the ground if that is underfoot."""
    move(ctx.actor, ctx.tick.space, 0.0, 0.0, ctx.content.movement.jump.ground_check)
