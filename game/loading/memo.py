"""Caches the results of checks on each file, so that moving a slider checks only the changed file again."""

from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")
MAX_ENTRIES = 8192


def cache_by_identity(function: Callable[..., T]) -> Callable[..., T]:
    """Caches a function of a key and validated tables. Tables are compared by identity, since equality is slow."""
    cache: dict[tuple[object, ...], tuple[T, object]] = {}  # Holds the tables, so their ids are not reused.

    def cached(key: str, *tables: Any) -> T:
        if (identity := (key, *map(id, tables))) not in cache:
            if len(cache) >= MAX_ENTRIES:
                cache.clear()
            cache[identity] = function(key, *tables), tables
        return cache[identity][0]

    return cached
