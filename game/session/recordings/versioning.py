"""Reads states and commands of any release by field name, and hashes states in the layout of that release."""

import zlib
from collections.abc import Iterator
from typing import Any, get_origin

import msgspec
from msgspec import inspect as types

from game.schema.registry import Registry, per_registry
from game.session import snapshots
from game.session.by_name import coerce, matches_type
from game.session.recordings.file import Checkpoint, Table
from game.session.recordings.migrations import upgraded_state
from game.sim.commands import AnyCommand, Command
from game.sim.state.game import GameState

Layout = dict[str, list[str]]
_COMMANDS: Any = types.type_info(AnyCommand)


@per_registry
def _state_info(registry: Registry) -> types.Type:
    return types.type_info(snapshots.state_type(registry))


def state_from(named: Table, registry: Registry) -> GameState:
    """Reads a state by field names. A removed field is dropped, and a new or retyped field gets its default."""
    state: GameState = coerce(_state_info(registry), upgraded_state(named))
    return state


def command_from(named: Table) -> Command | None:
    """Reads a command by field names. Returns None if this release does not have the command."""
    return next((coerce(kind, named) for kind in _COMMANDS.types if matches_type(kind, named)), None)


def stored_name(struct: Any) -> str:
    return str(struct.__struct_config__.tag or struct.stored_as)


@per_registry
def layout(registry: Registry) -> Layout:
    """The stored fields of each struct of the state, in this release."""
    found: Layout = {}

    def visit(kind: Any) -> None:
        if isinstance(kind, types.StructType):
            found[stored_name(get_origin(kind.cls) or kind.cls)] = [field.encode_name for field in kind.fields]
        inner = [getattr(kind, name) for name in ("item_type", "value_type") if hasattr(kind, name)]
        inner += [*getattr(kind, "types", ()), *getattr(kind, "item_types", ())]
        for each in (*inner, *(field.type for field in getattr(kind, "fields", ()))):
            visit(each)

    visit(_state_info(registry))
    return found


def _in_layout(value: Any, stored_layout: Layout) -> Any:
    """A part of the state with the fields that it had in another release, in the order that they had."""
    if isinstance(value, msgspec.Struct):
        tag = value.__struct_config__.tag
        return [tag] * bool(tag) + [_in_layout(item, stored_layout) for _, item in _members(value, stored_layout)]
    if isinstance(value, dict):
        return {key: _in_layout(item, stored_layout) for key, item in value.items()}
    return [_in_layout(item, stored_layout) for item in value] if isinstance(value, list | tuple) else value


def _members(record: msgspec.Struct, stored_layout: Layout) -> list[tuple[str, Any]]:
    own = dict(zip(record.__struct_encode_fields__, msgspec.structs.astuple(record), strict=True))
    return [(name, own.get(name)) for name in dict.fromkeys(stored_layout.get(stored_name(record), own))]


def hash_of(state: GameState, stored_layout: Layout, registry: Registry) -> str:
    state = snapshots.normalised(state, registry)
    return snapshots.digest(
        snapshots.save(state if stored_layout == layout(registry) else _in_layout(state, stored_layout))
    )


def flat_fields(record: msgspec.Struct, stored_layout: Layout, path: str = "") -> Iterator[tuple[str, Any]]:
    """Yields each field with its path. A struct yields True and then its own fields. A list is yielded whole."""
    for name, value in _members(record, stored_layout):
        if isinstance(value, msgspec.Struct):
            yield path + name, True
            yield from flat_fields(value, stored_layout, f"{path}{name}.")
        else:
            yield path + name, value


def checkpoint_of(state: GameState, stored_layout: Layout, registry: Registry) -> Checkpoint:
    state = snapshots.normalised(state, registry)
    values = [value for _, value in flat_fields(state, stored_layout)]
    field_hashes = [
        zlib.crc32(snapshots.save(each)) % 256
        for each in (values if stored_layout == layout(registry) else _in_layout(values, stored_layout))
    ]
    return Checkpoint(state.tick, hash_of(state, stored_layout, registry), bytes(field_hashes))
