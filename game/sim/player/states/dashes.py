"""The dash and the plunge, which share a button."""

from game.sim import stats
from game.sim.combat import statuses
from game.sim.context import PlayerContext
from game.sim.definitions import PlayerState
from game.sim.events import Dashed, Plunged, Refusal
from game.sim.intent import Intent
from game.sim.physics.maths import normalized, sin
from game.sim.player.machine import cooldown_refusal
from game.sim.player.movement import apply_gravity, launch, move_and_collide
from game.sim.state.base import NEVER

_OFF_AXIS = sin(22.5)  # Half of the angle between two of the eight directions.


def _eight_way(intent: Intent) -> tuple[int, int]:
    """The nearest of the eight directions to the stick, or (0, 0)."""
    x, y = normalized(intent.x, intent.y)
    return (x > _OFF_AXIS) - (x < -_OFF_AXIS), (y > _OFF_AXIS) - (y < -_OFF_AXIS)


def _charge_refusal(ctx: PlayerContext) -> Refusal | None:
    key = "player.movement.dash.air_charges"
    return None if stats.air_charges(ctx.tick) else Refusal("no_charge", key, subject="air charge")


class Dash(PlayerState):
    name = "dash"
    buttons = ("dash",)

    def refusal(self, ctx: PlayerContext) -> Refusal | None:
        player, dash = ctx.actor, ctx.content.movement.dash
        if statuses.has(player, ctx.content, "root"):
            return Refusal("rooted")
        if player.grounded:
            return cooldown_refusal(ctx, dash.cooldown, player.dashed_at, "player.movement.dash.cooldown")
        return _charge_refusal(ctx) if ctx.tick.has_ability("aerial_dash") else Refusal("locked", subject="aerial_dash")

    def enter(self, ctx: PlayerContext) -> None:
        player, tick = ctx.actor, ctx.tick
        player.air_dash = not player.grounded
        player.dodged = []
        player.jump_rising = False
        player.facing = tick.side or player.facing
        x, y = _eight_way(tick.intent) if player.air_dash else (0, 0)
        player.dash_x, player.dash_y = normalized(x, y) if x or y else (float(player.facing), 0.0)
        if player.air_dash:
            player.left_ledge_at = NEVER
            stats.spend_air_charge(tick)
        ctx.play("dash", again=True)
        tick.events.append(Dashed(player.x, player.middle, "air" if player.air_dash else "ground"))

    def update(self, ctx: PlayerContext) -> bool:
        player, dash = ctx.actor, ctx.content.movement.dash
        if player.within(dash.air_duration if player.air_dash else dash.duration, player.entered_at):
            return True
        player.heading = player.facing
        player.running = True
        player.vx = player.facing * ctx.content.movement.run.run_speed if player.dash_x else 0.0
        player.vy = min(player.vy, dash.exit_rise)
        return False

    def move(self, ctx: PlayerContext) -> None:
        player, dash = ctx.actor, ctx.content.movement.dash
        speed = dash.air_speed if player.air_dash else dash.speed
        player.vx, player.vy = player.dash_x * speed, player.dash_y * speed
        move_and_collide(ctx, player.vy)

    def exit(self, ctx: PlayerContext) -> None:
        player = ctx.actor
        player.dodged = []
        if not player.air_dash:
            player.dashed_at = player.now


class Plunge(PlayerState):
    """Down and dash in the air."""

    name = "plunge"
    buttons = ("dash",)

    def claims_press(self, ctx: PlayerContext) -> bool:
        return not ctx.actor.grounded and ctx.tick.aim < 0 and _eight_way(ctx.tick.intent) == (0, -1)

    def refusal(self, ctx: PlayerContext) -> Refusal | None:
        cooldown, key = ctx.content.movement.plunge.cooldown, "player.movement.plunge.cooldown"
        return cooldown_refusal(ctx, cooldown, ctx.actor.plunged_at, key) or _charge_refusal(ctx)

    def enter(self, ctx: PlayerContext) -> None:
        player = ctx.actor
        player.vx *= ctx.content.movement.plunge.drift
        player.jump_rising = False
        player.left_ledge_at = NEVER
        stats.spend_air_charge(ctx.tick)
        ctx.play("plunge_descend")

    def update(self, ctx: PlayerContext) -> bool:
        player, plunge = ctx.actor, ctx.content.movement.plunge
        if player.has_plunge_landed:
            return player.within(plunge.recovery, player.plunged_at)
        return player.within(plunge.timeout, player.entered_at) and not ctx.tick.space.water_at(player.x, player.middle)

    def move(self, ctx: PlayerContext) -> None:
        player, tick, plunge = ctx.actor, ctx.tick, ctx.content.movement.plunge
        if player.has_plunge_landed:
            move_and_collide(ctx, apply_gravity(ctx))
            return
        player.vy = -plunge.speed
        move_and_collide(ctx, player.vy)
        if player.grounded:
            tick.new_id()  # An impact uses an id up, as every other attack does. Traces show the ids that come after.
            player.plunged_at = player.now
            player.vx = 0.0
            stats.refill_air_charges(tick, "landing")
            launch(player, plunge.bounce)
            ctx.play("plunge_impact")
            tick.events.append(Plunged(player.x, player.y))
