"""Runs what effects have left in the room, such as shots and zones."""

from typing import Any

from game.sim.context import TickContext
from game.sim.hitboxes import ActiveHitbox


def move_all(tick: TickContext) -> None:
    """Moves each entity, and removes those that are done or whose effect is gone from the content."""
    effects = tick.content.effects
    tick.world.entities = [
        entity
        for entity in tick.world.entities
        if (effect := effects.get(entity.effect))
        and type(entity) is effect.entity_type
        and effect.move_entity(entity, tick)
    ]


def hitboxes(tick: TickContext) -> list[ActiveHitbox]:
    effects, hit_data = tick.content.effects, tick.content.hit_data
    found = []
    entity: Any
    for entity in tick.world.entities:
        effect, hit = effects.get(entity.effect), hit_data.get(entity.pattern)
        if effect and hit and type(entity) is effect.entity_type and (placed := effect.entity_hitbox(entity)):
            found.append(ActiveHitbox(entity.id, entity.source, hit, placed[0], placed[1], entity.already_hit, entity))
    return found
