"""The arena as it stands: the level as it was drawn, under the arena events that hold. Nothing here changes state."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import msgpack

from game.schema.bosses import TARGET_CLASSES, ArenaAction, ArenaEvent
from game.schema.content import Content
from game.schema.level import Level, LevelObject
from game.sim.physics.space import Space, terrain_of
from game.sim.state.world import ActiveArenaEvent, World

_SWITCHES: tuple[ArenaAction, ...] = ("spawn_platform", "destroy_platform", "activate_hazard", "deactivate_hazard")
MAX_RECENT_SPACES = 16
# By all that colliders depend on. A tick starts in the space that the last ended in, and most rooms never change.
_recent_spaces: dict[tuple[object, ...], Space] = {}
_encode = msgpack.Encoder().encode


class RaisedHazard(NamedTuple):
    active: ActiveArenaEvent
    event: ArenaEvent
    target: LevelObject


def begun_events(
    world: World, content: Content, *actions: ArenaAction
) -> Iterator[tuple[ActiveArenaEvent, ArenaEvent]]:
    """The arena events with these actions that have begun, oldest first."""
    for active in world.arena_events:
        if active.begun and (event := content.arena_events.get(active.key)) and event.action in actions:
            yield active, event


def event_targets(event: ArenaEvent, level: Level) -> list[LevelObject]:
    objects = level.all(TARGET_CLASSES.get(event.action, ""))
    return objects if event.target is None else [obj for obj in objects if obj.name == event.target]


def darkness(world: World, content: Content) -> float:
    """From 0 to 1. Each toggle flips it."""
    toggles = [event.intensity for _, event in begun_events(world, content, "toggle_lighting")]
    return min(1.0, toggles[-1]) if len(toggles) % 2 else 0.0


def playing_cutscene(world: World, content: Content) -> tuple[ActiveArenaEvent, ArenaEvent] | None:
    return next(begun_events(world, content, "trigger_cutscene"), None) if world.arena_events else None


def raised_hazards(world: World, content: Content, level: Level) -> list[RaisedHazard]:
    """The traps and areas that arena events have made dangerous."""
    raised: list[RaisedHazard] = []
    for active, event in begun_events(world, content, "activate_hazard", "deactivate_hazard", "spawn_hazard_area"):
        targets = event_targets(event, level)
        if event.action != "spawn_hazard_area":  # A trap is as its last switch left it.
            raised = [hazard for hazard in raised if hazard.target not in targets]
        if event.action != "deactivate_hazard":
            raised += [RaisedHazard(active, event, target) for target in targets]
    return raised


def collision_space(world: World, content: Content, level: Level) -> Space:
    """The level's terrain, with the colliders of its objects where they are now."""
    switches: dict[int, ArenaAction] = {}
    if world.arena_events:
        for _, event in begun_events(world, content, *_SWITCHES):
            for obj in event_targets(event, level):
                switches[obj.id] = event.action
    key = level, _encode(world.components), *switches.items()
    if (space := _recent_spaces.get(key)) is None:
        if len(_recent_spaces) >= MAX_RECENT_SPACES:
            _recent_spaces.clear()
        space = _recent_spaces[key] = _space(world, level, switches)
    return space


def _space(world: World, level: Level, switches: dict[int, ArenaAction]) -> Space:
    space = Space(terrain_of(level))
    for obj in level.with_hook.get("collider", ()):
        if collider := obj.props.collider(obj, world, switches.get(obj.id)):
            (space.traps if collider.material == "hazard" else space.platforms).append(collider)
            space.has_moving_platforms |= bool(collider.dx or collider.dy)
    return space
