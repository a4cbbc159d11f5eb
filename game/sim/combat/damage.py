"""The one path of every hit, on every actor: parry, invincibility, multipliers, damage, poise."""

from typing import Literal

from msgspec import Struct

from game.schema.content import Content
from game.schema.patterns import POISE_TIERS, PoiseTier
from game.sim.combat import statuses
from game.sim.context import TickContext
from game.sim.events import Blocked, Hit
from game.sim.hitboxes import ActiveHitbox
from game.sim.state.actor import Actor


class Defence(Struct, gc=False):
    """How a target stands against one hitbox."""

    parry: Literal["none", "open", "perfect"] = "none"
    dodging: bool = False
    invincible: bool = False
    multiplier: float = 1.0
    weak_point: bool = False
    poise: PoiseTier = "none"
    unharmed: bool = False  # It feels the hit and loses no HP.
    part: str = ""  # The part of a boss that is hit.
    spares_hp: bool = False  # Only that part takes the damage.


class HitResult(Struct, gc=False):
    hitbox: ActiveHitbox
    target: Actor
    kind: Literal["parried", "perfect", "dodged", "ignored", "landed"]
    damage: int = 0
    weak_point: bool = False
    broke_poise: bool = False
    part: str = ""

    @property
    def knockback_side(self) -> int:
        return -attack_side(self.hitbox, self.target)


def resolve_hit(hitbox: ActiveHitbox, target: Actor, defence: Defence, tick: TickContext) -> HitResult:
    content, source, hit = tick.content, hitbox.source, hitbox.hit
    if _is_parried(hitbox, target, defence):
        _use_up(hitbox, target, tick, parried=True)
        return HitResult(hitbox, target, "perfect" if defence.parry == "perfect" else "parried")

    if not hitbox.ignores_invincibility:
        if defence.dodging:
            if source.dashable and hitbox.already_hit is not None:
                hitbox.already_hit.append(target.id)
            return HitResult(hitbox, target, "dodged")
        if defence.invincible or statuses.has(target, content, "invincibility"):
            return HitResult(hitbox, target, "ignored")
        if statuses.use_ward(target, content):
            _use_up(hitbox, target, tick, parried=False)
            tick.events.append(Blocked(*contact_point(hitbox, target), source.attack, target.id))
            return HitResult(hitbox, target, "ignored")

    damage = 0 if defence.unharmed else max(1, int(scaled_damage(hitbox, target, defence, content) + 0.5))
    if not defence.spares_hp:
        target.hp = max(0, target.hp - damage)
    _use_up(hitbox, target, tick, parried=False)
    if damage:
        x, y = contact_point(hitbox, target)
        tick.events.append(Hit(x, y, source.attack, damage, target.as_target, defence.weak_point, target.id))
        if hit.status and target.hp:
            statuses.apply(target, hit.status, source, tick)
    broke_poise = hit.break_level > POISE_TIERS[defence.poise]
    return HitResult(hitbox, target, "landed", damage, defence.weak_point, broke_poise, defence.part)


def scaled_damage(hitbox: ActiveHitbox, target: Actor, defence: Defence, content: Content) -> float:
    """A hit's damage with all its multipliers, before rounding."""
    if hitbox.exact:
        return hitbox.hit.damage
    return hitbox.hit.damage * (hitbox.source.power * defence.multiplier * statuses.factor(target, content, "armour"))


def attack_side(hitbox: ActiveHitbox, target: Actor) -> int:
    """The side of the target that a hit comes from; the front if it is level with the target."""
    return target.facing if hitbox.from_x == target.x else 1 if hitbox.from_x > target.x else -1


def contact_point(hitbox: ActiveHitbox, target: Actor) -> tuple[float, float]:
    """The point of the target that is nearest the middle of the hitbox."""
    left, bottom, right, top = hitbox.rect
    body = target.rect
    if box := hitbox.turned:  # A long one meets the target wherever it passes.
        along = max(
            -box.length / 2, min(box.length / 2, (target.x - box.x) * box.dx + (target.middle - box.y) * box.dy)
        )
        left = right = box.x + box.dx * along
        bottom = top = box.y + box.dy * along
    return min(max((left + right) / 2, body[0]), body[2]), min(max((bottom + top) / 2, body[1]), body[3])


def _is_parried(hitbox: ActiveHitbox, target: Actor, defence: Defence) -> bool:
    rule = hitbox.source.parry
    allowed = (rule == "parryable" and defence.parry != "none") or (rule, defence.parry) == ("perfect_only", "perfect")
    return allowed and attack_side(hitbox, target) == target.facing


def _use_up(hitbox: ActiveHitbox, target: Actor, tick: TickContext, parried: bool) -> None:
    """A hitbox meets each target once, and an entity's effect decides what becomes of the entity."""
    if hitbox.already_hit is not None:
        hitbox.already_hit.append(target.id)
    if entity := hitbox.entity:
        tick.content.effects[entity.effect].on_entity_hit(entity, parried, tick)
