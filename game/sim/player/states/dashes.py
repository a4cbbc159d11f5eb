"""The dash and the plunge."""

from game.schema.declare import ticks
from game.sim.combat.statuses import has
from game.sim.events import Dashed, Plunged, Refusal
from game.sim.physics.angles import sin, unit
from game.sim.player import stats
from game.sim.player.frame import Frame
from game.sim.player.movement import fall, go, launch, water_at
from game.sim.player.records import Swing
from game.sim.player.states.base import State, cooling
from game.sim.records import NEVER

_OFF_AXIS = sin(22.5)  # Half of the angle between two of the eight directions.


def eight_way(f: Frame) -> tuple[int, int]:
    """The nearest of the eight directions to the stick, or (0, 0)."""
    x, y = unit(f.intent.x, f.intent.y)
    return (x > _OFF_AXIS) - (x < -_OFF_AXIS), (y > _OFF_AXIS) - (y < -_OFF_AXIS)


def wants_plunge(f: Frame) -> bool:
    return not f.me.grounded and f.aim < 0 and eight_way(f) == (0, -1)


def _no_charge(f: Frame) -> Refusal | None:
    return None if stats.charges(f) else Refusal("no_charge", "player.movement.dash.air_charges", subject="air charge")


class Dash(State):
    def refusal(self, f: Frame) -> Refusal | None:
        if has(f.me, f.content, "root"):
            return Refusal("rooted")
        if f.me.grounded:
            return cooling(f, f.me.dashed_at, f.movement.dash.cooldown, "player.movement.dash.cooldown")
        return _no_charge(f) if f.can("aerial_dash") else Refusal("locked", subject="aerial_dash")

    def enter(self, f: Frame) -> None:
        me = f.me
        me.air_dash, me.dodged, me.jump_rising, me.facing = not me.grounded, [], False, f.side or me.facing
        x, y = eight_way(f) if me.air_dash else (0, 0)
        me.dash_x, me.dash_y = unit(x, y) if x or y else (float(me.facing), 0.0)
        if me.air_dash:
            me.left_ledge_at = NEVER
            stats.spend_charge(f)
        f.play("dash", again=True)
        f.scene.events.append(Dashed(me.x, me.middle, "air" if me.air_dash else "ground"))

    def update(self, f: Frame) -> bool:
        me, dash = f.me, f.movement.dash
        if f.within(me.entered_at, dash.air_duration if me.air_dash else dash.duration):
            return True
        me.heading, me.running = me.facing, True
        me.vx, me.vy = me.facing * f.movement.run.run_speed if me.dash_x else 0.0, min(me.vy, dash.exit_rise)
        return False

    def move(self, f: Frame) -> None:
        me, dash = f.me, f.movement.dash
        speed = dash.air_speed if me.air_dash else dash.speed
        me.vx, me.vy = me.dash_x * speed, me.dash_y * speed
        go(f, me.vy)

    def exit(self, f: Frame) -> None:
        f.me.dodged = []
        if not f.me.air_dash:
            f.me.dashed_at = f.me.now


def is_dodging(f: Frame) -> bool:
    """Whether a dash is in its invincible part."""
    me = f.me
    if me.state != "dash":
        return False
    return me.air_dash or me.clock < ticks(f.movement.dash.invincible) or f.can("invincible_dash")


def is_descending(f: Frame) -> bool:
    return f.me.state == "plunge" and f.me.swing is None


class Plunge(State):
    """Its impact is a swing that is open for one tick."""

    def refusal(self, f: Frame) -> Refusal | None:
        key = "player.movement.plunge.cooldown"
        return cooling(f, f.me.plunged_at, f.movement.plunge.cooldown, key) or _no_charge(f)

    def enter(self, f: Frame) -> None:
        me = f.me
        me.vx, me.jump_rising, me.left_ledge_at = me.vx * f.movement.plunge.drift, False, NEVER
        stats.spend_charge(f)
        f.play("plunge_descend")

    def update(self, f: Frame) -> bool:
        me, plunge = f.me, f.movement.plunge
        if me.swing:
            return f.within(me.plunged_at, plunge.recovery)
        return f.within(me.entered_at, plunge.timeout) and not water_at(f, me.middle)

    def move(self, f: Frame) -> None:
        me, plunge = f.me, f.movement.plunge
        if me.swing:
            fall(f)
            return
        me.vy = -plunge.speed
        go(f, me.vy)
        if me.grounded:
            me.swing = Swing(f.scene.new_id(), f.progress.form, "plunge", hitbox="closing")
            me.plunged_at, me.vx = me.now, 0.0
            stats.refill_charges(f, "landing")
            launch(me, plunge.bounce)
            f.play("plunge_impact")
            f.scene.events.append(Plunged(me.x, me.y))

    def exit(self, f: Frame) -> None:
        f.me.swing = None
