"""Stores content in a recording and loads it again, repairing settings that this release no longer accepts."""

import json
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from typing import Any

import msgspec

from game.loading.assembly import ContentPatch, assemble, validate_file
from game.loading.keys import changed_values, split_key, value_at, with_value
from game.loading.problems import BadInput, Problem, errors_in
from game.schema.content import Content, Document
from game.schema.level import Level
from game.schema.registry import Registry, validator
from game.session.recordings.file import StoredPatch, Table

MAX_REPAIR_ROUNDS = 12  # Each round may reveal another error.
UNVISITED_DIGEST = "unseen"  # The digest of a level that is stored without its shapes.
MAX_COORDINATE = 1_000_000  # Tiles.
MAX_AREA = 500_000_000  # Square tiles, of all a level's shapes together.


def to_stored_patch(patch: ContentPatch, visited: Collection[str], registry: Registry) -> StoredPatch:
    """Converts a patch to its stored form. It drops map images and paths, and the shapes of unvisited levels."""

    def level_table(name: str, level: Level | None) -> Table | None:
        if level is None:
            return None
        stripped = replace(level, map_layers=(), file="")
        stripped = stripped if name in visited else replace(stripped, shapes=(), digest=UNVISITED_DIGEST)
        table: Table = validator(Level, registry).adapter.dump_python(stripped, by_alias=True)
        return table

    return StoredPatch(patch.documents, {name: level_table(name, level) for name, level in patch.levels.items()})


class ContentDecoder:
    """Applies a recording's stored patches in order. `substituted` lists the keys taken from the current content."""

    def __init__(self, current: Content, start: Content | None = None) -> None:
        self.current = current
        self.substituted: dict[str, None] = {}
        self._previous = start

    def apply(self, change: StoredPatch) -> Content:
        previous = self._previous
        current = self.current
        documents = dict(previous.documents) if previous else {}
        levels = dict(previous.levels) if previous else {}
        for name, data in change.documents.items():
            current_document = current.documents.get(
                name
            )  # Compared as text, since the order of an enemy's rows counts.
            _set_or_remove(
                documents,
                name,
                current_document if data == current_document and repr(data) == repr(current_document) else data,
            )
        for name, table in change.levels.items():
            _set_or_remove(levels, name, None if table is None else self._decode_level(name, table))
        numbers_only = previous and not change.levels and _apply_if_only_numbers(previous, documents, change.documents)
        self._previous = numbers_only or self._assemble_with_repairs(documents, levels or dict(current.levels))
        return self._previous

    def _decode_level(self, name: str, table: Table) -> Level | None:
        """Objects of a class that this project lacks, such as a missing plug-in's, are left out."""
        current_level = self.current.levels.get(name)
        classes = self.current.registry.classes["level_object"]
        try:
            table = {**table, "things": [obj for obj in table["things"] if obj["role"]["type"] in classes]}
            level: Level = validator(Level, self.current.registry).adapter.validate_json(
                json.dumps({**table, "backdrops": [], "file": ""})
            )
        except (ValueError, TypeError, KeyError, RecursionError):
            self.substituted[f"levels.{name}"] = None
            return current_level
        _check_size(name, level)
        if current_level and current_level.digest == level.digest:
            same = (current_level.shapes, current_level.objects, current_level.spawn) == (
                level.shapes,
                level.objects,
                level.spawn,
            )
            return current_level if same else replace(level, map_layers=current_level.map_layers)
        return replace(level, shapes=tuple(replace(shape, drawn_by_map=False) for shape in level.shapes))

    def _assemble_with_repairs(self, documents: dict[str, Document], levels: dict[str, Level]) -> Content:
        for _ in range(MAX_REPAIR_ROUNDS):
            try:
                content, problems = assemble(documents, levels, self.current.registry, self._previous or self.current)
            except (TypeError, ValueError, LookupError, RecursionError) as error:  # Not what TOML or Tiled can hold.
                raise BadInput(f"Its content is damaged: {error}.") from None
            if content:
                return content
            for problem in errors_in(problems):
                self._repair(problem, documents, levels)
        self.substituted["all the content"] = None
        return self.current

    def _repair(self, problem: Problem, documents: dict[str, Document], levels: dict[str, Level]) -> None:
        """Substitutes the current value for a problem's key, or else for the nearest enclosing table that differs."""
        current_documents = self.current.documents
        self.substituted[problem.key or "a level"] = None
        with suppress(BadInput):
            name, path = split_key(problem.key, {*documents, *current_documents})
            for depth in range(len(path), 0, -1):
                wanted = value_at(current_documents.get(name), path[:depth])
                if name in documents and wanted != value_at(documents[name], path[:depth]):
                    with suppress(KeyError):
                        documents[name] = with_value(documents[name], path[:depth], wanted)
                        return
            if documents.get(name) != current_documents.get(name):
                _set_or_remove(documents, name, current_documents.get(name))
                return
        # The error spans files, so add the files and levels that the recording lacks.
        documents |= {name: data for name, data in current_documents.items() if name not in documents}
        levels |= {name: level for name, level in self.current.levels.items() if name not in levels}


def apply_stored_patch(content: Content, change: Table) -> Content:
    """Applies the patch of a `!content` line. Unlike a recording's patch, it is refused if any of it is invalid."""
    decoder = ContentDecoder(content, start=content)
    try:
        changed = decoder.apply(msgspec.convert(change, StoredPatch))
    except msgspec.ValidationError as error:
        raise BadInput(f"This is not a change of content: {error}.") from None
    if decoder.substituted:
        raise BadInput(f"This change leaves errors in {', '.join(decoder.substituted)}. Export the script again.")
    return changed


def _apply_if_only_numbers(
    previous: Content, documents: dict[str, Document], changed: Collection[str]
) -> Content | None:
    """Applies a patch that changes only numbers, without the checks across files. Returns None for any other patch.

    A dragged slider leaves a patch on each tick, and numbers cannot break a reference.
    """
    old, new = ({name: entries.get(name) for name in changed} for entries in (previous.documents, documents))
    with suppress(BadInput, TypeError, ValueError, LookupError, RecursionError):  # The full check then says what.
        if all(type(value) in (int, float) for value in changed_values(old, new).values()):
            tables = {name: validate_file(name, documents[name], previous.registry) for name in changed}
            return replace(previous, documents=documents, tables={**previous.tables, **tables})
    return None


def _set_or_remove(entries: dict[str, Any], name: str, value: Any) -> None:
    if value is None:
        entries.pop(name, None)
    else:
        entries[name] = value


def _check_size(name: str, level: Level) -> None:
    points = [level.spawn, (level.width, level.height), *(point for shape in level.shapes for point in shape.points)]
    points += [point for obj in level.objects for point in ((obj.x, obj.y), (obj.width, obj.height), *obj.route)]
    if not all(abs(number) <= MAX_COORDINATE for point in points for number in point):
        raise BadInput(f"Its level {name!r} reaches past the limit of {MAX_COORDINATE:,} tiles.")
    if min(level.width, level.height) <= 0 or any(len(shape.points) < 3 for shape in level.shapes):
        raise BadInput(f"Its level {name!r} is damaged: it has no size, or a shape has no area.")
    spans = ([max(axis) - min(axis) + 1 for axis in zip(*shape.points, strict=True)] for shape in level.shapes)
    if max(level.width * level.height, sum(across * up for across, up in spans)) > MAX_AREA:
        raise BadInput(f"Its level {name!r} covers more than the limit of {MAX_AREA:,} square tiles.")
