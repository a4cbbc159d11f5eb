"""The state as bytes, as a hash, and as named fields for telling two states apart."""

import hashlib
from collections.abc import Iterator
from typing import Any

import msgspec

from game.sim.state import State

save = msgspec.msgpack.Encoder().encode
load = msgspec.msgpack.Decoder(State).decode


def digest(snapshot: bytes) -> str:
    return hashlib.blake2b(snapshot, digest_size=8).hexdigest()


def named(value: Any) -> Any:
    """A state, or any part of one, as plain data with the names of its fields."""
    if isinstance(value, msgspec.Struct):
        return {name: named(getattr(value, name)) for name in value.__struct_fields__}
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
