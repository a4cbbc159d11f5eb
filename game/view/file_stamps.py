"""Notices changes to the files of some folders, by looking at a few of them on each frame."""

import math
from collections.abc import Sequence
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path

FileStamp = tuple[int, int] | None


class FileStamps:
    def __init__(self, root: Path, folders: Sequence[str]) -> None:
        self._root = root
        self._folders = folders
        self._files: dict[Path, FileStamp] = {}
        self.take_changes()

    def poll(self, share: float) -> bool:
        """Checks the next `share` of the files and folders in turn, and returns whether one has changed."""
        count = math.ceil(self._count * min(1.0, share))
        return any(stamp_of(path) != stamp for path, stamp in islice(self._poll_order, count))

    def take_changes(self) -> set[str]:
        """The files that have come, gone or changed since the last call, as paths in the project."""
        before = self._files
        folders = {self._root / folder: stamp_of(self._root / folder) for folder in self._folders}
        self._files = {}
        for folder in folders:  # A folder's stamp changes when a file is added to it.
            with suppress(OSError):
                self._files |= {path: stamp_of(path) for path in folder.iterdir() if path not in folders}
        stamps = folders | self._files
        self._count, self._poll_order = len(stamps), cycle(stamps.items())
        return {path.relative_to(self._root).as_posix() for path, _ in before.items() ^ self._files.items()}


def stamp_of(path: Path) -> FileStamp:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
