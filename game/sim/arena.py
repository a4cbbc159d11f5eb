"""The arena as it stands: the level as it was drawn, under the actions that hold. Nothing here changes state."""

from collections.abc import Sequence
from typing import Any

from msgspec import msgpack

from game.schema.actions import ActionCall
from game.schema.content import Content
from game.schema.level import Level, LevelObject
from game.sim.physics.space import Space, terrain_of
from game.sim.state.world import RunningAction, World

MAX_RECENT_SPACES = 16
# By all that built-in colliders depend on. A tick starts in the space that the last ended in.
_recent_spaces: dict[object, Space] = {}
_encode = msgpack.Encoder().encode

BegunAction = tuple[RunningAction, ActionCall, Any]  # With its settings and its `Action`.
RaisedHazard = tuple[RunningAction, ActionCall, LevelObject]


def action_of(event: ActionCall, content: Content) -> Any:
    """The `Action` that an event runs."""
    return content.registry.actions[event.action]


def begun_actions(world: World, content: Content) -> list[BegunAction]:
    """The actions that have begun, oldest first."""
    found = []
    for active in world.actions:
        if active.begun and (event := content.action_calls.get(active.key)):
            found.append((active, event, content.registry.actions[event.action]))
    return found


def action_targets(event: ActionCall, level: Level, content: Content) -> list[LevelObject]:
    return level.by_class_and_name.get((action_of(event, content).target_class, event.target), [])


def darkness(world: World, content: Content) -> float:
    """From 0 to 1. Each toggle flips it."""
    toggles = [event.intensity for _, event, action in begun_actions(world, content) if action.toggles_darkness]
    return min(1.0, toggles[-1]) if len(toggles) % 2 else 0.0


def gravity_scale(begun: Sequence[BegunAction]) -> float:
    """What gravity is multiplied by. The latest action counts."""
    for _, call, action in reversed(begun):
        if action.scales_gravity:
            return float(call.intensity)
    return 1.0


def playing_cutscene(world: World, content: Content) -> tuple[RunningAction, ActionCall] | None:
    for active, event, action in begun_actions(world, content):
        if action.is_cutscene:
            return active, event
    return None


def raised_hazards(world: World, content: Content, level: Level) -> list[RaisedHazard]:
    """The traps and areas that actions have made dangerous."""
    raised: list[RaisedHazard] = []
    for active, event, action in begun_actions(world, content):
        if raised and action.switches is not None:  # A trap is as its last switch left it.
            targets = action_targets(event, level, content)
            raised = [(running, call, obj) for running, call, obj in raised if obj not in targets]
        if action.hurts:
            raised += [(active, event, target) for target in action_targets(event, level, content)]
    return raised


def collision_space(tick: Any, begun: Sequence[BegunAction]) -> Space:
    """The level's terrain, with the colliders of its objects where they are now.

    `tick` is a `TickContext` that has all but its space.
    """
    world, content, level = tick.world, tick.content, tick.level
    switches: dict[int, bool] = {}
    for _, event, action in begun:
        for obj in () if action.switches is None else action_targets(event, level, content):
            switches[obj.id] = action.switches
    added = content.registry.added
    if added and any(type(obj.props) in added for obj in level.with_hook.get("collider", ())):
        return _space(tick, switches)  # A plug-in's collider may depend on anything.
    has_colliders = "collider" in level.with_hook
    key = (level, _encode(world.components), *world.absent, *switches.items()) if has_colliders else level
    if (space := _recent_spaces.get(key)) is None:
        if len(_recent_spaces) >= MAX_RECENT_SPACES:
            _recent_spaces.clear()
        space = _recent_spaces[key] = _space(tick, switches)
    return space


def _space(tick: Any, switches: dict[int, bool]) -> Space:
    space = Space(terrain_of(tick.level))
    for obj in tick.with_hook("collider"):
        if collider := obj.props.collider(obj, tick, switches.get(obj.id)):
            if collider.material not in ("solid", "one_way", "hazard"):
                raise ValueError(
                    f"The collider of a {obj.props.type} is {collider.material!r}. Use solid, one_way or hazard."
                )
            (space.traps if collider.material == "hazard" else space.platforms).append(collider)
    return space
