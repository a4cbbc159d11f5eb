"""The differences between two versions of the files, key by key, and laying them over a third."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from game.loading.keys import name_of, reach, value_at, with_value
from game.schema.catalogue import PRESETS
from game.schema.content import Document

Files = Mapping[str, Document]  # Parsed content files and presets, by key.


@dataclass(frozen=True)
class Change:
    """None stands for what is not there. With no path it is a whole file that comes or goes."""

    file: str
    path: tuple[str, ...]
    before: Any
    after: Any

    @property
    def key(self) -> str:
        """The setting that it is to. A preset's paths are keys themselves."""
        return ".".join(self.path if self.path and is_preset(self.file) else (self.file, *self.path))


def is_preset(file: str) -> bool:
    return file.startswith(f"{PRESETS}.")


def same(a: Any, b: Any) -> bool:
    """As a designer sees it: 6 is 6.0, but 1 is not true."""
    if a is b:
        return True
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(same(item, b[name]) for name, item in a.items())
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(map(same, a, b))
    return bool(a == b and isinstance(a, bool) == isinstance(b, bool)) or repr(a) == repr(b)  # The last for nan.


def between(old: Files, new: Files) -> list[Change]:
    differing = sorted(name for name in {**old, **new} if old.get(name) is not new.get(name))
    return [change for name in differing for change in _between(name, (), old.get(name), new.get(name))]


def _between(file: str, path: tuple[str, ...], old: Any, new: Any) -> Iterator[Change]:
    if same(old, new):
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for name in {**old, **new}:
            yield from _between(file, (*path, name), old.get(name), new.get(name))
    elif (ids := _ids(old)) and ids == _ids(new):
        for name, *pair in zip(ids, old, new, strict=True):
            yield from _between(file, (*path, name), *pair)
    else:
        yield Change(file, path, old, new)


def _ids(entries: Any) -> list[str]:
    """The names in a list of tables, if each has its own."""
    if not isinstance(entries, list) or not all(isinstance(entry, dict) and "id" in entry for entry in entries):
        return []
    names = [name_of(entry, index) for index, entry in enumerate(entries)]
    return names if len(set(names)) == len(names) else []


def with_part(files: Files, file: str, path: Sequence[str], value: Any) -> dict[str, Document]:
    """The files with one value, or one whole file, put in or taken out."""
    changed = {**files, file: with_value(files.get(file, {}), path, value)}
    return {name: data for name, data in changed.items() if data is not None}


def carried(base: Files, ours: Files, theirs: Files) -> tuple[Files, list[Change]]:
    """Theirs with all that we changed from the base, and our changes to what they changed too, from theirs to ours."""
    merged, clashes = theirs, []
    for change in between(base, ours):
        file, path, after = change.file, change.path, change.after
        if theirs.get(file) is base.get(file):
            merged = with_part(merged, file, (), ours.get(file))
            continue
        if path and not isinstance(value_at(theirs.get(file), path[:-1]), dict):
            # What held it is gone, so all of that is at stake.
            path = path[: len(reach(theirs[file], path[:-1])) + 1] if file in theirs else ()
            while path and not isinstance(value_at(theirs[file], path[:-1]), dict):
                path = path[:-1]
            after = value_at(ours.get(file), path)
        there = value_at(theirs.get(file), path)
        if not same(there, after):
            merged = with_part(merged, file, path, after)
            clash = Change(file, path, there, after)
            if not same(there, value_at(base.get(file), path)) and clash not in clashes:
                clashes.append(clash)
    return merged, clashes
