"""The state as bytes, as a hash, and as named fields for telling two states apart."""

import hashlib
from collections.abc import Iterator
from functools import reduce
from operator import or_
from typing import Any

import msgspec

from game.schema.content import Content
from game.schema.registry import Registry, per_registry
from game.sim.state.attacks import Entity
from game.sim.state.game import GameState

save = msgspec.msgpack.Encoder().encode


@per_registry
def state_type(registry: Registry) -> Any:
    """The type of a whole state, with the structs that the registry's definitions keep in it."""
    structs = registry.classes["component"].values()
    entities = [struct for struct in structs if issubclass(struct, Entity)]
    components = [struct for struct in structs if struct not in entities]
    return GameState[reduce(or_, entities), reduce(or_, components)]  # type: ignore[misc]


@per_registry
def _decoder(registry: Registry) -> msgspec.msgpack.Decoder[GameState]:
    return msgspec.msgpack.Decoder(state_type(registry))


def load(snapshot: bytes, content: Content) -> GameState:
    return _decoder(content.registry).decode(snapshot)


def normalised(state: GameState, registry: Registry) -> GameState:
    """The state as a snapshot would restore it. A plug-in may have put 0 where 0.0 belongs, which would hash otherwise.

    Raises `msgspec.ValidationError` if a plug-in has left a value of the wrong type.
    """
    return _decoder(registry).decode(save(state)) if registry.plugins else state


def canonical(state: GameState, registry: Registry) -> bytes:
    """A snapshot that is the same for any two states that play the same."""
    return save(normalised(state, registry))


def digest(snapshot: bytes) -> str:
    return hashlib.blake2b(snapshot, digest_size=8).hexdigest()


def named(value: Any) -> Any:
    """A state, or any part of one, as plain data under its stored names."""
    if isinstance(value, msgspec.Struct):
        tag = value.__struct_config__.tag
        fields = zip(value.__struct_encode_fields__, msgspec.structs.astuple(value), strict=True)
        return ({"type": tag} if tag else {}) | {name: named(field) for name, field in fields}
    if isinstance(value, dict):
        return {key: named(item) for key, item in value.items()}
    return [named(item) for item in value] if isinstance(value, list | tuple) else value


def differences(a: Any, b: Any, path: str = "") -> Iterator[tuple[str, Any, Any]]:
    """Each field in which two named states differ, even if only as 0 from 0.0, with both values."""
    if isinstance(a, dict) and isinstance(b, dict) and list(a) == list(b):
        for key in a:
            yield from differences(a[key], b[key], f"{path}.{key}" if path else str(key))
    elif isinstance(a, list) and isinstance(b, list) and len(a) == len(b):
        for index, pair in enumerate(zip(a, b, strict=True)):
            yield from differences(*pair, f"{path}.{index}")
    elif repr(a) != repr(b):
        yield path, a, b
