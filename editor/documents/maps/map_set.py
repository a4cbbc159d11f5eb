"""A project's maps, among the workspace's other files. A map's document has the key `levels.NAME`."""

from collections.abc import Callable
from dataclasses import replace

from editor.documents.diff import ParsedFiles
from editor.documents.maps.editable_map import EditableMap
from game.loading.problems import BadInput, Problem
from game.loading.project import ProjectFiles
from game.schema import content_keys as keys
from game.schema.content import Document


class MapSet:
    def __init__(self) -> None:
        self._known: dict[str, list[EditableMap]] = {}  # By key. A reading that has errors is not the one in use.
        self._latest: tuple[ProjectFiles, dict[str, EditableMap]] | None = None  # Each move of a slider asks again.

    def of(self, disk: ProjectFiles) -> dict[str, EditableMap]:
        """The maps of one reading of the disk, by key."""
        if self._latest and self._latest[0] is disk:
            return self._latest[1]
        found = {}
        for name, parsed in disk.maps.items():
            key, level = keys.level(name), disk.levels[name]
            known = self._known.setdefault(key, [])
            found[key] = next((it for it in known if it.level is level), None) or EditableMap(parsed, level)
            found[key].highest_edited_id = max((it.highest_edited_id for it in known), default=0)
            known[:] = [*(it for it in known if it is not found[key]), found[key]][-2:]
        self._latest = disk, found
        return found

    def with_documents(self, disk: ProjectFiles) -> ProjectFiles:
        return replace(disk, files={**disk.files, **{key: it.document for key, it in self.of(disk).items()}})

    def with_edits(self, disk: ProjectFiles, files: ParsedFiles) -> ProjectFiles:
        """A reading with edited files in place of its own, and with the levels that its edited maps make."""
        levels, problems = dict(disk.levels), list[Problem]()
        for key, editable in self.of(disk).items():
            if (document := files.get(key, editable.document)) is not editable.document:
                editable.highest_edited_id = max(editable.highest_edited_id, *map(int, document), 0)
            try:
                levels[key.removeprefix("levels.")] = editable.level_of(document, disk.registry)
            except BadInput as bad:
                problems += [replace(problem, key=key) for problem in bad.problems]
        content_files = dict(files)
        for name in filter(is_map, files.keys() - disk.texts.keys()):
            del content_files[name]
        return replace(disk, files=content_files, levels=levels, problems=[*disk.problems, *problems])

    def renumbering(
        self, saved: ParsedFiles, ours: ParsedFiles, disk: ProjectFiles
    ) -> Callable[[ParsedFiles], ParsedFiles]:
        """Gives a new id to each object that we added under one which Tiled has since given to another."""
        clashes = []
        for key, theirs in self.of(disk).items():
            for name in theirs.document if key in saved and saved[key] is not theirs.document else ():
                is_ours_too = (
                    int(name) <= theirs.highest_edited_id and ours.get(key, {}).get(name) != theirs.document[name]
                )
                if name not in saved[key] and is_ours_too:
                    clashes.append((key, name, theirs.next_id({})))
                    theirs.highest_edited_id = int(clashes[-1][2])

        def renumbered(files: ParsedFiles) -> ParsedFiles:
            for key, old, new in (each for each in clashes if each[1] in files.get(each[0], ())):
                files = {**files, key: _renumbered(files[key], old, new)}
            return files

        return renumbered


def is_map(file: str) -> bool:
    return file.startswith("levels.")


def _renumbered(document: Document, old: str, new: str) -> Document:
    def with_route(table: Document) -> Document:
        properties = table.get("properties", {})
        return (
            table | {"properties": properties | {"route": int(new)}} if properties.get("route") == int(old) else table
        )

    return {new if name == old else name: with_route(table) for name, table in document.items()}
