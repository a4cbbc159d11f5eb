"""Buffs and debuffs."""

from game.schema.content import Content
from game.schema.declare import TICK_RATE, ticks
from game.schema.patterns import StatusKind
from game.sim.events import StatusGained
from game.sim.records import Actor, Affliction, Origin
from game.sim.scene import Scene


def afflict(actor: Actor, status: str, origin: Origin, scene: Scene) -> None:
    """Gives a status, or starts it again."""
    others = [each for each in actor.afflictions if each.status != status]
    if len(others) == len(actor.afflictions):
        scene.events.append(StatusGained(actor.x, actor.middle, status, actor.as_target))
    actor.afflictions = [*others, Affliction(status, origin)]


def strengths(actor: Actor, content: Content, kind: StatusKind) -> list[float]:
    found = (content.statuses.get(each.status) for each in actor.afflictions)
    return [status.strength for status in found if status and status.kind == kind]


def has(actor: Actor, content: Content, kind: StatusKind) -> bool:
    return bool(actor.afflictions and strengths(actor, content, kind))


def factor(actor: Actor, content: Content, kind: StatusKind) -> float:
    """The strengths of one kind, multiplied."""
    product = 1.0
    if actor.afflictions:
        for strength in strengths(actor, content, kind):
            product *= strength
    return product


def pace(actor: Actor, content: Content) -> float:
    """What an actor's own speed is multiplied by."""
    if not actor.afflictions:
        return 1.0
    return 0.0 if has(actor, content, "root") else factor(actor, content, "haste") * factor(actor, content, "slow")


def wear(actor: Actor, content: Content) -> list[tuple[Origin, int]]:
    """One tick passes. Returns the damage that poisons deal on it."""
    doses, lasting = [], []
    for each in actor.afflictions:
        status = content.statuses.get(each.status)
        if status and each.clock < ticks(status.duration):
            each.clock += 1
            lasting.append(each)
            if status.kind == "poison":
                before, after = (int(clock * status.strength / TICK_RATE) for clock in (each.clock - 1, each.clock))
                if after > before:
                    doses.append((each.origin, after - before))
    actor.afflictions = lasting
    return doses
