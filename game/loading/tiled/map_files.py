"""Reads the files that one map is made from, and detects a change to any of them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from game.loading.problems import BadInput, Problem
from game.loading.tiled.formats import Raw, parse

MAX_FILE_BYTES = 50_000_000
JSON_SUFFIXES = (".json", ".tmj", ".tsj", ".tj")


@contextmanager
def errors_located_at(place: str) -> Iterator[None]:
    """Prefixes `place` to the message of every problem that the block raises."""
    try:
        yield
    except BadInput as bad:
        raise BadInput(Problem(f"{place}: {problem.message}") for problem in bad.problems) from None


class MapFiles:
    """The map, tilesets, templates and images that were read for one map.

    `changed` compares documents by their bytes, and images by size and time. An unreadable file is stored as None.
    """

    def __init__(self) -> None:
        self._documents: dict[Path, bytes | None] = {}
        self._images: dict[Path, tuple[int, int] | None] = {}
        self._parsed: dict[Path, Raw] = {}
        self._sizes: dict[Path, tuple[int, int]] = {}

    @property
    def paths(self) -> list[Path]:
        return [*self._documents, *self._images]

    def changed(self) -> bool:
        return any(_read_bytes(path) != data for path, data in self._documents.items()) or any(
            _size_and_mtime(path) != signature for path, signature in self._images.items()
        )

    def data(self, path: Path) -> bytes:
        data = self._documents[path] = _read_bytes(path)
        if data is None:
            raise BadInput("The file is missing or cannot be read. Restore it, or mend its path in Tiled.")
        if len(data) > MAX_FILE_BYTES:
            raise BadInput(f"The file is over the limit of {MAX_FILE_BYTES:,} bytes.")
        return data

    def document(self, path: Path) -> Raw:
        if path not in self._parsed:
            self._parsed[path] = parse(self.data(path), xml=path.suffix.lower() not in JSON_SUFFIXES)
        return self._parsed[path]

    def image_size(self, path: Path) -> tuple[int, int]:
        from game.loading.images import read_size  # Slow to import, and a map of objects alone never needs it.

        if path not in self._sizes:
            self._images[path] = _size_and_mtime(path)
            if self._images[path] is None:
                raise BadInput("The file is missing. Restore it, or mend its path in Tiled.")
            self._sizes[path] = read_size(path)
        return self._sizes[path]


def with_file(problems: list[Problem], file: str) -> list[Problem]:
    return [replace(problem, file=file) for problem in dict.fromkeys(problems)]


def _read_bytes(path: Path) -> bytes | None:
    try:
        with path.open("rb") as file:
            return file.read(min(path.stat().st_size, MAX_FILE_BYTES) + 1)
    except (OSError, ValueError):
        return None


def _size_and_mtime(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_size, status.st_mtime_ns
