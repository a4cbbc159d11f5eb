"""Takes an actor through the four stages of a pattern, and runs its effects."""

from game.schema import content_keys as keys
from game.schema.declare import DT, ticks
from game.schema.patterns import STAGES, Pattern
from game.sim.context import AnyContext, TickContext
from game.sim.definitions import EffectContext
from game.sim.events import EffectStarted, StageEntered
from game.sim.hitboxes import ActiveHitbox
from game.sim.state.actor import Actor
from game.sim.state.attacks import PatternRun

TELEGRAPH, WINDUP, ACTIVE, RECOVERY = range(4)
StageLengths = tuple[int, int, int, int]


def base_lengths(pattern: Pattern) -> StageLengths:
    """The ticks in each stage, before any difficulty."""
    return ticks(pattern.telegraph), ticks(pattern.windup), max(1, ticks(pattern.active)), ticks(pattern.recovery)


def advance(ctx: AnyContext, run: PatternRun, pattern: Pattern, lengths: StageLengths) -> bool:
    """Runs one tick of a pattern. Returns False, having done nothing, once the pattern is over."""
    actor, tick = ctx.actor, ctx.tick
    run.sets_velocity = False
    while run.stage < 0 or run.clock >= lengths[run.stage] or run.cut_short:
        if run.stage == RECOVERY:
            return False
        run.stage += 1
        run.clock = 0
        run.cut_short = False
        run.hitboxes = []
        if run.stage == WINDUP:
            run.aim_x = (tick.target_of(actor) or actor).x
        if lengths[run.stage]:
            stage = STAGES[run.stage]
            tick.events.append(StageEntered(actor.x, actor.middle, actor.id, run.pattern, stage, run.source.parry))
    if run.stage == ACTIVE:
        _run_effects(run, pattern, lengths[ACTIVE], actor, tick)
    run.clock += 1
    return True


def _run_effects(run: PatternRun, pattern: Pattern, active: int, actor: Actor, tick: TickContext) -> None:
    running = []
    for effect in pattern.effects:
        start, length = effect.span(active)
        if start <= run.clock < start + length:
            key = keys.effect(run.pattern, effect.id)
            running.append(key)
            if run.clock == start:
                tick.events.append(EffectStarted(actor.x, actor.middle, actor.id, key, effect.type))
            effect.update(EffectContext(key, run, actor, tick, run.clock - start, length))
    if run.hitboxes:
        run.hitboxes = [hitbox for hitbox in run.hitboxes if hitbox.effect in running]


def animate(ctx: AnyContext, run: PatternRun, pattern: Pattern, lengths: StageLengths, layer: int = 0) -> None:
    """Stretches each quarter of the pattern's clip over its stage, so that the pose always shows the stage."""
    clips, mixer = ctx.clips, ctx.actor.mixer
    clip = clips.clips.get(pattern.clip)
    if clip is None:
        return
    starting = run.clock == 1 and not any(lengths[: run.stage])
    mixer.play(clips, pattern.clip, layer, again=starting)
    track = mixer.layers[layer].tracks[-1]
    goal = (run.stage + run.clock / lengths[run.stage]) * clip.frames / len(STAGES)
    rate = clips.frame_rate * DT * clip.speed * mixer.speed * mixer.layers[layer].speed
    track.speed = max(0.0, goal - track.time) / rate if rate else 0.0


def attached_hitboxes(ctx: AnyContext, run: PatternRun) -> list[ActiveHitbox]:
    """The hitboxes that a pattern's effects hold open."""
    found = []
    for hitbox in run.hitboxes:
        effect, hit = ctx.content.effects.get(hitbox.effect), ctx.content.hit_data.get(run.pattern)
        if effect and hit and (rect := effect.attached_rect(ctx.actor, run.source)):
            found.append(ActiveHitbox(hitbox.id, run.source, hit, rect, ctx.actor.x, hitbox.already_hit))
    return found
