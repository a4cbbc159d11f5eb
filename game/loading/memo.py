"""Keeps what was worked out about a file, so that a slider's move checks again only what it changed."""

from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")
MOST_KEPT = 8192


def per_table(work: Callable[..., T]) -> Callable[..., T]:
    """For a function of a key and validated tables. Those go by identity: comparing them is as slow as the work."""
    kept: dict[tuple[object, ...], tuple[T, object]] = {}  # Each holds its tables, or their ids could be used again.

    def remembering(key: str, *tables: Any) -> T:
        if (identity := (key, *map(id, tables))) not in kept:
            if len(kept) >= MOST_KEPT:
                kept.clear()
            kept[identity] = work(key, *tables), tables
        return kept[identity][0]

    return remembering
