"""A project's maps, among the workspace's other files. A map's document has the key `levels.NAME`."""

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

    def of(self, disk: ProjectFiles) -> dict[str, EditableMap]:
        """The maps of one reading of the disk, by key."""
        found = {}
        for name, parsed in disk.maps.items():
            key, level = keys.level(name), disk.levels[name]
            known = self._known.setdefault(key, [])
            found[key] = next((it for it in known if it.level is level), None) or EditableMap(parsed, level)
            known[:] = [*(it for it in known if it is not found[key]), found[key]][-2:]
        return found

    def with_documents(self, disk: ProjectFiles) -> ProjectFiles:
        return replace(disk, files={**disk.files, **{key: it.document for key, it in self.of(disk).items()}})

    def with_edits(self, disk: ProjectFiles, files: ParsedFiles) -> ProjectFiles:
        """A reading with edited files in place of its own, and with the levels that its edited maps make."""
        levels, problems = dict(disk.levels), list[Problem]()
        for key, editable in self.of(disk).items():
            try:
                levels[key.removeprefix("levels.")] = editable.level_of(
                    files.get(key, editable.document), disk.registry
                )
            except BadInput as bad:
                problems += [replace(problem, key=key) for problem in bad.problems]
        content_files = {name: data for name, data in files.items() if not is_map(name) or name in disk.texts}
        return replace(disk, files=content_files, levels=levels, problems=[*disk.problems, *problems])

    def without_id_clashes(self, saved: ParsedFiles, ours: ParsedFiles, disk: ProjectFiles) -> ParsedFiles:
        """Our files, with a new id for each object that we added under an id which Tiled has since given to another."""
        files = dict(ours)
        for key, theirs in self.of(disk).items():
            document = files.get(key, {})
            added = [name for name in document if key in saved and name not in saved[key]]
            for name in (name for name in added if theirs.document.get(name, document[name]) != document[name]):
                files[key] = _renumbered(files[key], name, theirs.next_id(files[key]))
        return files


def is_map(file: str) -> bool:
    return file.startswith("levels.")


def _renumbered(document: Document, old: str, new: str) -> Document:
    def with_route(table: Document) -> Document:
        properties = table.get("properties", {})
        return (
            table | {"properties": properties | {"route": int(new)}} if properties.get("route") == int(old) else table
        )

    return {new if name == old else name: with_route(table) for name, table in document.items()}
