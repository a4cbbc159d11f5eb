"""The free states: standing, running, in the air, swimming and on a wall."""

from math import sqrt

from game.schema.declare import DT
from game.schema.player import StateName
from game.sim.combat.statuses import pace
from game.sim.intent import STICK_STEPS
from game.sim.physics.mover import wall_beside
from game.sim.physics.shapes import SKIN
from game.sim.player.frame import BODY, Frame
from game.sim.player.movement import facing_locked, fall, go, steer, turn, water_at
from game.sim.player.records import Grip
from game.sim.player.states.base import State
from game.sim.records import NEVER

WALL_PROBE = 16 * SKIN


def called_for(f: Frame) -> StateName:
    """The free state that the contacts and the stick call for."""
    me = f.me
    if not (me.jump_rising and me.vy > 0) and water_at(f, me.middle) and f.can("swim"):
        return "swim"
    if me.grounded:
        return "run" if f.side else "idle"
    side = f.side or (me.grip.side if me.grip and me.state == "wall_grab" else 0)
    locked = f.within(me.wall_jumped_at, f.movement.wall.steer_lock)
    if side and me.vy <= 0 and not locked and f.can("wall_grab") and wall_beside(me, f.scene.space, side, WALL_PROBE):
        return "wall_grab"
    return "air"


class Walking(State):
    """Idle, run and air, which differ only in what they show."""

    is_free = True

    def move(self, f: Frame) -> None:
        steer(f)
        fall(f)


def show_gait(f: Frame) -> None:
    me = f.me
    if me.state == "air":
        f.play("jump_rise" if me.vy > 0 else "jump_fall")
    elif me.state == "run":
        f.play("run")
    elif me.state == "idle":
        track = me.mixer.layers[BODY].tracks[-1]
        if track.clip == "jump_fall":
            f.play("land")
        elif track.ended or track.clip not in ("land", "parry_success"):
            f.play("idle")


class Swim(State):
    is_free = True

    def enter(self, f: Frame) -> None:
        f.me.double_jumped, f.me.jump_rising, f.me.charges_spent, f.me.grip = False, False, 0, None
        f.play("swim")

    def move(self, f: Frame) -> None:
        me, swim = f.me, f.movement.swim
        x, y = f.intent.x / STICK_STEPS, f.intent.y / STICK_STEPS
        speed = swim.speed * pace(me, f.content) / max(1.0, sqrt(x * x + y * y))
        me.vx, me.vy = x * speed, y * speed if y else swim.float_speed
        if me.vy > 0 and not water_at(f, me.middle + me.vy * DT + 2 * SKIN):
            me.vy = 0.0
        turn(f)
        go(f, me.vy)
        me.left_ledge_at = NEVER


class WallGrab(State):
    """It hangs at or under the height of its first grab, and slides above it, so that one wall cannot be climbed."""

    is_free = True

    def enter(self, f: Frame) -> None:
        me = f.me
        side = f.side or me.facing
        if me.grip is None or me.grip.side != side:
            me.grip = Grip(side, me.y)
        me.left_ledge_at, me.jump_rising, me.running, me.heading_ticks = NEVER, False, False, 0

    def move(self, f: Frame) -> None:
        me, grip = f.me, f.me.grip
        assert grip
        if not facing_locked(me):
            me.facing = grip.side
        wall = wall_beside(me, f.scene.space, grip.side, WALL_PROBE)
        slide = f.movement.wall.slide_speed
        me.vy = -slide if f.aim < 0 else -min(slide, max(0.0, me.y - grip.height) / DT)
        me.vx = wall.dx / DT if wall else 0.0
        f.play("wall_slide" if me.vy else "wall_grab")
        go(f, me.vy)

    def exit(self, f: Frame) -> None:
        if f.me.grip and f.me.wall_jumped_at != f.me.now:
            f.me.grip.let_go_at = f.me.now
