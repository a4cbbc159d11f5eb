"""The states in which moves run: one for each category, so that content/player/states.toml can rank them."""

from game.schema import content_keys as keys
from game.schema.declare import ticks
from game.schema.moves import Move
from game.schema.moveset import MoveDef
from game.sim import actions, conditions, stats
from game.sim.combat import patterns, statuses
from game.sim.context import PlayerContext
from game.sim.definitions import PlayerState
from game.sim.events import MoveStarted, SkillCast, Swung
from game.sim.player import moves
from game.sim.player.move_timing import move_lengths
from game.sim.state.actor import PLAYER_ID
from game.sim.state.attacks import DamageSource, PatternRun
from game.sim.state.base import NEVER
from game.sim.state.player import ARMS_LAYER


class MoveState(PlayerState):
    runs_over_movement = True

    def enter(self, ctx: PlayerContext) -> None:
        player, tick = ctx.actor, ctx.tick
        definition, tick.chosen_move = tick.chosen_move or self._forced_move(ctx), None
        if definition is None:
            return
        move = definition.move
        if move.cost_stat:
            stats.pay(tick, move.cost_stat, stats.move_cost(tick, move))
        source = move_source(ctx, move, tick.new_id())
        player.pattern_run = run = PatternRun(source, definition.pattern_key)
        player.move_started_at = player.now
        if move.cooldown:
            player.cooling_down[definition.key] = player.now
        last = ctx.content.moves.get(player.combo_from)
        if source.melee or move.follows or (last and any(window.id == move.id for window in last.move.follows)):
            player.combo_from = definition.pattern_key
        grip = player.wall_grip if source.melee and player.state == "wall_grab" else None
        player.facing = -grip.side if grip else tick.side or player.facing
        if source.melee:
            player.parried_at = player.switched_in_combo_at = NEVER
            run.speed = tick.moveset.weapon.speed * statuses.factor(player, ctx.content, "haste")
            tick.events.append(Swung(player.x, player.middle, move.id, tick.progress.form, move.feedback))
        else:
            event = MoveStarted if move.category == "movement" else SkillCast
            tick.events.append(event(player.x, player.middle, source.attack, move.feedback))
        if move.timed_by_clip:
            ctx.play(move.pattern.clip, ARMS_LAYER, again=True, speed=run.speed)
        if move.actions:
            actions.run_list(tick, f"{definition.key}.actions", source)
        _advance(ctx, definition, run)

    def _forced_move(self, ctx: PlayerContext) -> MoveDef | None:
        """The move for a command that forces this state: the best that its conditions allow, or else the first."""
        own = [each for each in ctx.tick.moveset.moves.values() if each.move.category == self.name]
        allowed = (it.definition for it in moves.candidates(ctx, own) if it.is_in_window or it.definition.move.opener)
        return next(allowed, own[0] if own else None)

    def update(self, ctx: PlayerContext) -> bool:
        player, run, definition = ctx.actor, ctx.actor.pattern_run, ctx.tick.running_move
        if run is None or definition is None:
            return False
        move = definition.move
        if run.source.melee:  # A swing's damage follows the sliders and the statuses while it lasts.
            run.source = move_source(ctx, move, run.source.use)
        if move.while_held and move.input:
            _follow_button(ctx, move, move.input.button, run)
        goes_on = _advance(ctx, definition, run)
        if player.queued_button:
            elapsed = player.now - player.move_started_at
            if not goes_on or any(ticks(window.start) == elapsed for window in move.cancels):
                player.pressed_at[player.queued_button] = player.now
        return goes_on

    def exit(self, ctx: PlayerContext) -> None:
        player = ctx.actor
        if definition := ctx.tick.running_move:
            move = definition.move
            if player.combo_from == definition.pattern_key or move.category == "attack":
                player.combo_from_ended_at = player.now
            if move.category == "attack" and not move.opener and not move.follows:
                player.finished_combo_at = player.now
        player.pattern_run = None
        player.queued_button = ""
        player.mixer.rest(ctx.clips, ARMS_LAYER)


def move_source(ctx: PlayerContext, move: Move, use: int) -> DamageSource:
    """Events call a swing by its id, and any other move by the form's name and its id."""
    might = statuses.factor(ctx.actor, ctx.content, "might")
    if move.category == "attack":
        power = ctx.content.combat.damage.get(move.id, 1.0) * move.damage * might
        return DamageSource(
            PLAYER_ID, move.id, use, "parryable" if move.parryable else "unblockable", power=power, melee=True
        )
    modifier = stats.move_modifier(ctx.tick, move)
    name = keys.attack_id(ctx.tick.progress.form, move.id)
    return DamageSource(PLAYER_ID, name, use, power=modifier.damage * move.damage * might, reach=modifier.reach)


def _advance(ctx: PlayerContext, definition: MoveDef, run: PatternRun) -> bool:
    move = definition.move
    lengths = move_lengths(move, ctx.clips, run.speed)
    if not patterns.advance(ctx, run, move.pattern, lengths):
        return False
    if not move.timed_by_clip:
        patterns.animate(ctx, run, move.pattern, lengths, ARMS_LAYER)
    return True


def _follow_button(ctx: PlayerContext, move: Move, button: str, run: PatternRun) -> None:
    """Ends a held move's active stage when it is no longer wanted. One that runs out of time uses the hold up."""
    if run.stage != patterns.ACTIVE:
        return
    if not (ctx.tick.is_held(button) and conditions.holds(ctx, move.when)):
        run.cut_short = True
    elif run.clock >= run.length and button in ctx.actor.held_for:
        ctx.actor.held_for[button] = -1


class Attack(MoveState):
    name = "attack"


class SoulSkill(MoveState):
    name = "soul_skill"


class SpiritSkill(MoveState):
    name = "spirit_skill"


class MovementMove(MoveState):
    """Such as a glide."""

    name = "movement"
    priority = 50
