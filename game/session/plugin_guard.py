"""Checks the state that a tick with plug-ins has left, so that a bad value fails the tick that made it."""

import re
from typing import Any

import msgspec

from game.loading.plugins.errors import PluginError, is_from_plugin
from game.loading.problems import Problem
from game.schema.content import Content
from game.schema.registry import PLUGINS_FOLDER
from game.session import snapshots
from game.session.by_name import MAX_FLOAT
from game.sim.context import TickContext
from game.sim.hits import active_hitboxes
from game.sim.interaction import usable_object
from game.sim.prompt import Prompt
from game.sim.state.game import GameState


def check_after_tick(state: GameState, content: Content) -> None:
    """Raises if the state cannot be stored, or if a hook fails that the view would call on it."""
    try:
        snapshots.normalised(state, content.registry)
    except msgspec.ValidationError as error:
        raise _bad_value(_wrong_type_message(state, error)) from error
    room = state.room
    for actor in (room.player, *room.foes):
        if not abs(actor.x) + abs(actor.y) + abs(actor.vx) + abs(actor.vy) <= MAX_FLOAT:
            values = f"({actor.x}, {actor.y}) and ({actor.vx}, {actor.vy})"
            raise _bad_value(f"an actor's position and velocity cannot be {values}.")
    for struct in (*state.progress.components.values(), *room.world.entities):
        _check_numbers(struct)
    for by_owner in room.world.components.values():
        for struct in by_owner.values():
            _check_numbers(struct)
    tick = TickContext(state, content)
    active_hitboxes(tick)
    if (obj := usable_object(tick)) and not isinstance(prompt := obj.props.prompt(obj, tick), Prompt | str):
        raise _bad_value(f"the prompt of a {obj.props.type} cannot be {prompt!r}. It must be text or a Prompt.")


def as_plugin_error(error: BaseException, tick: int) -> PluginError:
    """Any error of a tick with plug-ins, located as well as it can be."""
    if isinstance(error, PluginError):
        located = error
    elif is_from_plugin(error):
        located = PluginError.of(error)
    else:
        located = PluginError.of(error, PLUGINS_FOLDER, f"Tick {tick} failed, perhaps on a value that a plug-in left. ")
    located.tick = tick
    located.__cause__ = error.__cause__ if located is error else error
    return located


def _bad_value(message: str) -> PluginError:
    return PluginError([Problem(f"A plug-in left a bad value: {message}", file=PLUGINS_FOLDER)])


def _check_numbers(struct: msgspec.Struct) -> None:
    for name, value in zip(struct.__struct_fields__, msgspec.structs.astuple(struct), strict=True):
        if not _is_in_range(value):
            limit = f"A float must be within {MAX_FLOAT:,.0f} of 0."
            raise _bad_value(f"{type(struct).__name__}.{name} cannot be {repr(value)[:60]}. {limit}")


def _is_in_range(value: Any) -> bool:
    if isinstance(value, float):
        return abs(value) <= MAX_FLOAT
    if isinstance(value, dict | list | tuple):
        return all(map(_is_in_range, value.values() if isinstance(value, dict) else value))
    return True


def _wrong_type_message(state: GameState, error: msgspec.ValidationError) -> str:
    """Words an error from decoding a state with the field's name, where msgspec gives its position."""
    message, _, place = str(error).partition(" - at ")
    value: Any = state
    path = []
    for index in re.findall(r"\[(\d+|\.\.\.)\]", place):
        if isinstance(value, msgspec.Struct):
            name = value.__struct_fields__[int(index) - bool(value.__struct_config__.tag)]
            path.append(name)
            value = getattr(value, name)
        elif isinstance(value, dict):  # msgspec does not say which key it was.
            key = next((key for key, item in value.items() if _has_wrong_type(item)), next(iter(value)))
            path.append(str(key))
            value = value[key]
        else:
            path.append(index)
            value = value[int(index)]
    return f"{'.'.join(path)} cannot be {repr(value)[:60]}. {message}."


def _has_wrong_type(value: Any) -> bool:
    if isinstance(value, dict):
        return any(map(_has_wrong_type, value.values()))
    try:
        msgspec.msgpack.decode(snapshots.save(value), type=type(value))
    except msgspec.ValidationError:
        return True
    return False
