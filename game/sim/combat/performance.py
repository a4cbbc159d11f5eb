"""Takes an actor through the stages of a pattern."""

from game.schema.clips import ClipSet
from game.schema.declare import DT, ticks
from game.schema.patterns import STAGES, Pattern
from game.sim.combat.effects import HANDLERS, Cue, face, span
from game.sim.events import EffectStarted, StageEntered
from game.sim.records import Actor, Performance
from game.sim.scene import Scene

TELEGRAPH, WINDUP, ACTIVE, RECOVERY = range(4)
Lengths = tuple[int, int, int, int]


def lengths_of(pattern: Pattern) -> Lengths:
    """The ticks in each stage."""
    return ticks(pattern.telegraph), ticks(pattern.windup), max(1, ticks(pattern.active)), ticks(pattern.recovery)


def perform(run: Performance, pattern: Pattern, lengths: Lengths, actor: Actor, scene: Scene) -> bool:
    """One tick. Returns False, having done nothing, once the pattern is over."""
    run.driving = False
    while run.stage < 0 or run.clock >= lengths[run.stage] or run.cut_short:
        if run.stage == RECOVERY:
            return False
        run.stage, run.clock, run.cut_short, run.hitboxes = run.stage + 1, 0, False, []
        if run.stage == WINDUP:
            run.aim_x = (scene.target_of(actor) or actor).x
        if lengths[run.stage]:
            stage = STAGES[run.stage]
            scene.events.append(StageEntered(actor.x, actor.middle, actor.id, run.pattern, stage, run.origin.parry))
    if run.stage == ACTIVE:
        _run_effects(run, pattern, lengths[ACTIVE], actor, scene)
    run.clock += 1
    return True


def _run_effects(run: Performance, pattern: Pattern, active: int, actor: Actor, scene: Scene) -> None:
    running = []
    for effect in pattern.effects:
        start, length = span(effect, active)
        if start <= run.clock < start + length:
            key = f"{run.pattern}.effects.{effect.id}"
            running.append(key)
            if run.clock == start:
                scene.events.append(EffectStarted(actor.x, actor.middle, actor.id, key, effect.type))
            HANDLERS[type(effect)](effect, Cue(key, run, actor, scene, run.clock - start, length))
    run.hitboxes = [hitbox for hitbox in run.hitboxes if hitbox.effect in running]


def track_target(run: Performance, actor: Actor, target: Actor) -> None:
    """A foe turns to its target until its wind-up."""
    if run.stage <= TELEGRAPH:
        face(actor, target)


def animate(run: Performance, pattern: Pattern, lengths: Lengths, actor: Actor, clips: ClipSet, layer: int) -> None:
    """Stretches each quarter of the pattern's clip over its stage, so that the pose always shows the stage."""
    clip, mixer = clips.clips.get(pattern.clip), actor.mixer
    if clip is None:
        return
    starting = run.clock == 1 and not any(lengths[: run.stage])
    mixer.play(clips, pattern.clip, layer, again=starting)
    track = mixer.layers[layer].tracks[-1]
    goal = (run.stage + run.clock / lengths[run.stage]) * clip.frames / len(STAGES)
    rate = clips.frame_rate * DT * clip.speed * mixer.speed * mixer.layers[layer].speed
    track.speed = max(0.0, goal - track.time) / rate if rate else 0.0
