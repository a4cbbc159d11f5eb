"""Boss resources, such as rage: how they fill and are spent."""

from game.schema.bosses import Skill
from game.schema.declare import DT
from game.sim.context import BossContext
from game.sim.state.boss import QueuedSkill


def amount_of(ctx: BossContext, name: str) -> float:
    return ctx.actor.resources.get(name, ctx.definition.resources[name].start)


def add(ctx: BossContext, name: str, amount: float) -> None:
    """Changes a resource within its limits. Filling it queues its skill, once."""
    boss, resource = ctx.actor, ctx.definition.resources[name]
    boss.resources[name] = value = max(0.0, min(resource.max, amount_of(ctx, name) + amount))
    if value < resource.max:
        if name in boss.full_resources and not any(queued.resource == name for queued in boss.queued_skills):
            boss.full_resources.remove(name)
    elif name not in boss.full_resources:
        boss.full_resources.append(name)
        if resource.when_full:
            boss.queued_skills.append(QueuedSkill(resource.when_full, name))
        else:
            reset(ctx, name)


def reset(ctx: BossContext, name: str) -> None:
    if (resource := ctx.definition.resources.get(name)) and resource.reset_to is not None:
        ctx.actor.resources[name] = resource.reset_to


def drift(ctx: BossContext) -> None:
    for name, resource in ctx.definition.resources.items():
        add(ctx, name, resource.per_second * DT)


def gain_from_damage(ctx: BossContext, damage: int) -> None:
    for name, resource in ctx.definition.resources.items():
        add(ctx, name, resource.per_damage * damage)


def shortage(ctx: BossContext, skill: Skill) -> str | None:
    """What the boss would need to start a skill, if it has too little."""
    if (cost := skill.cost) and amount_of(ctx, cost.resource) < (need := max(cost.amount, cost.minimum)):
        return f"needs {need:g} {cost.resource}"
    return None


def spend_and_build(ctx: BossContext, skill: Skill) -> None:
    if skill.cost:
        add(ctx, skill.cost.resource, -skill.cost.amount)
    for name in skill.builds:
        add(ctx, name, ctx.definition.resources[name].per_use)
