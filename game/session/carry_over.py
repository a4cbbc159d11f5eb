"""Fits a state to another version of the plug-ins. Their state is carried over by the names of structs and fields."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, TypeVar

import msgspec
from msgspec import inspect as types

from game.loading.plugins.declarations import problem_at
from game.loading.problems import BadInput, Problem
from game.schema.content import Content
from game.schema.registry import Registry, definition_name
from game.session import snapshots
from game.session.by_name import coerce
from game.sim.state.attacks import Entity
from game.sim.state.base import Component, SavedComponent
from game.sim.state.game import GameState
from game.sim.state.player import Progress

C = TypeVar("C", bound=Component)
FALLBACK_PLAYER_STATE = "air"  # The next tick turns it into whichever free state fits.


def carry_over(state: GameState, content: Content) -> None:
    """Changes the state in place. It does nothing to one that fits already."""
    registry = content.registry
    world, player = state.room.world, state.room.player
    world.entities = [kept for entity in world.entities if (kept := _converted(entity, registry))]
    components = {
        name: {owner: new for owner, component in by_owner.items() if (new := _converted(component, registry))}
        for name, by_owner in world.components.items()
    }
    world.components = {name: by_owner for name, by_owner in components.items() if by_owner}
    carry_over_progress(state.progress, registry)

    if player.state not in registry.player_states:
        player.state = FALLBACK_PLAYER_STATE
    if player.action not in registry.player_states:
        player.action = None
    player.pressed_at = {button: at for button, at in player.pressed_at.items() if button in registry.buttons}
    for enemy in state.room.enemies:
        if enemy.state not in registry.enemy_states and enemy.kind in content.enemies:
            enemy.state = content.enemies[enemy.kind].default_state


def carry_over_progress(progress: Progress, registry: Registry) -> list[str]:
    """Saved state that no plug-in declares is set aside, and is taken up again when one does.

    Returns the fields whose values no longer fit. The struct that held them is set aside too, as `NAME.previous`.
    """
    dropped = []
    for name, component in list(progress.components.items()):
        if type(component) is not registry.classes["component"].get(name):
            progress.unclaimed[name] = msgspec.json.encode(snapshots.named(progress.components.pop(name))).decode()
    for name, stored in list(progress.unclaimed.items()):
        if (struct := registry.classes["component"].get(name)) and issubclass(struct, SavedComponent):
            with suppress(BadInput, msgspec.DecodeError):  # What cannot be read stays where it is.
                old = msgspec.json.decode(stored, type=dict[str, Any])
                progress.components[name] = coerce(types.type_info(struct), old)
                del progress.unclaimed[name]
                new = msgspec.json.decode(msgspec.json.encode(snapshots.named(progress.components[name])))
                if lost := [f"{name}.{field}" for field, value in old.items() if new.get(field) != value]:
                    progress.unclaimed[f"{name}.previous"] = stored
                    dropped += lost
    return dropped


def _converted(old: C, registry: Registry) -> C | None:
    """A component or an entity as the registry's version of its struct. None if the registry has none."""
    struct = registry.classes["component"].get(definition_name(type(old)))
    if struct is type(old):
        return old
    if struct is None or issubclass(struct, Entity) != isinstance(old, Entity):
        return None
    converted: C = coerce(types.type_info(struct), snapshots.named(old))
    return converted


def carry_over_warnings(old: Registry, new: Registry) -> Iterator[Problem]:
    """What a state loses when it is carried from one registry to another."""
    for name in old.plugins.keys() - new.plugins.keys():
        message = "This plug-in is gone, with its state in the room. The timeline and saves keep what it had."
        yield Problem(message, file=old.plugins[name].file, severity="warning")
    for name, struct in new.classes["component"].items():
        before = old.classes["component"].get(name, struct)
        if before is not struct and (plugin := new.plugin_of(struct)):
            was = _field_types(before)
            for field, kind in _field_types(struct).items():
                if was.get(field, kind) != kind:
                    message = f"{name}.{field} has a new type. A value that does not fit it starts from the default."
                    yield problem_at(plugin, struct, f"{message} The timeline keeps the old one.", "warning")


def _field_types(struct: Any) -> dict[str, Any]:
    return {field.encode_name: field.type for field in msgspec.structs.fields(struct)}
