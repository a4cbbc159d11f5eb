"""Steering, gravity and the move itself, which the states put together."""

from game.schema.declare import DT, ticks
from game.sim.combat.statuses import pace
from game.sim.events import Landed
from game.sim.intent import STICK_STEPS
from game.sim.physics.angles import toward
from game.sim.physics.mover import move
from game.sim.physics.shapes import SKIN, Piece
from game.sim.player.frame import Frame
from game.sim.player.records import Player
from game.sim.player.stats import refill_charges
from game.sim.records import NEVER


def steer(f: Frame) -> None:
    """Horizontal speed and facing from the stick."""
    me, run, side = f.me, f.movement.run, f.side
    if f.within(me.wall_jumped_at, f.movement.wall.steer_lock):
        return
    if side != me.heading or abs(f.intent.x) < run.run_tilt * STICK_STEPS:
        me.heading, me.heading_ticks, me.running = side, 0, False
    elif side and me.grounded and not me.running:
        me.heading_ticks += 1
        me.running = me.heading_ticks >= ticks(run.run_after)
    turn(f)
    full = run.run_speed if me.running else run.walk_speed
    goal = side * full * (1.0 if me.grounded else run.air_control) * pace(me, f.content)
    time = ticks(run.accel_time if side and goal * me.vx >= 0 and abs(goal) >= abs(me.vx) else run.brake_time)
    me.vx = toward(me.vx, goal, max(full if side else run.run_speed, abs(me.vx)) / time) if time else goal


def turn(f: Frame) -> None:
    if f.side and not facing_locked(f.me):
        f.me.facing = f.side


def facing_locked(me: Player) -> bool:
    return bool(me.performance or (me.swing and me.swing.hitbox != "closed"))


def fall(f: Frame) -> None:
    """Applies gravity and moves. The step uses the mean of its two speeds, which makes the arc an exact parabola."""
    me, jump, held = f.me, f.movement.jump, f.holds("jump")
    if me.vy <= 0:
        multiplier = jump.fall_multiplier
    else:
        multiplier = jump.low_jump_multiplier if me.jump_rising and not held else 1.0
        if me.jump_rising and not held and not me.jump_cut:
            me.vy, me.jump_cut = me.vy * jump.cut, True
    if held and abs(me.vy) <= jump.apex_band:
        multiplier = jump.apex_gravity
    before = me.vy
    me.vy = max(before - jump.gravity * multiplier * DT, -jump.max_fall)
    go(f, (max(before, -jump.max_fall) + me.vy) / 2)


def go(f: Frame, rise: float) -> None:
    """Moves at the horizontal speed and this vertical one, and notes leaving and meeting the ground."""
    me, jump = f.me, f.movement.jump
    was_grounded, speed = me.grounded, -me.vy
    ground = move(me, f.scene.space, me.vx * DT, rise * DT, jump.ground_check, jump.corner_nudge, me.dropping)
    if ground:
        if not was_grounded:
            f.scene.events.append(Landed(me.x, me.y, speed))
        me.jump_rising = me.double_jumped = False
        me.grip, me.left_ledge_at, me.wall_jumped_at = None, NEVER, NEVER
        if me.charges_spent and me.state not in ("dash", "plunge"):
            refill_charges(f, "landing")
        _remember_safety(f, ground)
    elif was_grounded and rise <= 0 and not me.dropping:
        me.left_ledge_at = me.now
    me.dropping = False


def _remember_safety(f: Frame, ground: Piece) -> None:
    """Safe ground is fixed, is under the whole body and has no water or hazard within a body's width."""
    me, width = f.me, f.me.width
    if me.x == me.safe_x or ground.thing or not ground.left + width / 2 <= me.x <= ground.right - width / 2:
        return
    if not f.scene.space.zones(me.x - 1.5 * width, me.y - width, me.x + 1.5 * width, me.y + me.height):
        me.safe_x, me.safe_y = me.x, me.y


def launch(me: Player, speed: float, jump: bool = False) -> None:
    """Leaves the ground upward. It gives no coyote time, and only a jump can be cut short."""
    me.vy, me.jump_rising, me.jump_cut, me.left_ledge_at = speed, jump, False, NEVER
    if speed > 0:
        me.grounded = False


def water_at(f: Frame, height: float) -> bool:
    """Whether the body is in water at this height."""
    x = f.me.x
    zones = f.scene.space.zones(x - SKIN, height - SKIN, x + SKIN, height + SKIN)
    return bool(zones) and any(zone.material == "water" for zone in zones)
