"""Runs the checks across files. After a slider has moved, it runs only those that look at that file's numbers."""

from collections.abc import Iterator
from functools import cache
from types import ModuleType
from typing import Any
from weakref import WeakKeyDictionary

from game.discovery import modules_of
from game.loading.problems import Problem
from game.schema.content import Content
from game.schema.file_types import file_types

_results: WeakKeyDictionary[Content, dict[ModuleType, list[Problem]]] = WeakKeyDictionary()


@cache
def _checks() -> list[ModuleType]:
    return [module for module in modules_of("game.loading.checks") if hasattr(module, "check")]


def problems_across_files(content: Content, previous: Content | None) -> list[Problem]:
    retuned = _retuned_files(previous, content) if previous and previous in _results else None
    results = _results[content] = {}
    for module in _checks():
        prefixes = getattr(module, "USES_NUMBERS_OF", ("",))
        if previous and retuned is not None and not any(name.startswith(prefixes) for name in retuned):
            results[module] = _results[previous][module]
        else:
            results[module] = list(module.check(content))
    return [problem for problems in results.values() for problem in problems]


def problems_without_required_file(content: Content) -> Iterator[Problem]:
    """Runs the checks while a required file is unusable. Each check stops when it asks for that file."""
    for module in _checks():
        try:
            yield from module.check(content)
        except KeyError as missing:
            if missing.args[0] not in file_types():
                raise


def _retuned_files(old: Content, new: Content) -> list[str] | None:
    """The files that differ, or None if anything but numbers does."""
    is_alike = (
        old.registry is new.registry
        and old.documents.keys() == new.documents.keys()
        and old.tables.keys() == new.tables.keys()
        and old.levels == new.levels
    )
    changed = [name for name, data in new.documents.items() if is_alike and data is not old.documents[name]]
    return (
        changed
        if is_alike and all(_same_but_for_numbers(old.documents[it], new.documents[it]) for it in changed)
        else None
    )


def _same_but_for_numbers(old: Any, new: Any) -> bool:
    if isinstance(old, dict) and isinstance(new, dict):
        return list(old) == list(new) and all(map(_same_but_for_numbers, old.values(), new.values()))
    if isinstance(old, list) and isinstance(new, list):
        return len(old) == len(new) and all(map(_same_but_for_numbers, old, new))
    return {type(old), type(new)} <= {int, float} or (type(old) is type(new) and old == new)
