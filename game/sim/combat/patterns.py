"""Takes an actor through the four stages of a pattern, and runs its effects."""

from typing import Any

from game.schema import content_keys as keys
from game.schema.declare import DT, ticks
from game.schema.patterns import STAGES, Pattern
from game.sim.context import AnyContext, TickContext
from game.sim.definitions import EffectContext
from game.sim.events import FeedbackPlayed, StageEntered
from game.sim.hitboxes import ActiveHitbox
from game.sim.physics.shapes import TurnedBox
from game.sim.state.actor import Actor
from game.sim.state.attacks import PatternRun

TELEGRAPH, WINDUP, ACTIVE, RECOVERY = range(4)
StageLengths = tuple[int, int, int, int]


def base_lengths(pattern: Pattern, speed: float = 1.0) -> StageLengths:
    """The ticks in each stage, before any difficulty."""
    active = max(1, ticks(pattern.active / speed))
    return ticks(pattern.telegraph / speed), ticks(pattern.windup / speed), active, ticks(pattern.recovery / speed)


def advance(ctx: AnyContext, run: PatternRun, pattern: Pattern, lengths: StageLengths) -> bool:
    """Runs one tick of a pattern. Returns False, having done nothing, once the pattern is over."""
    actor, tick = ctx.actor, ctx.tick
    run.sets_velocity = False
    if run.paused_by:
        effect = ctx.content.effects.get(run.paused_by)
        if effect and effect.update_paused(effect_context(effect, run.paused_by, run, actor, tick)):
            return True
        run.paused_by = ""
    while run.stage < 0 or run.clock >= lengths[run.stage] or run.cut_short:
        if run.stage == RECOVERY:
            return False
        run.stage += 1
        run.clock = 0
        run.cut_short = False
        run.hitboxes = []
        if run.stage == WINDUP:
            target = tick.target_of(actor) or actor
            run.aim_x, run.aim_y = target.x, target.middle
        if lengths[run.stage] and not run.source.melee:  # A swing is reported once, as it starts.
            stage = STAGES[run.stage]
            tick.events.append(StageEntered(actor.x, actor.middle, actor.id, run.pattern, stage, run.source.parry))
    run.length = lengths[run.stage]
    for cue in pattern.feedback:
        if cue.stage == STAGES[run.stage] and run.clock == min(ticks(cue.at), run.length - 1):
            tick.events.append(
                FeedbackPlayed(actor.x + cue.x * actor.facing, actor.middle + cue.y, actor.id, cue.preset)
            )
    if run.stage == ACTIVE:
        _run_effects(run, pattern, actor, tick)
    run.clock += 1
    return True


def _run_effects(run: PatternRun, pattern: Pattern, actor: Actor, tick: TickContext) -> None:
    running = []
    for effect in pattern.effects:
        start, length = effect.span(run.length)
        if start <= run.clock < start + length:
            key = keys.effect(run.pattern, effect.id)
            if key not in tick.content.follow_up_effects:
                running.append(key)
                ctx = EffectContext(key, run, actor, tick, run.clock - start, length)
                is_swing_itself = run.source.melee and effect.hits and not effect.entity_type and not effect.feedback
                if run.clock == start and not is_swing_itself:
                    ctx.announce()
                effect.update(ctx)
    if run.hitboxes:
        run.hitboxes = [hitbox for hitbox in run.hitboxes if hitbox.effect in running]


def effect_context(effect: Any, key: str, run: PatternRun, actor: Actor, tick: TickContext) -> EffectContext:
    """An effect's context as it was when the pattern last advanced."""
    start, length = effect.span(run.length)
    return EffectContext(key, run, actor, tick, run.clock - 1 - start, max(1, length))


def animate(ctx: AnyContext, run: PatternRun, pattern: Pattern, lengths: StageLengths, layer: int = 0) -> None:
    """Stretches each quarter of the pattern's clip over its stage, so that the pose always shows the stage."""
    clips, mixer = ctx.clips, ctx.actor.mixer
    clip = clips.clips.get(pattern.clip)
    if clip is None:
        return
    starting = run.clock == 1 and not any(lengths[: run.stage]) and not run.paused_by
    mixer.play(clips, pattern.clip, layer, again=starting)
    track = mixer.layers[layer].tracks[-1]
    goal = (run.stage + run.clock / max(1, lengths[run.stage])) * clip.frames / len(STAGES)
    rate = clips.frame_rate * DT * clip.speed * mixer.speed * mixer.layers[layer].speed
    track.speed = max(0.0, goal - track.time) / rate if rate else 0.0


def attached_hitboxes(ctx: AnyContext, run: PatternRun) -> list[ActiveHitbox]:
    """The hitboxes that a pattern's effects hold open."""
    found = []
    for hitbox in run.hitboxes:
        effect, hit = ctx.content.effects.get(hitbox.effect), ctx.content.hit_data.get(run.pattern)
        if not (effect and hit):
            continue
        effect_ctx = effect_context(effect, hitbox.effect, run, ctx.actor, ctx.tick)
        if shape := effect.attached_shape(effect_ctx):
            turned = shape if isinstance(shape, TurnedBox) else None
            rect = turned.bounds if turned else shape
            found.append(
                ActiveHitbox(
                    hitbox.id,
                    run.source,
                    hit,
                    rect,
                    ctx.actor.x,
                    hitbox.already_hit,
                    melee=run.source.melee,
                    turned=turned,
                    effect_ctx=effect_ctx,
                )
            )
    return found
