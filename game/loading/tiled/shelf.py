"""The levels of a project, each read again only when its file has changed."""

from pathlib import Path

from game.loading.files import read_text
from game.loading.problems import BadInput, Problem, suggest
from game.loading.tiled.reader import read_level
from game.schema.level import Level

SUFFIXES = (".tmx", ".tmj", ".json")
MAX_MAP_BYTES = 50_000_000


class LevelShelf:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.outside: dict[str, Path] = {}
        self._read: dict[Path, tuple[str, Level]] = {}

    def paths(self) -> dict[str, Path]:
        """The file of each level, by id."""
        found = sorted(path for path in (self.root / "levels").iterdir() if path.suffix.lower() in SUFFIXES)
        return {path.stem: path for path in found if not path.name.startswith(".")} | self.outside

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
        levels, problems = {}, []
        for name, path in self.paths().items():
            try:
                text = read_text(path, self.shown(path), MAX_MAP_BYTES)
                if path not in self._read or self._read[path][0] != text:
                    self._read[path] = text, read_level(path, self.shown(path))
                levels[name] = self._read[path][1]
            except BadInput as bad:
                problems += bad.problems
        return levels, problems
