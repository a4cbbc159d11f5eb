"""The levels of a project, each read again only when a file that it is made from has changed."""

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from game.loading.problems import BadInput, Problem, suggest
from game.loading.tiled.layers import is_map
from game.loading.tiled.reader import read_level
from game.loading.tiled.sources import Sources
from game.schema.level import Level
from game.schema.registry import Registry

SUFFIXES = (".tmx", ".tmj", ".json")  # Of two maps with one name, the earlier kind is the level.


@dataclass(frozen=True)
class _Reading:
    sources: Sources
    level: Level | None = None
    problems: tuple[Problem, ...] = ()
    is_map: bool = True


class LevelShelf:
    def __init__(self, root: Path, registry: Registry) -> None:
        self.root = root
        self.registry = registry
        self.outside: dict[str, Path] = {}
        self._readings: dict[Path, _Reading] = {}

    def paths(self) -> dict[str, Path]:
        """The file of each level, by id."""
        found: dict[str, Path] = {}
        for path in self._maps():
            found.setdefault(path.stem, path)
        return found | self.outside

    def sources(self) -> list[Path]:
        """Every file that the levels were last made from: maps, tilesets, templates and images."""
        return sorted({path for reading in self._readings.values() for path in reading.sources.paths})

    def include(self, id_or_path: str) -> str:
        """The id of a level. A map from outside the project joins the shelf under its file's name."""
        path, known = Path(id_or_path), self.paths()
        if id_or_path in known:
            return id_or_path
        if not path.is_file():
            raise BadInput(f"There is no level or map file {id_or_path!r}. {suggest(id_or_path, known)}")
        self.outside[path.stem] = path.resolve()
        return path.stem

    def shown(self, path: Path) -> str:
        return path.relative_to(self.root).as_posix() if path.is_relative_to(self.root) else str(path)

    def read(self) -> tuple[dict[str, Level], list[Problem]]:
        """The usable levels and all problems. An error has the key `levels.ID`."""
        levels, problems, paths = {}, [], self.paths()
        for name, path in paths.items():
            reading = self._reading(path, must_be_map=True)
            if reading.level:
                levels[name] = reading.level
            problems += [replace(p, key=f"levels.{name}") if p.severity == "error" else p for p in reading.problems]
        for path in self._maps():
            if paths.get(path.stem, path) != path and path.stem not in self.outside:
                message = f"This map is not used, because {paths[path.stem].name} has the same name."
                problems.append(Problem(message, file=self.shown(path), severity="warning"))
        self._readings = {path: reading for path, reading in self._readings.items() if path.exists()}
        return levels, problems

    def _maps(self) -> list[Path]:
        files = [path for path in (self.root / "levels").glob("[!.#~]*") if path.suffix.lower() in SUFFIXES]
        files.sort(key=lambda path: (path.stem, SUFFIXES.index(path.suffix.lower())))
        return [
            path for path in files if path.is_file() and (path.suffix.lower() != ".json" or self._reading(path).is_map)
        ]

    def _reading(self, path: Path, must_be_map: bool = False) -> _Reading:
        last = self._readings.get(path)
        if last and (last.is_map or not must_be_map) and not last.sources.changed():
            return last
        sources, other = Sources(), False
        with suppress(BadInput):  # What is wrong with it is told when it is read as a map.
            other = not must_be_map and not is_map(sources.document(path))
        level, problems = (None, []) if other else read_level(path, self.shown(path), self.registry, sources)
        self._readings[path] = _Reading(sources, level, tuple(problems), is_map=not other)
        return self._readings[path]
