"""What a press of jump does: a drop, or a jump from the ground, a wall, water or the air."""

from typing import Literal

from game.schema.declare import ticks
from game.sim.combat.statuses import has
from game.sim.events import Jumped, Refusal
from game.sim.physics.shapes import SKIN
from game.sim.player.frame import Frame
from game.sim.player.movement import facing_locked, launch, water_at
from game.sim.player.stats import refill_charges
from game.sim.records import NEVER


def jump(f: Frame) -> Refusal | None:
    """Jumps in the first way that is open, or says why none is."""
    me, tuning, grip = f.me, f.movement.jump, f.me.grip
    if has(me, f.content, "root"):
        return Refusal("rooted")
    if me.grounded and f.aim < 0 and _on_one_way(f):
        me.dropping = True
    elif me.state == "swim":
        if water_at(f, me.y + me.height):
            return Refusal("not_grounded", subject="under water")
        _take_off(f, "water", tuning.speed)
    elif me.grounded or me.now - me.left_ledge_at <= ticks(tuning.coyote):
        _take_off(f, "ground", tuning.speed)
    elif grip and (me.state == "wall_grab" or me.now - grip.let_go_at <= ticks(f.movement.wall.grace)):
        if me.y > grip.height + SKIN:
            return Refusal("too_high")
        _from_wall(f, grip.side)
        grip.let_go_at = NEVER
    elif f.can("double_jump") and not me.double_jumped:
        me.double_jumped = True
        _take_off(f, "double", tuning.double_speed)
    else:
        return _why_not(f)
    return None


def _take_off(f: Frame, kind: Literal["ground", "double", "wall", "water"], speed: float) -> None:
    launch(f.me, speed, jump=True)
    f.play("jump_rise", again=True)
    f.scene.events.append(Jumped(f.me.x, f.me.y, kind))


def _from_wall(f: Frame, side: int) -> None:
    me, wall = f.me, f.movement.wall
    me.vx = -side * (wall.toward_speed if f.side == side else wall.away_speed)
    me.wall_jumped_at = me.now
    if not facing_locked(me):
        me.facing = -side
    refill_charges(f, "wall_jump")
    _take_off(f, "wall", wall.up_speed)


def _on_one_way(f: Frame) -> bool:
    left, feet, right, _ = f.me.rect
    probe = left + SKIN, feet - SKIN, right - SKIN, feet
    return all(piece.material == "one_way" for piece in f.scene.space.blocks(*probe) if piece.touches(*probe))


def _why_not(f: Frame) -> Refusal:
    me = f.me
    if me.left_ledge_at != NEVER:
        late = me.pressed_at.get("jump", me.now) - me.left_ledge_at
        return Refusal("coyote", "player.movement.jump.coyote", late, ticks(f.movement.jump.coyote))
    if f.can("double_jump"):
        return Refusal("no_charge", subject="double_jump")
    return Refusal("not_grounded", "player.movement.jump.buffer")
