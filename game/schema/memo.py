"""Caches what is made from content files, so that moving a slider works again only on the file that it changed."""

from collections.abc import Callable, Mapping
from functools import cached_property
from itertools import compress
from operator import is_, is_not
from typing import Any, TypeVar

T = TypeVar("T")


def changed_keys(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[str]:
    """The keys that were added, removed or given another object. It has no loop in Python, since it sees every file."""
    if list(old) == list(new):
        return list(compress(new, map(is_not, old.values(), new.values())))
    return [*compress(new, map(is_not, map(old.get, new), new.values())), *sorted(old.keys() - new.keys())]


class Index(cached_property[T]):
    """A cached property of the content that is made only from the files whose keys start with one of `sources`."""

    sources: tuple[str, ...]


def index_of(*sources: str) -> Callable[[Callable[[Any], T]], Index[T]]:
    def declare(make: Callable[[Any], T]) -> Index[T]:
        index = Index(make)
        index.sources = sources
        return index

    return declare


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
