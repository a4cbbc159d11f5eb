"""States and commands across releases: read by their fields' names, and hashed by the fields that they had then."""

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
LARGEST = 1e9
_LEAVES: dict[type, type] = {types.IntType: int, types.StrType: str, types.BoolType: bool, types.FloatType: float}
_COMMANDS: Any = types.type_info(AnyCommand)


@per_registry
def _state_info(registry: Registry) -> types.Type:
    return types.type_info(snapshots.state_type(registry))


def state_from(named: Table, registry: Registry) -> GameState:
    """A field that is gone is dropped. One that is new, or has changed its type, starts from its default."""
    state: GameState = _fitted(_state_info(registry), upgraded_state(named))
    return state


def command_from(named: Table) -> Command | None:
    """None for one that this release does not have."""
    return next((_fitted(kind, named) for kind in _COMMANDS.types if _suits(kind, named)), None)


def _suits(kind: types.Type, value: Any) -> bool:
    if isinstance(kind, types.UnionType):
        return any(_suits(member, value) for member in kind.types)
    if isinstance(kind, types.LiteralType):
        return value in kind.values
    if isinstance(kind, types.StructType | types.DictType):
        tag = getattr(kind, "tag", None)
        return isinstance(value, dict) and (tag is None or value.get("type") == tag)
    if isinstance(kind, types.CollectionType | types.TupleType):
        return isinstance(value, list)
    if isinstance(kind, types.FloatType):
        return type(value) in (int, float)
    return type(value) is _LEAVES.get(type(kind), type(None))


def _fitted(kind: types.Type, value: Any) -> Any:
    """The value as one of this type, or the type's blank if it is no such thing."""
    suits = _suits(kind, value)
    if isinstance(kind, types.UnionType):
        return _fitted(max(kind.types, key=lambda each: (_suits(each, value), _suits(each, None))), value)
    if isinstance(kind, types.LiteralType):
        return kind.values[kind.values.index(value) if suits else 0]
    if isinstance(kind, types.StructType):
        given = value if suits else {}
        known = [
            f for f in kind.fields if f.required or (f.encode_name in given and _suits(f.type, given[f.encode_name]))
        ]
        return kind.cls(**{field.name: _fitted(field.type, given.get(field.encode_name)) for field in known})
    if isinstance(kind, types.DictType):
        pairs = value.items() if suits else ()
        if isinstance(kind.key_type, types.IntType):  # JSON has spelt them.
            pairs = [(int(key) if isinstance(key, str) and key.isdecimal() else key, item) for key, item in pairs]
        return {key: _fitted(kind.value_type, item) for key, item in pairs if _suits(kind.key_type, key)}
    if isinstance(kind, types.TupleType):
        items = dict(enumerate(value if suits else ()))
        return tuple(_fitted(member, items.get(index)) for index, member in enumerate(kind.item_types))
    if isinstance(kind, types.CollectionType):
        entries = [_fitted(kind.item_type, item) for item in (value if suits else ())]
        return entries if isinstance(kind, types.ListType) else tuple(entries)
    if isinstance(kind, types.FloatType) and suits and not abs(value) <= LARGEST:
        raise BadInput(f"It holds the number {value}, and the limit is {LARGEST:,.0f}.")
    leaf = _LEAVES.get(type(kind))
    return leaf and (leaf(value) if suits else leaf())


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


def _as_then(value: Any, then: Layout) -> Any:
    """A part of the state with the fields that it had in another release, in the order that they had."""
    if isinstance(value, msgspec.Struct):
        tag = value.__struct_config__.tag
        return [tag] * bool(tag) + [_as_then(item, then) for _, item in _members(value, then)]
    if isinstance(value, dict):
        return {key: _as_then(item, then) for key, item in value.items()}
    return [_as_then(item, then) for item in value] if isinstance(value, list | tuple) else value


def _members(record: msgspec.Struct, then: Layout) -> list[tuple[str, Any]]:
    own = dict(zip(record.__struct_encode_fields__, msgspec.structs.astuple(record), strict=True))
    return [(name, own.get(name)) for name in dict.fromkeys(then.get(stored_name(record), own))]


def hash_of(state: GameState, then: Layout, registry: Registry) -> str:
    return snapshots.digest(snapshots.save(state if then == layout(registry) else _as_then(state, then)))


def fields_of(record: msgspec.Struct, then: Layout, path: str = "") -> Iterator[tuple[str, Any]]:
    """Each field by its path. A record gives True, for being there, and then its own fields; a list stays whole."""
    for name, value in _members(record, then):
        if isinstance(value, msgspec.Struct):
            yield path + name, True
            yield from fields_of(value, then, f"{path}{name}.")
        else:
            yield path + name, value


def checkpoint_of(state: GameState, then: Layout, registry: Registry) -> Checkpoint:
    values = [value for _, value in fields_of(state, then)]
    marks = [
        zlib.crc32(snapshots.save(each)) % 256
        for each in (values if then == layout(registry) else _as_then(values, then))
    ]
    return Checkpoint(state.tick, hash_of(state, then, registry), bytes(marks))
