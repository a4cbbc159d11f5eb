"""Compares two versions of the content files key by key, and does a three-way merge of them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from game.loading.keys import name_of, resolve_path, value_at, with_value
from game.schema.content import Document
from game.schema.file_types import PRESETS
from game.schema.memo import changed_keys

ParsedFiles = Mapping[str, Document]  # Parsed content files and presets, by key.


@dataclass(frozen=True)
class ValueChange:
    """One value that differs. None means that it is absent. With an empty path, a whole file is added or deleted."""

    file: str
    path: tuple[str, ...]
    before: Any
    after: Any

    @property
    def key(self) -> str:
        """The key of the changed setting. In a preset, the path is already the whole key."""
        return ".".join(self.path if self.path and is_preset(self.file) else (self.file, *self.path))


def is_preset(file: str) -> bool:
    return file.startswith(f"{PRESETS}.")


def same_value(first: Any, second: Any) -> bool:
    """Equality as a designer sees it: 6 equals 6.0 and nan equals nan, but 1 does not equal true."""
    if first is second:
        return True
    if isinstance(first, dict) and isinstance(second, dict):
        return first.keys() == second.keys() and all(same_value(item, second[name]) for name, item in first.items())
    if isinstance(first, list) and isinstance(second, list):
        return len(first) == len(second) and all(map(same_value, first, second))
    is_equal = first == second and isinstance(first, bool) == isinstance(second, bool)
    return bool(is_equal) or repr(first) == repr(second)


def diff_files(old: ParsedFiles, new: ParsedFiles) -> list[ValueChange]:
    """Every value that differs between two versions of the files."""
    differing = sorted(changed_keys(old, new))
    return [change for name in differing for change in _diff_values(name, (), old.get(name), new.get(name))]


def _diff_values(file: str, path: tuple[str, ...], old: Any, new: Any) -> Iterator[ValueChange]:
    if same_value(old, new):
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for name in {**old, **new}:
            yield from _diff_values(file, (*path, name), old.get(name), new.get(name))
    elif (ids := _entry_ids(old)) and ids == _entry_ids(new):
        for name, *pair in zip(ids, old, new, strict=True):
            yield from _diff_values(file, (*path, name), *pair)
    else:
        yield ValueChange(file, path, old, new)


def _entry_ids(entries: Any) -> list[str]:
    """The ids in a list of tables. Empty unless every entry has an id and no two are equal."""
    if not isinstance(entries, list) or not all(isinstance(entry, dict) and "id" in entry for entry in entries):
        return []
    names = [name_of(entry, index) for index, entry in enumerate(entries)]
    return names if len(set(names)) == len(names) else []


def with_file_value(files: ParsedFiles, file: str, path: Sequence[str], value: Any) -> dict[str, Document]:
    """A copy of the files with one value set, or removed if it is None. An empty path means the whole file."""
    changed = {**files, file: with_value(files.get(file, {}), path, value)}
    if changed[file] is None:
        del changed[file]
    return changed


def merge_files(base: ParsedFiles, ours: ParsedFiles, theirs: ParsedFiles) -> tuple[ParsedFiles, list[ValueChange]]:
    """A three-way merge: applies our changes since `base` to `theirs`.

    Returns the merged files and the conflicts, which are the values that both sides changed. Ours wins in the merged
    files, and each conflict goes from their value to ours.
    """
    merged = theirs
    conflicts = []
    for change in diff_files(base, ours):
        file = change.file
        path = change.path
        our_value = change.after
        if theirs.get(file) is base.get(file):
            merged = with_file_value(merged, file, (), ours.get(file))
            continue
        if path and not isinstance(value_at(theirs.get(file), path[:-1]), dict):
            # They removed the table that held the value, so the conflict covers that whole table.
            path = path[: len(resolve_path(theirs[file], path[:-1])) + 1] if file in theirs else ()
            while path and not isinstance(value_at(theirs[file], path[:-1]), dict):
                path = path[:-1]
            our_value = value_at(ours.get(file), path)
        their_value = value_at(theirs.get(file), path)
        if not same_value(their_value, our_value):
            merged = with_file_value(merged, file, path, our_value)
            conflict = ValueChange(file, path, their_value, our_value)
            if not same_value(their_value, value_at(base.get(file), path)) and conflict not in conflicts:
                conflicts.append(conflict)
    return merged, conflicts
