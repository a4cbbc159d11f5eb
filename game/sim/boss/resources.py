"""Rage and its kind."""

from game.schema.bosses import Skill
from game.schema.declare import DT
from game.sim.boss.records import Bout, Urge


def level(b: Bout, name: str) -> float:
    return b.me.resources.get(name, b.kit.resources[name].start)


def add(b: Bout, name: str, amount: float) -> None:
    """Changes a resource within its limits. Filling it calls for its skill, once."""
    me, resource = b.me, b.kit.resources[name]
    me.resources[name] = value = max(0.0, min(resource.max, level(b, name) + amount))
    if value < resource.max:
        if name in me.full and not any(urge.resource == name for urge in me.urges):
            me.full.remove(name)
    elif name not in me.full:
        me.full.append(name)
        if resource.when_full:
            me.urges.append(Urge(resource.when_full, name))
        else:
            reset(b, name)


def reset(b: Bout, name: str) -> None:
    if (resource := b.kit.resources.get(name)) and resource.reset_to is not None:
        b.me.resources[name] = resource.reset_to


def drift(b: Bout) -> None:
    for name, resource in b.kit.resources.items():
        add(b, name, resource.per_second * DT)


def bleed(b: Bout, damage: int) -> None:
    for name, resource in b.kit.resources.items():
        add(b, name, resource.per_damage * damage)


def lacking(b: Bout, skill: Skill) -> str | None:
    """What the boss would need to start a skill, if it has too little."""
    if (cost := skill.cost) and level(b, cost.resource) < (need := max(cost.amount, cost.minimum)):
        return f"needs {need:g} {cost.resource}"
    return None


def spend_and_build(b: Bout, skill: Skill) -> None:
    if skill.cost:
        add(b, skill.cost.resource, -skill.cost.amount)
    for name in skill.builds:
        add(b, name, b.kit.resources[name].per_use)
