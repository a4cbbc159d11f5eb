"""Content into a recording and out again, mended where a later release asks for other settings."""

import json
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from typing import Any

import msgspec

from game.loading.assembly import Patch, assemble, validated
from game.loading.keys import changed_values, split_key, value_at, with_value
from game.loading.problems import BadInput, Problem, errors_in
from game.schema.content import Content, Document
from game.schema.level import Level
from game.schema.registry import Registry, validator
from game.session.recordings.file import Change, Table

MOST_MENDS = 12  # Rounds. Each may bring the next error to light.
UNSEEN = "unseen"  # The digest of a level that is stored without its shapes.
FARTHEST = 1_000_000  # Tiles.
MOST_AREA = 500_000_000  # Square tiles, of all a level's shapes together.


def stored_change(patch: Patch, visited: Collection[str], registry: Registry) -> Change:
    """Pictures stay behind, with their paths. Of a level that was never entered, only what others refer to goes."""

    def plain(name: str, level: Level | None) -> Table | None:
        if level is None:
            return None
        bare = replace(level, backdrops=(), file="")
        bare = bare if name in visited else replace(bare, shapes=(), digest=UNSEEN)
        table: Table = validator(Level, registry).dump_python(bare, by_alias=True)
        return table

    return Change(patch.documents, {name: plain(name, level) for name, level in patch.levels.items()})


class Unpacker:
    """Makes content of a recording's changes, one after another. `mended` names what had to be today's instead."""

    def __init__(self, today: Content, start: Content | None = None) -> None:
        self.today = today
        self.mended: dict[str, None] = {}
        self._last = start

    def after(self, change: Change) -> Content:
        last, today = self._last, self.today
        documents = dict(last.documents) if last else {}
        levels = dict(last.levels) if last else {}
        for name, data in change.documents.items():
            ours = today.documents.get(name)  # Compared as text, since the order of an enemy's rows counts.
            _put(documents, name, ours if data == ours and repr(data) == repr(ours) else data)
        for name, table in change.levels.items():
            _put(levels, name, None if table is None else self._level(name, table))
        dragged = last and not change.levels and _with_other_numbers(last, documents, change.documents)
        self._last = dragged or self._assembled(documents, levels or dict(today.levels))
        return self._last

    def _level(self, name: str, table: Table) -> Level | None:
        ours = self.today.levels.get(name)
        try:
            level: Level = validator(Level, self.today.registry).validate_json(
                json.dumps({**table, "backdrops": [], "file": ""})
            )
        except (ValueError, TypeError, RecursionError):
            self.mended[f"levels.{name}"] = None
            return ours
        _check_size(name, level)
        if ours and ours.digest == level.digest:
            same = (ours.shapes, ours.objects, ours.spawn) == (level.shapes, level.objects, level.spawn)
            return ours if same else replace(level, backdrops=ours.backdrops)
        return replace(level, shapes=tuple(replace(shape, tiled=False) for shape in level.shapes))

    def _assembled(self, documents: dict[str, Document], levels: dict[str, Level]) -> Content:
        for _ in range(MOST_MENDS):
            try:
                content, problems = assemble(documents, levels, self.today.registry, self._last or self.today)
            except (TypeError, ValueError, LookupError, RecursionError) as error:  # Not what TOML or Tiled can hold.
                raise BadInput(f"Its content is damaged: {error}.") from None
            if content:
                return content
            for problem in errors_in(problems):
                self._mend(problem, documents, levels)
        self.mended["all the content"] = None
        return self.today

    def _mend(self, problem: Problem, documents: dict[str, Document], levels: dict[str, Level]) -> None:
        """Takes today's value for the key, or else for the nearest table round it that differs."""
        ours = self.today.documents
        self.mended[problem.key or "a level"] = None
        with suppress(BadInput):
            name, path = split_key(problem.key, {*documents, *ours})
            for depth in range(len(path), 0, -1):
                wanted = value_at(ours.get(name), path[:depth])
                if name in documents and wanted != value_at(documents[name], path[:depth]):
                    with suppress(KeyError):
                        documents[name] = with_value(documents[name], path[:depth], wanted)
                        return
            if documents.get(name) != ours.get(name):
                _put(documents, name, ours.get(name))
                return
        # The fault lies between files, so what the recording lacks may be the cure.
        documents |= {name: data for name, data in ours.items() if name not in documents}
        levels |= {name: level for name, level in self.today.levels.items() if name not in levels}


def changed_content(content: Content, change: Table) -> Content:
    """The content after a change that a script holds. Unlike a recording's, it is refused if any of it is invalid."""
    unpacker = Unpacker(content, start=content)
    try:
        changed = unpacker.after(msgspec.convert(change, Change))
    except msgspec.ValidationError as error:
        raise BadInput(f"This is not a change of content: {error}.") from None
    if unpacker.mended:
        raise BadInput(f"This change leaves errors in {', '.join(unpacker.mended)}. Export the script again.")
    return changed


def _with_other_numbers(last: Content, documents: dict[str, Document], changed: Collection[str]) -> Content | None:
    """None if more than numbers differ. A dragged slider leaves an edit on each tick, and those break no reference."""
    old, new = ({name: shelf.get(name) for name in changed} for shelf in (last.documents, documents))
    with suppress(BadInput, TypeError, ValueError, LookupError, RecursionError):  # The full check then says what.
        if all(type(value) in (int, float) for value in changed_values(old, new).values()):
            tables = {name: validated(name, documents[name], last.registry) for name in changed}
            return replace(last, documents=documents, tables={**last.tables, **tables})
    return None


def _put(shelf: dict[str, Any], name: str, value: Any) -> None:
    if value is None:
        shelf.pop(name, None)
    else:
        shelf[name] = value


def _check_size(name: str, level: Level) -> None:
    points = [level.spawn, (level.width, level.height), *(point for shape in level.shapes for point in shape.points)]
    points += [point for it in level.objects for point in ((it.x, it.y), (it.width, it.height), *it.route)]
    if not all(abs(number) <= FARTHEST for point in points for number in point):
        raise BadInput(f"Its level {name!r} reaches past the limit of {FARTHEST:,} tiles.")
    if min(level.width, level.height) <= 0 or any(len(shape.points) < 3 for shape in level.shapes):
        raise BadInput(f"Its level {name!r} is damaged: it has no size, or a shape has no area.")
    spans = ([max(axis) - min(axis) + 1 for axis in zip(*shape.points, strict=True)] for shape in level.shapes)
    if max(level.width * level.height, sum(across * up for across, up in spans)) > MOST_AREA:
        raise BadInput(f"Its level {name!r} covers more than the limit of {MOST_AREA:,} square tiles.")
