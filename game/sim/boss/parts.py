"""A boss's parts, which have their own hurtboxes and HP, and the HP that several bosses share."""

from math import ceil

from game.schema import content_keys as keys
from game.schema.bosses import Part
from game.sim import actions
from game.sim.boss import sequences, skills
from game.sim.context import BossContext
from game.sim.events import PartBroken
from game.sim.hitboxes import Hurtbox
from game.sim.physics.shapes import place_box
from game.sim.state.attacks import DamageSource


def whole_parts(ctx: BossContext) -> list[Part]:
    return [part for part in ctx.definition.parts if part.id not in ctx.actor.broken_parts]


def hurtboxes(ctx: BossContext) -> list[Hurtbox]:
    boss = ctx.actor
    return [
        Hurtbox(place_box(part.box, boss.x, boss.y, boss.facing), False, part.multiplier, part.id, part.hurts_boss)
        for part in whole_parts(ctx)
    ]


def take_damage(ctx: BossContext, name: str, damage: int) -> Part | None:
    """Returns the part, if this breaks it. A running skill that the boss then lacks is interrupted."""
    boss = ctx.actor
    boss.part_damage[name] = boss.part_damage.get(name, 0) + damage
    part = next((part for part in whole_parts(ctx) if part.id == name), None)
    if part is None or boss.part_damage[name] < part.hp:
        return None
    boss.broken_parts.append(name)
    x, y = boss.x + part.box.x * boss.facing, boss.y + part.box.y
    ctx.tick.events.append(PartBroken(x, y, boss.id, name, part.feedback))
    if (skill := skills.running_skill(ctx)) and not skills.is_available(ctx, skill) and not skills.is_gated(ctx):
        sequences.finish(ctx, "interrupted")
    source = DamageSource(boss.id, keys.attack_id(boss.kind, name))
    actions.run_list(ctx.tick, f"{keys.boss_settings(boss.kind)}.parts.{name}.actions", source)
    return part


def share_hp(ctx: BossContext) -> None:
    """Brings each other boss that shares HP down to this one's share of its own."""
    for other in ctx.tick.boss_contexts():
        if other.definition.shares_hp and other.actor is not ctx.actor:
            other.actor.hp = min(other.actor.hp, ceil(ctx.actor.hp * other.definition.hp / ctx.definition.hp))
