"""Buffs and debuffs."""

from game.schema.content import Content
from game.schema.declare import TICK_RATE, ticks
from game.schema.patterns import StatusKind
from game.sim.context import TickContext
from game.sim.events import StatusGained
from game.sim.state.actor import Actor
from game.sim.state.attacks import ActiveStatus, DamageSource


def apply(actor: Actor, status: str, source: DamageSource, tick: TickContext) -> None:
    """Gives an actor a status, or starts it again."""
    others = [active for active in actor.statuses if active.status != status]
    if len(others) == len(actor.statuses):
        tick.events.append(StatusGained(actor.x, actor.middle, status, actor.as_target, actor.id))
    actor.statuses = [*others, ActiveStatus(status, source)]


def _strengths(actor: Actor, content: Content, kind: StatusKind) -> list[float]:
    found = (content.statuses.get(active.status) for active in actor.statuses)
    return [status.strength for status in found if status and status.kind == kind]


def has(actor: Actor, content: Content, kind: StatusKind) -> bool:
    return bool(actor.statuses and _strengths(actor, content, kind))


def use_ward(actor: Actor, content: Content) -> bool:
    """Ends one ward, if the actor has any."""
    for active in actor.statuses:
        if (status := content.statuses.get(active.status)) and status.kind == "ward":
            actor.statuses = [other for other in actor.statuses if other is not active]
            return True
    return False


def factor(actor: Actor, content: Content, kind: StatusKind) -> float:
    """The strengths of an actor's statuses of one kind, multiplied."""
    product = 1.0
    if actor.statuses:
        for strength in _strengths(actor, content, kind):
            product *= strength
    return product


def speed_factor(actor: Actor, content: Content) -> float:
    """What an actor's own speed is multiplied by."""
    if not actor.statuses:
        return 1.0
    return 0.0 if has(actor, content, "root") else factor(actor, content, "haste") * factor(actor, content, "slow")


def advance(actor: Actor, content: Content) -> list[tuple[DamageSource, int]]:
    """Ages an actor's statuses by one tick. Returns the damage that poisons deal on that tick."""
    poison = []
    lasting = []
    for active in actor.statuses:
        status = content.statuses.get(active.status)
        if status and active.clock < ticks(status.duration):
            active.clock += 1
            lasting.append(active)
            if status.kind == "poison":
                before, after = (int(clock * status.strength / TICK_RATE) for clock in (active.clock - 1, active.clock))
                if after > before:
                    poison.append((active.source, after - before))
    actor.statuses = lasting
    return poison
