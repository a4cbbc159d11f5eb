"""Chooses what a boss does next: a queued skill, or a weighted draw from its phase's list."""

from game.schema.bosses import PhaseChoice
from game.schema.declare import ticks
from game.sim import conditions
from game.sim.boss import resources, sequences, skills
from game.sim.context import BossContext
from game.sim.events import DrawCandidate, SkillDrawn
from game.sim.state.base import NEVER
from game.sim.state.boss import QueuedSkill


def distance_to_player(ctx: BossContext) -> float:
    """A boss measures only across."""
    return abs(ctx.tick.player.x - ctx.actor.x)


def start(ctx: BossContext, name: str) -> None:
    """Starts a skill or a sequence, ending what was running."""
    if name in ctx.definition.sequences:
        sequences.start(ctx, name)
    elif name in ctx.definition.passives:
        skills.start_passive(ctx, name)
    elif name in ctx.definition.skills:
        sequences.finish(ctx, "replaced")
        skills.start(ctx, name)


def queue_reactions(ctx: BossContext) -> None:
    """Queues the reactive skills that answer a state which the player has just entered, and drops stale ones."""
    boss = ctx.actor
    for queued in boss.queued_skills:
        queued.clock += 1
    if boss.queued_skills:
        boss.queued_skills = [queued for queued in boss.queued_skills if _still_wanted(ctx, queued)]
    acts = ctx.tick.entered_states
    for name, skill in ctx.definition.skills.items() if acts else ():
        if (reaction := skill.reaction) and reaction.to in acts and skills.can_use(ctx, skill):
            ready = not _cooldown_left(ctx, name, reaction.cooldown) and not resources.shortage(ctx, skill)
            if (
                ready
                and distance_to_player(ctx) <= reaction.range
                and all(queued.skill != name for queued in boss.queued_skills)
            ):
                boss.queued_skills.append(QueuedSkill(name))


def _still_wanted(ctx: BossContext, queued: QueuedSkill) -> bool:
    skill = ctx.definition.skills.get(queued.skill)
    return queued.is_ordered or bool(
        skill and (queued.resource or (skill.reaction and queued.clock <= ticks(skill.reaction.patience)))
    )


def order_skill(ctx: BossContext, name: str) -> None:
    """Queues a skill or a sequence, unless it is queued already."""
    if all(queued.skill != name for queued in ctx.actor.queued_skills):
        ctx.actor.queued_skills.append(QueuedSkill(name, is_ordered=True))


def start_queued_skill(ctx: BossContext) -> None:
    queued = ctx.actor.queued_skills.pop(0)
    start(ctx, queued.skill)
    resources.reset(ctx, queued.resource)


def _cooldown_left(ctx: BossContext, name: str, cooldown: float) -> int:
    return max(0, ctx.actor.used_at.get(name, NEVER) + ticks(cooldown) - ctx.tick.world.clock)


def why_not_drawn(ctx: BossContext, choice: PhaseChoice) -> str | None:
    """Why a choice cannot be drawn now."""
    skill = ctx.definition.skills.get(choice.id)
    if not choice.weight:
        return "has no weight"
    if skill and not skills.is_in_phase(ctx, skill):
        return "not in this phase"
    for condition in (choice.when, skill.when if skill else ""):
        if condition and not conditions.holds(ctx, condition):
            return f"needs {condition}"
    if _cooldown_left(ctx, choice.id, choice.cooldown):
        return "cooling down"
    if not choice.min_range <= distance_to_player(ctx) <= choice.max_range:
        return "player too near" if distance_to_player(ctx) < choice.min_range else "player too far"
    return resources.shortage(ctx, skill) if skill else None


def draw_skill(ctx: BossContext) -> None:
    reasons = [(choice, why_not_drawn(ctx, choice)) for choice in ctx.definition.phase(ctx.actor.phase).choices]
    total = 0.0
    ends = []
    for choice, reason in reasons:
        if reason is None:
            total += choice.weight
            ends.append((total, choice.id))
    roll = ctx.tick.state.rng.random() * total if ends else 0.0
    chosen = next((name for end, name in ends if roll <= end), None)
    if ctx.tick.explain:
        candidates = tuple(
            DrawCandidate(choice.id, 0.0 if why else choice.weight / total, why) for choice, why in reasons
        )
        ctx.tick.events.append(SkillDrawn(chosen, candidates, ctx.actor.id))
    if chosen:
        start(ctx, chosen)
