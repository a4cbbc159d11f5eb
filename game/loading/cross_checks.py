"""Runs the checks across files. After an edit, it runs only those that look at what has changed."""

from collections.abc import Iterator
from functools import cache
from types import ModuleType
from typing import Any
from weakref import WeakKeyDictionary

from game.discovery import modules_of
from game.loading.problems import Problem
from game.schema import content_keys as keys
from game.schema.content import Content
from game.schema.file_types import file_types
from game.schema.memo import changed_keys

_results: WeakKeyDictionary[Content, dict[ModuleType, list[Problem]]] = WeakKeyDictionary()


@cache
def _checks() -> list[ModuleType]:
    return [module for module in modules_of("game.loading.checks") if hasattr(module, "check")]


def problems_across_files(content: Content, previous: Content | None) -> list[Problem]:
    kept = _results_that_hold(previous, content) if previous else {}
    _results[content] = {module: kept[module] if module in kept else [*module.check(content)] for module in _checks()}
    return [problem for problems in _results[content].values() for problem in problems]


def _results_that_hold(old: Content, new: Content) -> dict[ModuleType, list[Problem]]:
    if old.registry is not new.registry:
        return {}
    retuned, rewritten = _changes(old, new)
    return {
        module: problems
        for module, problems in _results.get(old, {}).items()
        if not any(key.startswith(getattr(module, "USES_FILES", "")) for key in rewritten)
        and not any(key.startswith(getattr(module, "USES_NUMBERS_OF", "")) for key in retuned)
    }


def problems_without_required_file(content: Content) -> Iterator[Problem]:
    """Runs the checks while a required file is unusable. Each check stops when it asks for that file."""
    for module in _checks():
        try:
            yield from module.check(content)
        except KeyError as missing:
            if missing.args[0] not in file_types():
                raise


def _changes(old: Content, new: Content) -> tuple[list[str], list[str]]:
    """The keys of the files in which only numbers have changed, and those of the other changed files and levels."""
    retuned: list[str] = []
    rewritten = [*map(keys.level, changed_keys(old.levels, new.levels))]
    for name in dict.fromkeys([*changed_keys(old.documents, new.documents), *changed_keys(old.tables, new.tables)]):
        is_valid = name in old.tables and name in new.tables
        is_retuned = is_valid and _same_but_for_numbers(old.documents.get(name), new.documents.get(name))
        (retuned if is_retuned else rewritten).append(name)
    return retuned, rewritten


def _same_but_for_numbers(old: Any, new: Any) -> bool:
    """A 0 often turns something off, so a change to it or from it counts as more than one of a number."""
    if isinstance(old, dict) and isinstance(new, dict):
        return list(old) == list(new) and all(map(_same_but_for_numbers, old.values(), new.values()))
    if isinstance(old, list) and isinstance(new, list):
        return len(old) == len(new) and all(map(_same_but_for_numbers, old, new))
    if {type(old), type(new)} <= {int, float}:
        return bool(old) == bool(new)
    return type(old) is type(new) and bool(old == new)
