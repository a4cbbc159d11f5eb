"""Reads states and commands of any release by field name, and hashes states in the layout of that release."""

import zlib
from collections.abc import Iterator
from typing import Any, get_origin

import msgspec
from msgspec import inspect as types

from game.loading.problems import BadInput
from game.schema.registry import Registry, per_registry
from game.session import snapshots
from game.session.recordings.file import Checkpoint, Table
from game.session.recordings.migrations import upgraded_state
from game.sim.commands import AnyCommand, Command
from game.sim.state.game import GameState

Layout = dict[str, list[str]]
MAX_FLOAT = 1e9
_SCALAR_TYPES: dict[type, type] = {types.IntType: int, types.StrType: str, types.BoolType: bool, types.FloatType: float}
_COMMANDS: Any = types.type_info(AnyCommand)


@per_registry
def _state_info(registry: Registry) -> types.Type:
    return types.type_info(snapshots.state_type(registry))


def state_from(named: Table, registry: Registry) -> GameState:
    """Reads a state by field names. A removed field is dropped, and a new or retyped field gets its default."""
    state: GameState = _coerce(_state_info(registry), upgraded_state(named))
    return state


def command_from(named: Table) -> Command | None:
    """Reads a command by field names. Returns None if this release does not have the command."""
    return next((_coerce(kind, named) for kind in _COMMANDS.types if _matches_type(kind, named)), None)


def _matches_type(kind: types.Type, value: Any) -> bool:
    if isinstance(kind, types.UnionType):
        return any(_matches_type(member, value) for member in kind.types)
    if isinstance(kind, types.LiteralType):
        return value in kind.values
    if isinstance(kind, types.StructType | types.DictType):
        tag = getattr(kind, "tag", None)
        return isinstance(value, dict) and (tag is None or value.get("type") == tag)
    if isinstance(kind, types.CollectionType | types.TupleType):
        return isinstance(value, list)
    if isinstance(kind, types.FloatType):
        return type(value) in (int, float)
    return type(value) is _SCALAR_TYPES.get(type(kind), type(None))


def _coerce(kind: types.Type, value: Any) -> Any:
    """Converts a value to a type. A value that does not match becomes the type's empty value."""
    matches = _matches_type(kind, value)
    if isinstance(kind, types.UnionType):
        return _coerce(max(kind.types, key=lambda each: (_matches_type(each, value), _matches_type(each, None))), value)
    if isinstance(kind, types.LiteralType):
        return kind.values[kind.values.index(value) if matches else 0]
    if isinstance(kind, types.StructType):
        given = value if matches else {}
        known = [
            f
            for f in kind.fields
            if f.required or (f.encode_name in given and _matches_type(f.type, given[f.encode_name]))
        ]
        return kind.cls(**{field.name: _coerce(field.type, given.get(field.encode_name)) for field in known})
    if isinstance(kind, types.DictType):
        pairs = value.items() if matches else ()
        if isinstance(kind.key_type, types.IntType):  # JSON stores integer keys as text.
            pairs = [(int(key) if isinstance(key, str) and key.isdecimal() else key, item) for key, item in pairs]
        return {key: _coerce(kind.value_type, item) for key, item in pairs if _matches_type(kind.key_type, key)}
    if isinstance(kind, types.TupleType):
        items = dict(enumerate(value if matches else ()))
        return tuple(_coerce(member, items.get(index)) for index, member in enumerate(kind.item_types))
    if isinstance(kind, types.CollectionType):
        entries = [_coerce(kind.item_type, item) for item in (value if matches else ())]
        return entries if isinstance(kind, types.ListType) else tuple(entries)
    if isinstance(kind, types.FloatType) and matches and not abs(value) <= MAX_FLOAT:
        raise BadInput(f"It holds the number {value}, and the limit is {MAX_FLOAT:,.0f}.")
    scalar = _SCALAR_TYPES.get(type(kind))
    return scalar and (scalar(value) if matches else scalar())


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
    values = [value for _, value in flat_fields(state, stored_layout)]
    field_hashes = [
        zlib.crc32(snapshots.save(each)) % 256
        for each in (values if stored_layout == layout(registry) else _in_layout(values, stored_layout))
    ]
    return Checkpoint(state.tick, hash_of(state, stored_layout, registry), bytes(field_hashes))
