"""Caches a project's levels. A level is read again only when one of its source files has changed."""

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from game.loading.problems import BadInput, Problem, suggest
from game.loading.tiled.layers import is_map
from game.loading.tiled.map_files import MapFiles
from game.loading.tiled.reader import ParsedMap, parse_map, playable_level
from game.loading.tiled.worlds import read_worlds
from game.schema.level import Level, LevelObject, Point
from game.schema.registry import Registry, validator

SUFFIXES = (".tmx", ".tmj", ".json")  # Of two maps with one name, the earlier kind is the level.


@dataclass(frozen=True)
class _CacheEntry:
    files: MapFiles
    level: Level | None = None
    problems: tuple[Problem, ...] = ()
    is_map: bool = True
    parsed: ParsedMap | None = None


class LevelCache:
    def __init__(self, root: Path, registry: Registry) -> None:
        self.root = root
        self.registry = registry
        self.external: dict[str, Path] = {}
        self._entries: dict[Path, _CacheEntry] = {}

    def use_registry(self, registry: Registry) -> None:
        """Forgets the levels that other definitions could make differently."""
        if not validator(LevelObject, registry).suits(self.registry):
            classes = set(registry.classes["level_object"].values())
            self._entries = {
                path: entry
                for path, entry in self._entries.items()
                if not entry.problems
                and all(type(obj.props) in classes for obj in (entry.level.objects if entry.level else ()))
            }
        self.registry = registry

    def paths(self) -> dict[str, Path]:
        """The file of each level, by id."""
        found: dict[str, Path] = {}
        for path in self._maps():
            found.setdefault(path.stem, path)
        return found | self.external

    def source_files(self) -> list[Path]:
        """Every file that the levels were last made from: maps, tilesets, templates and images."""
        return sorted({path for entry in self._entries.values() for path in entry.files.paths})

    def include(self, id_or_path: str) -> str:
        """Returns the id of a level, given its id or a map file. An outside map is added under its file's name."""
        path = Path(id_or_path)
        known = self.paths()
        if id_or_path in known:
            return id_or_path
        if not path.is_file():
            raise BadInput(f"There is no level or map file {id_or_path!r}. {suggest(id_or_path, known)}")
        self.external[path.stem] = path.resolve()
        return path.stem

    def display_path(self, path: Path) -> str:
        return path.relative_to(self.root).as_posix() if path.is_relative_to(self.root) else str(path)

    def read(self) -> tuple[dict[str, Level], list[Problem]]:
        """The usable levels and all problems. An error has the key `levels.ID`."""
        levels = {}
        paths = self.paths()
        corners, problems = read_worlds(self.root, [path.name for path in paths.values()])
        for name, path in paths.items():
            entry = self._entries[path] = _placed_in_world(self._entry(path, must_be_map=True), corners.get(path.name))
            if entry.level:
                levels[name] = entry.level
            problems += [replace(p, key=f"levels.{name}") if p.severity == "error" else p for p in entry.problems]
        for path in self._maps():
            if paths.get(path.stem, path) != path and path.stem not in self.external:
                message = f"This map is not used, because {paths[path.stem].name} has the same name."
                problems.append(Problem(message, file=self.display_path(path), severity="warning"))
        self._entries = {path: entry for path, entry in self._entries.items() if path.exists()}
        return levels, problems

    def parsed_maps(self) -> dict[str, ParsedMap]:
        """What each usable level was last made from."""
        entries = {name: self._entries.get(path) for name, path in self.paths().items()}
        return {name: entry.parsed for name, entry in entries.items() if entry and entry.level and entry.parsed}

    def _maps(self) -> list[Path]:
        files = [path for path in (self.root / "levels").glob("[!.#~]*") if path.suffix.lower() in SUFFIXES]
        files.sort(key=lambda path: (path.stem, SUFFIXES.index(path.suffix.lower())))
        return [
            path for path in files if path.is_file() and (path.suffix.lower() != ".json" or self._entry(path).is_map)
        ]

    def _entry(self, path: Path, must_be_map: bool = False) -> _CacheEntry:
        cached = self._entries.get(path)
        if cached and (cached.is_map or not must_be_map) and not cached.files.changed():
            return cached
        files = MapFiles()
        is_other_json = False
        with suppress(BadInput):  # The error is reported when the file is read as a map.
            is_other_json = not must_be_map and not is_map(files.document(path))
        self._entries[path] = _CacheEntry(files, is_map=False) if is_other_json else self._read_map(path, files)
        return self._entries[path]

    def _read_map(self, path: Path, files: MapFiles) -> _CacheEntry:
        try:
            parsed = parse_map(path, self.display_path(path), self.registry, files)
        except BadInput as bad:
            return _CacheEntry(files, problems=tuple(bad.problems))
        level, problems = playable_level(parsed)
        return _CacheEntry(files, level, tuple(problems), parsed=parsed)


def _placed_in_world(entry: _CacheEntry, corner: Point | None) -> _CacheEntry:
    """`corner` is the map's top left in a Tiled world, in pixels."""
    if not (entry.level and entry.parsed):
        return entry
    tilemap, position = entry.parsed.tilemap, None
    if corner:
        position = (
            corner[0] / tilemap.map.tilewidth + tilemap.left,
            -corner[1] / tilemap.map.tileheight - tilemap.bottom,
        )
    is_same = position == entry.level.world_position
    return entry if is_same else replace(entry, level=replace(entry.level, world_position=position))
