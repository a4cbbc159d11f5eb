"""Runs one skill at a time through its patterns, and the passives beside it. Every ending goes through `finish`."""

from game.schema.bosses import Skill
from game.schema.declare import ticks
from game.schema.patterns import Tier
from game.sim.arena import changes
from game.sim.boss import resources, windows
from game.sim.boss.records import Bout, Passive, SkillRun, Use
from game.sim.boss.timing import stage_lengths
from game.sim.combat import statuses
from game.sim.combat.performance import RECOVERY, animate, lengths_of, perform, track_target
from game.sim.events import Ending, SkillEnded, SkillStarted
from game.sim.records import Origin, ParryRule, Performance


def parry_rule(skill: Skill) -> ParryRule:
    if "perfect_parry_only" in skill.tags:
        return "perfect_only"
    return "parryable" if "parryable" in skill.tags else "unblockable"


def _origin(b: Bout, name: str, use: int) -> Origin:
    skill, might = b.kit.skills[name], statuses.factor(b.me, b.scene.content, "might")
    reflectable, dashable = "can_be_reflected" in skill.tags, "dodge_window" in skill.tags
    return Origin(b.me.id, b.full_id(name), use, parry_rule(skill), reflectable, might, dashable=dashable)


def start(b: Bout, name: str) -> None:
    me, skill, scene = b.me, b.kit.skills[name], b.scene
    finish(b, "replaced")
    use = Use(scene.new_id(), name)
    me.uses = [*_remembered(b), use]
    me.skill, me.used_at[name], me.has_acted = SkillRun(name, use.id), scene.world.clock, True
    scene.events.append(SkillStarted(b.full_id(name), use.id))
    resources.spend_and_build(b, skill)
    for event in skill.arena_events:
        changes.schedule(f"{b.key('skills', name)}.arena_events.{event.id}", _origin(b, name, use.id), scene)
    if skill.category == "phase":
        windows.trigger(b, use, "phase_transition")


def _remembered(b: Bout) -> list[Use]:
    """The uses that something still refers to."""
    world, me = b.scene.world, b.me
    origins = [each.origin for group in (world.shots, world.zones, world.changes) for each in group]
    origins += [foe.summoned_by for foe in b.scene.foes if foe.summoned_by]
    alive = [*(origin.use for origin in origins), *(each.use for each in (*me.coming, me.window) if each)]
    return [use for use in me.uses if use.id in alive]


def advance(b: Bout) -> None:
    """One tick of the running skill."""
    me, scene, run, skill = b.me, b.scene, b.me.skill, b.running
    assert run
    use = b.use(run.use)
    while skill and use and run.pattern < len(skill.patterns):
        key = b.key("patterns", skill.patterns[run.pattern])
        pattern = scene.content.patterns[key]
        if me.performance is None or me.performance.pattern != key:
            me.performance = Performance(_origin(b, run.skill, run.use), key)
        if run.pattern == 0 and not me.window:
            track_target(me.performance, me, scene.player)
        lengths = stage_lengths(skill, run.pattern, pattern, scene.content.rules)
        if perform(me.performance, pattern, lengths, me, scene):
            animate(me.performance, pattern, lengths, me, scene.content.clips[b.kit.kind.rig], 0)
            if is_recovering(b):
                windows.trigger(b, use, "attack_recovery")
            run.clock += 1
            return
        me.performance, run.pattern = None, run.pattern + 1
    if skill and use:
        windows.trigger(b, use, "attack_recovery")
    finish(b, "completed" if skill else "removed")


def is_recovering(b: Bout) -> bool:
    """Whether the running skill is in the recovery of its last pattern."""
    me, skill = b.me, b.running
    last = bool(me.skill and skill and me.skill.pattern == len(skill.patterns) - 1)
    return last and me.performance is not None and me.performance.stage == RECOVERY


def finish(b: Bout, reason: Ending) -> None:
    me, world = b.me, b.scene.world
    if run := me.skill:
        if reason != "completed":
            world.changes = [change for change in world.changes if change.begun or change.origin.use != run.use]
        me.skill, me.performance, me.idle = None, None, 0
        b.scene.events.append(SkillEnded(b.full_id(run.skill), run.use, reason))


def is_gated(b: Bout) -> bool:
    """Whether nothing may interrupt or stagger the boss."""
    return bool((skill := b.running) and "phase_gate" in skill.tags)


def poise(b: Bout) -> Tier:
    skill, run = b.running, b.me.skill
    if is_gated(b):
        return "unbreakable"
    span = skill.poise if skill else None
    if run and span and ticks(span.start) < run.clock and (not span.end or run.clock <= ticks(span.end)):
        return span.tier
    return b.kit.kind.poise


def start_passive(b: Bout, name: str, index: int = 0) -> None:
    patterns = b.kit.skills[name].patterns
    key = b.key("patterns", patterns[index % len(patterns)])
    b.me.passives[name] = Passive(index % len(patterns), Performance(_origin(b, name, 0), key))


def advance_passives(b: Bout) -> None:
    """Each passive of this phase goes round its patterns, unseen by the mixer and the skill events."""
    me, scene = b.me, b.scene
    for name in b.kit.passives:
        if name not in me.passives and scene.cheats.ai and b.has_in_phase(b.kit.skills[name]):
            start_passive(b, name)
    for name, passive in list(me.passives.items()):
        pattern = scene.content.patterns.get(passive.performance.pattern) if name in b.kit.passives else None
        if pattern is None or not perform(passive.performance, pattern, lengths_of(pattern), me, scene):
            del me.passives[name]
            if pattern and scene.cheats.ai and b.has_in_phase(b.kit.skills[name]):
                start_passive(b, name, passive.pattern + 1)
