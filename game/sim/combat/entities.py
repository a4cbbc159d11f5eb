"""Runs what effects have left in the room, such as shots and zones."""

from typing import Any

from game.sim.animation.mixer import Mixer
from game.sim.context import TickContext
from game.sim.definitions import EffectContext
from game.sim.hitboxes import ActiveHitbox
from game.sim.physics.shapes import SKIN
from game.sim.state.actor import Actor
from game.sim.state.attacks import Entity, PatternRun

MAX_FOLLOW_UP_TICKS = 3600


def move_all(tick: TickContext) -> None:
    """Moves each entity, and removes those that are done or whose effect is gone from the content."""
    world, effects = tick.world, tick.content.effects
    moving, world.entities = world.entities, []  # What they leave behind goes into the new list.
    kept = [
        entity
        for entity in moving
        if (effect := effects.get(entity.effect))
        and type(entity) is effect.entity_type
        and effect.move_entity(entity, tick)
    ]
    world.entities = (kept + world.entities)[-tick.content.rules.limits.shots :] if world.entities else kept


def start_follow_up(tick: TickContext, entity: Entity, key: str, facing: int) -> None:
    """Runs all the ticks of an effect at once, as if its attacker stood where an entity is."""
    if effect := tick.content.effects.get(key):
        stand_in = Actor(
            id=entity.source.owner,
            x=entity.x,
            y=entity.y,
            width=SKIN,
            height=SKIN,
            facing=facing,
            hp=1,
            mixer=Mixer([]),
        )
        run = PatternRun(entity.source, entity.pattern)
        length = effect.span(MAX_FOLLOW_UP_TICKS)[1]
        EffectContext(key, run, stand_in, tick, 0, length).announce()
        for elapsed in range(length):
            effect.update(EffectContext(key, run, stand_in, tick, elapsed, length))


def hitboxes(tick: TickContext) -> list[ActiveHitbox]:
    effects, hit_data = tick.content.effects, tick.content.hit_data
    found = []
    entity: Any
    for entity in tick.world.entities:
        effect, hit = effects.get(entity.effect), hit_data.get(entity.pattern)
        if effect and hit and type(entity) is effect.entity_type and (placed := effect.entity_hitbox(entity)):
            found.append(ActiveHitbox(entity.id, entity.source, hit, placed[0], placed[1], entity.already_hit, entity))
    return found
