"""The one path of every hit, on every actor: parry, invincibility, multipliers, damage, poise."""

from typing import Literal

from msgspec import Struct

from game.schema.patterns import TIERS, Projectile, Tier
from game.sim.combat import statuses
from game.sim.combat.dangers import Danger
from game.sim.combat.missiles import reflect
from game.sim.events import Hit
from game.sim.records import Actor
from game.sim.scene import Scene

Result = Literal["parried", "perfect", "dodged", "ignored", "landed"]


class Defence(Struct, gc=False):
    """How a target stands against one danger."""

    parry: Literal["none", "open", "perfect"] = "none"
    dodging: bool = False
    invincible: bool = False
    multiplier: float = 1.0
    weak_point: bool = False
    poise: Tier = "none"
    unharmed: bool = False  # It feels the hit and loses nothing.


class Outcome(Struct, gc=False):
    danger: Danger
    target: Actor
    result: Result
    damage: int = 0
    weak_point: bool = False
    broke_poise: bool = False

    @property
    def push(self) -> int:
        """The way that the target is thrown."""
        return -side_of(self.danger, self.target)


def side_of(danger: Danger, target: Actor) -> int:
    """The side that a danger comes from; the front if it is level with the target."""
    return target.facing if danger.source_x == target.x else 1 if danger.source_x > target.x else -1


def resolve(danger: Danger, target: Actor, defence: Defence, scene: Scene) -> Outcome:
    content, origin, blow = scene.content, danger.origin, danger.blow
    if _is_parried(danger, target, defence):
        _finish_with(danger, target, scene, parried=True)
        return Outcome(danger, target, "perfect" if defence.parry == "perfect" else "parried")

    if not danger.inevitable:
        if defence.dodging:
            if origin.dashable and danger.struck is not None:
                danger.struck.append(target.id)
            return Outcome(danger, target, "dodged")
        if defence.invincible or statuses.has(target, content, "invincibility"):
            return Outcome(danger, target, "ignored")

    multiplier = 1.0 if danger.exact else origin.power * defence.multiplier * statuses.factor(target, content, "armour")

    damage = 0 if defence.unharmed else max(1, int(blow.damage * multiplier + 0.5))
    target.hp = max(0, target.hp - damage)
    _finish_with(danger, target, scene, parried=False)
    if damage:
        scene.events.append(Hit(*contact(danger, target), origin.attack, damage, target.as_target, defence.weak_point))
        if blow.status and target.hp:
            statuses.afflict(target, blow.status, origin, scene)

    return Outcome(danger, target, "landed", damage, defence.weak_point, blow.break_level > TIERS[defence.poise])


def contact(danger: Danger, target: Actor) -> tuple[float, float]:
    """The point of the target that is nearest the middle of the danger."""
    (left, bottom, right, top), body = danger.rect, target.rect
    return min(max((left + right) / 2, body[0]), body[2]), min(max((bottom + top) / 2, body[1]), body[3])


def _is_parried(danger: Danger, target: Actor, defence: Defence) -> bool:
    rule = danger.origin.parry
    allowed = (rule == "parryable" and defence.parry != "none") or (rule, defence.parry) == ("perfect_only", "perfect")
    return allowed and side_of(danger, target) == target.facing


def _finish_with(danger: Danger, target: Actor, scene: Scene, parried: bool) -> None:
    """A danger meets each target once, and a shot that does not pierce meets only one."""
    if danger.struck is not None:
        danger.struck.append(target.id)
    if (shot := danger.shot) and parried and danger.origin.reflectable:
        reflect(shot, scene)
    elif shot:
        effect = scene.content.effects[shot.effect]
        shot.spent = parried or not (isinstance(effect, Projectile) and effect.pierces)
