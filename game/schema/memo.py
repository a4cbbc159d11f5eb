"""Caches results for each content file, so that moving a slider checks again only the file that it changed."""

from collections.abc import Callable
from operator import is_
from typing import Any, TypeVar

T = TypeVar("T")


def cache_by_identity(function: Callable[..., T]) -> Callable[..., T]:
    """Caches a function of a key and tables by the tables' identity, since comparing them is as slow as the work.

    Only the latest result for each key is kept, so old tables and the plug-ins behind them can be freed. Arguments that
    are given by name must not change the result.
    """
    latest: dict[str, tuple[tuple[Any, ...], T]] = {}

    def cached(key: str, *tables: Any, **others: Any) -> T:
        entry = latest.get(key)
        if entry is None or not all(map(is_, entry[0], tables)):
            entry = latest[key] = tables, function(key, *tables, **others)
        return entry[1]

    return cached
