"""The boss's side of a hit, and the counters that reward the player for answering its skills."""

from game.schema import content_keys as keys
from game.schema.bosses import (
    CounterAction,
    SkillCounter,
    WindowTrigger,
)
from game.schema.declare import ticks
from game.schema.patterns import HitData
from game.sim import stats
from game.sim.arena import raised_hazards
from game.sim.boss import parts, resources, sequences, skills, windows
from game.sim.combat.damage import Defence, HitResult, resolve_hit
from game.sim.context import BossContext
from game.sim.controller import stagger
from game.sim.events import (
    Countered,
    SoulGranted,
    SpiritGranted,
)
from game.sim.hitboxes import ActiveHitbox
from game.sim.physics.shapes import overlap
from game.sim.state.actor import PLAYER_ID
from game.sim.state.attacks import DamageSource
from game.sim.state.boss import SkillUse

BACKFIRE = "backfire"  # The name of the attack, when a hazard is turned on its boss.
WINDOW_TRIGGERS: dict[CounterAction, WindowTrigger] = {
    "parry": "parried",
    "specific_skill": "counter_skill_hit",
    "hazard_backfire": "hazard_backfire",
    "summon_kill": "summon_defeated",
}


def on_hit_taken(ctx: BossContext, result: HitResult) -> None:
    boss, hitbox = ctx.actor, result.hitbox
    if result.kind != "landed":
        return
    resources.gain_from_damage(ctx, result.damage)
    if ctx.definition.shares_hp:
        parts.share_hp(ctx)
    if result.part and (broken := parts.take_damage(ctx, result.part, result.damage)) and broken.stagger:
        stagger_boss(ctx, broken.stagger)
    if hitbox.exact:
        return
    boss.damage_bonus = 0.0
    for use_id in dict.fromkeys(run.use for run in (boss.skill, boss.window) if run):
        use = ctx.actor.find_use(use_id)
        skill = ctx.definition.skills.get(use.skill) if use else None
        if skill and any(counter.skill == hitbox.source.attack for counter in skill.counters):
            apply_counters(ctx, use_id, "specific_skill", with_skill=hitbox.source.attack)
    if result.weak_point and boss.window:
        apply_counters(ctx, boss.window.use, "weak_point_hit")
    if result.broke_poise and not boss.stagger_immunity:
        stagger_boss(ctx, hitbox.hit.stagger)


def on_hit_dealt(ctx: BossContext, result: HitResult) -> None:
    use = ctx.actor.find_use(result.hitbox.source.use)
    if use is None:
        return
    use.hit |= result.kind == "landed"
    use.parried |= result.kind in ("parried", "perfect")
    if result.kind == "perfect":
        apply_counters(ctx, use.id, "perfect_parry", "parry")
    elif result.kind == "parried":
        apply_counters(ctx, use.id, "parry")
    elif result.kind == "dodged":
        apply_counters(ctx, use.id, "dodge_through")


def apply_counters(ctx: BossContext, use_id: int, *acts: CounterAction, with_skill: str | None = None) -> None:
    """Pays out a skill's counters for one act of the player's. `acts` are its names, the most specific first."""
    use = ctx.actor.find_use(use_id)
    skill = ctx.definition.skills.get(use.skill) if use else None
    if use is None or skill is None or ctx.actor.hp <= 0:
        return
    if trigger := WINDOW_TRIGGERS.get(acts[-1]):
        windows.trigger(ctx, use, trigger)
    matching = [
        counter for act in acts for counter in skill.counters if (counter.answer, counter.skill) == (act, with_skill)
    ]
    for counter in matching:
        if counter.answer == matching[0].answer and counter.id not in use.countered:
            use.countered.append(counter.id)
            _reward(ctx, use, counter)


def _reward(ctx: BossContext, use: SkillUse, counter: SkillCounter) -> None:
    boss, events = ctx.actor, ctx.tick.events
    name = keys.attack_id(ctx.actor.kind, use.skill)
    events.append(Countered(boss.x, boss.middle, name, use.id, counter.answer, counter.feedback))
    boss.damage_bonus += counter.damage_bonus
    if counter.soul:
        stats.give(ctx.tick, "soul", counter.soul)
        events.append(SoulGranted(name, counter.soul))
    if counter.spirit:
        stats.give(ctx.tick, "spirit", counter.spirit)
        events.append(SpiritGranted(name, counter.spirit))
    if counter.opens_window:
        windows.schedule(ctx, use, ctx.definition.skills[use.skill].windows[0])
    if counter.interrupts and boss.skill and boss.skill.use == use.id and not skills.is_gated(ctx):
        skills.finish(ctx, "interrupted")
    if counter.stagger:
        stagger_boss(ctx, counter.stagger)


def stagger_boss(ctx: BossContext, seconds: float) -> None:
    """Ends what the boss is doing, unless that is a phase gate."""
    if not skills.is_gated(ctx):
        skills.finish(ctx, "completed" if skills.is_recovering(ctx) else "interrupted")
        sequences.finish(ctx, "interrupted")
        stagger(ctx.actor, seconds, ctx.tick)
        ctx.actor.stagger_immunity = ctx.actor.stagger + ticks(ctx.definition.stagger_immunity)
        ctx.actor.vx = 0.0


def backfire_hazards(ctx: BossContext, hitboxes: list[ActiveHitbox]) -> None:
    """A hazard whose skill allows it turns on its boss when the boss is in it or the player's weapon strikes it."""
    boss, tick = ctx.actor, ctx.tick
    for active, _, obj in raised_hazards(tick.world, ctx.content, tick.level):
        use = boss.find_use(active.source.use)
        skill = ctx.definition.skills.get(use.skill) if use else None
        if not (skill and skill.can_backfire and active in tick.world.actions):
            continue
        if overlap(obj.rect, boss.rect) or any(each.melee and overlap(obj.rect, each.rect) for each in hitboxes):
            tick.world.actions.remove(active)
            source, hit = DamageSource(PLAYER_ID, BACKFIRE), HitData(damage=ctx.definition.backfire_damage)
            hitbox = ActiveHitbox(active.id, source, hit, obj.rect, obj.x, ignores_invincibility=True, exact=True)
            on_hit_taken(ctx, resolve_hit(hitbox, boss, Defence(), tick))
            apply_counters(ctx, active.source.use, "hazard_backfire")
