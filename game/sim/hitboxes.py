"""Hitboxes and hurtboxes as one tick sees them. They are worked out from the state, and are no part of it."""

from typing import Any

from msgspec import Struct

from game.schema.patterns import HitData
from game.sim.physics.shapes import Rect, TurnedBox, overlap
from game.sim.state.attacks import DamageSource, Entity


class ActiveHitbox(Struct, gc=False):
    id: int
    source: DamageSource
    hit: HitData
    rect: Rect
    from_x: float  # It comes from this side of its target, and throws the target the other way.
    already_hit: list[int] | None = None  # The ids of the actors. With None it hits again on every tick.
    entity: Entity | None = None  # The shot or zone that it belongs to.
    melee: bool = False  # A swing or a plunge of the player's.
    round: bool = False  # It is the circle inside its square.
    ignores_invincibility: bool = False  # Poison, and the level's own hazards.
    no_flinch: bool = False
    exact: bool = False  # Nothing multiplies its damage.
    turned: TurnedBox | None = None  # Its true shape, of which `rect` is then the bounds.
    effect_ctx: Any = None  # The `EffectContext` of the effect that holds it open.

    def overlaps(self, rect: Rect) -> bool:
        if self.turned:
            return self.turned.overlaps(rect)
        return overlap(self.rect, rect) and (not self.round or _meets_circle(self.rect, rect))


class Hurtbox(Struct, frozen=True, gc=False):
    """A part of an actor that can be hit. A weak point only adds to a hit that meets an ordinary hurtbox too."""

    rect: Rect
    is_weak_point: bool = False
    multiplier: float = 1.0
    part: str = ""  # The id of a boss's part.
    hurts_actor: bool = True


def _meets_circle(square: Rect, body: Rect) -> bool:
    radius = (square[2] - square[0]) / 2
    x, y = square[0] + radius, square[1] + radius
    dx, dy = max(body[0] - x, 0.0, x - body[2]), max(body[1] - y, 0.0, y - body[3])
    return dx * dx + dy * dy <= radius * radius
