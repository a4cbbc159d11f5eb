"""The player's part in each phase of a tick."""

from game.schema.content import Content
from game.schema.declare import DT
from game.sim import stats
from game.sim.animation.mixer import Mixer
from game.sim.combat import patterns
from game.sim.combat.damage import Defence, HitResult
from game.sim.context import PlayerContext, TickContext
from game.sim.controller import Controller
from game.sim.hitboxes import ActiveHitbox
from game.sim.physics.shapes import Collider
from game.sim.player import combat, hazards, input_buffer, machine, movement, moves
from game.sim.state.actor import PLAYER_ID
from game.sim.state.player import ARMS_LAYER, Player, Progress


def spawn_player(x: float, y: float, progress: Progress, content: Content) -> Player:
    return Player(
        id=PLAYER_ID,
        x=x,
        y=y,
        safe_x=x,
        safe_y=y,
        width=content.player.body.width,
        height=content.player.body.height,
        hp=stats.max_hp(progress, content),
        spirit=float(content.stats.spirit.max),
        mixer=Mixer.playing("idle", layers=2),
        in_doorway=True,
    )


def run_timers(ctx: PlayerContext) -> None:
    """Advances the player's clock and spirit, and applies the size and the limits that the content now sets."""
    player, progress, limits = ctx.actor, ctx.tick.progress, ctx.content.stats
    player.now += 1
    player.width, player.height = ctx.definition.body.width, ctx.definition.body.height
    if player.spirit != limits.spirit.max:
        player.spirit = min(player.spirit + limits.spirit.regain * DT, float(limits.spirit.max))
    if player.hp > limits.max_hp or progress.soul > limits.soul.max or progress.springs > limits.springs.max:
        for stat in ("hp", "soul", "springs"):
            stats.give(ctx.tick, stat, 0)


class PlayerController(Controller[PlayerContext]):
    def decide(self, ctx: PlayerContext) -> None:
        machine.update(ctx)
        if ctx.actor.pressed_at:
            input_buffer.try_presses(ctx)
        if ctx.content.has_moves_without_press:
            moves.start_without_press(ctx)
        machine.switch_free_state(ctx)

    def move(self, ctx: PlayerContext) -> None:
        player, tick = ctx.actor, ctx.tick
        was_grounded = player.grounded
        space = tick.space
        if ctx.content.has_solid_foes and not player.held:
            tick.space = space.with_platforms(_solid_bodies(tick))
        if player.pattern_run and player.pattern_run.sets_velocity:
            player.jump_rising = False
            movement.move_and_collide(ctx, player.vy)
        else:
            ctx.content.registry.player_states[player.state].move(ctx)
        tick.space = space
        player.push = None
        if player.grounded != was_grounded or player.blocked_side:
            machine.switch_free_state(ctx)

    def animate(self, ctx: PlayerContext) -> None:
        player, clips = ctx.actor, ctx.clips
        state = ctx.content.registry.player_states[player.state]
        state.animate(ctx)
        arms = player.mixer.layers[ARMS_LAYER]
        if arms.tracks and player.action is None and arms.clip and (arms.tracks[-1].ended or not state.is_free):
            player.mixer.rest(clips, ARMS_LAYER)  # After the clip of a change of form.
        player.mixer.advance(clips)

    def hitboxes(self, ctx: PlayerContext) -> list[ActiveHitbox]:
        player = ctx.actor
        if player.pattern_run:
            return patterns.attached_hitboxes(ctx, player.pattern_run)
        return [combat.plunge_hitbox(ctx)] if player.plunged_at == player.now and player.state == "plunge" else []

    def defence(self, ctx: PlayerContext, hitbox: ActiveHitbox) -> Defence:
        return combat.defence(ctx, hitbox)

    def on_hit_taken(self, ctx: PlayerContext, result: HitResult) -> None:
        combat.on_hit_taken(ctx, result)

    def on_hit_dealt(self, ctx: PlayerContext, result: HitResult) -> None:
        combat.on_hit_dealt(ctx, result)

    def hold(self, ctx: PlayerContext) -> bool:
        if ctx.actor.state != "held":
            machine.enter(ctx, "held")
        return True

    def on_thrown(self, ctx: PlayerContext, vx: float, vy: float) -> None:
        if ctx.actor.state == "held":
            machine.enter(ctx, "hurt")
        ctx.actor.vx = vx
        movement.launch(ctx.actor, vy)

    def after_hits(self, ctx: PlayerContext, hitboxes: list[ActiveHitbox]) -> None:
        for hitbox in hitboxes:
            if hitbox.effect_ctx and hitbox.source.owner == PLAYER_ID:
                hazards.pogo_off_hazards(ctx, hitbox)
        if ctx.actor.hp > 0:
            hazards.apply_hazards(ctx)

    def handle_death(self, ctx: PlayerContext) -> bool:
        player = ctx.actor
        if player.state != "dead":
            machine.enter(ctx, "dead")
        return player.clock <= 1


def _solid_bodies(tick: TickContext) -> list[Collider]:
    """They never count as moving, so one that walks into the player pushes them aside and never crushes them."""
    solid = (foe for foe in tick.foes if foe.hp > 0 and not foe.held and tick.content.foes[foe.kind].solid)
    return [Collider("solid", foe.rect, -foe.id) for foe in solid]
