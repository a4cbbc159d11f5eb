"""Runs one skill at a time through its patterns, and the passives beside it. Every ending goes through `finish`."""

from game.schema import content_keys as keys
from game.schema.bosses import (
    Skill,
)
from game.schema.declare import ticks
from game.schema.patterns import PoiseTier
from game.sim import actions, conditions
from game.sim.boss import resources, windows
from game.sim.boss.timing import stage_lengths
from game.sim.combat import patterns, statuses
from game.sim.context import BossContext
from game.sim.events import (
    EndReason,
    SkillEnded,
    SkillStarted,
)
from game.sim.state.attacks import DamageSource, ParryRule, PatternRun
from game.sim.state.boss import PassiveRun, SkillRun, SkillUse


def running_skill(ctx: BossContext) -> Skill | None:
    run = ctx.actor.skill
    return ctx.definition.skills.get(run.skill) if run else None


def is_in_phase(ctx: BossContext, skill: Skill) -> bool:
    """Whether the boss has the skill in its current phase."""
    return not skill.phases or ctx.actor.phase in skill.phases


def is_available(ctx: BossContext, skill: Skill) -> bool:
    """Whether the boss has a skill now, leaving its phases aside."""
    return conditions.holds(ctx, skill.when)


def can_use(ctx: BossContext, skill: Skill) -> bool:
    return is_in_phase(ctx, skill) and is_available(ctx, skill)


def is_in_transition(ctx: BossContext) -> bool:
    return bool((skill := running_skill(ctx)) and skill.category == "phase")


def parry_rule(skill: Skill) -> ParryRule:
    if "perfect_parry_only" in skill.tags:
        return "perfect_only"
    return "parryable" if "parryable" in skill.tags else "unblockable"


def _damage_source(ctx: BossContext, name: str, use: int) -> DamageSource:
    skill = ctx.definition.skills[name]
    might = statuses.factor(ctx.actor, ctx.content, "might")
    reflectable, dashable = "can_be_reflected" in skill.tags, "dodge_window" in skill.tags
    return DamageSource(
        ctx.actor.id,
        keys.attack_id(ctx.actor.kind, name),
        use,
        parry_rule(skill),
        reflectable,
        might,
        dashable=dashable,
    )


def start(ctx: BossContext, name: str) -> None:
    boss, skill, tick = ctx.actor, ctx.definition.skills[name], ctx.tick
    finish(ctx, "replaced")
    use = SkillUse(tick.new_id(), name)
    boss.uses = [*_uses_still_needed(ctx), use]
    boss.skill = SkillRun(name, use.id)
    boss.used_at[name] = tick.world.clock
    boss.has_acted = True
    tick.events.append(SkillStarted(keys.attack_id(ctx.actor.kind, name), use.id))
    resources.spend_and_build(ctx, skill)
    if not ctx.definition.gravity and boss.return_y is None:
        boss.return_y = boss.y
    for index, call in enumerate(skill.arena_events):
        key = keys.skill_arena_event(keys.boss_file(boss.kind, "skills", name), call.id or str(index))
        actions.schedule(tick, key, _damage_source(ctx, name, use.id))
    if skill.category == "phase":
        windows.trigger(ctx, use, "phase_transition")


def _uses_still_needed(ctx: BossContext) -> list[SkillUse]:
    """The uses that a shot, an arena event, a summon or a window still refers to."""
    boss, world = ctx.actor, ctx.tick.world
    needed = [made.source.use for group in (world.entities, world.actions) for made in group]
    needed += [foe.summoned_by.use for foe in ctx.tick.foes if foe.summoned_by]
    needed += [window.use for window in (*boss.pending_windows, boss.window) if window]
    return [use for use in boss.uses if use.id in needed]


def advance(ctx: BossContext) -> None:
    """One tick of the running skill."""
    boss, tick, run = ctx.actor, ctx.tick, ctx.actor.skill
    skill = running_skill(ctx)
    assert run
    use = ctx.actor.find_use(run.use)
    while skill and use and run.pattern < len(skill.patterns):
        key = keys.boss_file(ctx.actor.kind, "patterns", skill.patterns[run.pattern])
        pattern = ctx.content.patterns[key]
        if boss.pattern_run is None or boss.pattern_run.pattern != key:
            boss.pattern_run = PatternRun(_damage_source(ctx, run.skill, run.use), key)
        if run.pattern == 0 and not boss.window and boss.pattern_run.stage <= patterns.TELEGRAPH:
            boss.face(tick.player)
        lengths = stage_lengths(skill, run.pattern, pattern, ctx.content.rules)
        if patterns.advance(ctx, boss.pattern_run, pattern, lengths):
            patterns.animate(ctx, boss.pattern_run, pattern, lengths)
            if boss.pattern_run.stage == patterns.RECOVERY and run.pattern == len(skill.patterns) - 1:
                windows.trigger(ctx, use, "attack_recovery")
            run.clock += 1
            return
        boss.pattern_run = None
        run.pattern += 1
    if skill and use:
        windows.trigger(ctx, use, "attack_recovery")
    finish(ctx, "completed" if skill else "removed")


def is_recovering(ctx: BossContext) -> bool:
    """Whether the running skill is in the recovery of its last pattern."""
    boss, skill = ctx.actor, running_skill(ctx)
    last = bool(boss.skill and skill and boss.skill.pattern == len(skill.patterns) - 1)
    return last and boss.pattern_run is not None and boss.pattern_run.stage == patterns.RECOVERY


def finish(ctx: BossContext, reason: EndReason) -> None:
    boss = ctx.actor
    if run := boss.skill:
        if reason != "completed":
            actions.cancel(ctx.tick, boss.id, lambda event: not event.begun and event.source.use == run.use)
        else:
            boss.return_y = None
        boss.skill = boss.pattern_run = None
        boss.idle_ticks = 0
        ctx.tick.events.append(SkillEnded(keys.attack_id(ctx.actor.kind, run.skill), run.use, reason))


def is_gated(ctx: BossContext) -> bool:
    """Whether nothing may interrupt or stagger the boss."""
    return bool((skill := running_skill(ctx)) and "phase_gate" in skill.tags)


def poise(ctx: BossContext) -> PoiseTier:
    skill, run = running_skill(ctx), ctx.actor.skill
    if is_gated(ctx):
        return "unbreakable"
    span = skill.poise if skill else None
    if run and span and ticks(span.start) < run.clock and (not span.end or run.clock <= ticks(span.end)):
        return span.tier
    return ctx.definition.poise


def start_passive(ctx: BossContext, name: str, index: int = 0) -> None:
    names = ctx.definition.skills[name].patterns
    key = keys.boss_file(ctx.actor.kind, "patterns", names[index % len(names)])
    ctx.actor.passives[name] = PassiveRun(index % len(names), PatternRun(_damage_source(ctx, name, 0), key))


def advance_passives(ctx: BossContext) -> None:
    """Each passive of this phase goes round its patterns, unseen by the mixer and the skill events."""
    boss, tick = ctx.actor, ctx.tick
    for name in ctx.definition.passives:
        if name not in boss.passives and tick.cheats.ai and can_use(ctx, ctx.definition.skills[name]):
            start_passive(ctx, name)
    for name, passive in list(boss.passives.items()):
        pattern = ctx.content.patterns.get(passive.pattern_run.pattern) if name in ctx.definition.passives else None
        if pattern is None or not patterns.advance(ctx, passive.pattern_run, pattern, patterns.base_lengths(pattern)):
            del boss.passives[name]
            if pattern and tick.cheats.ai and can_use(ctx, ctx.definition.skills[name]):
                start_passive(ctx, name, passive.pattern + 1)
