"""Reports which files have changed, once writes to them have stopped.

File system events only say where to look. The workspace compares the bytes to decide whether anything changed.
"""

import os
import sys
import time
from collections.abc import Collection, Iterable
from itertools import islice
from pathlib import Path

from watchdog import events
from watchdog.observers import Observer
from watchdog.observers.api import ObservedWatch

from editor.documents.messages import message
from game.language import N_
from game.loading.tiled.level_cache import SUFFIXES

DEBOUNCE = 0.012  # Seconds without a write, after which a save is taken to be finished.
DEBOUNCE_IF_INCOMPLETE = 0.25  # The same for a file that is empty or missing, as it is halfway through many saves.
PROJECT_SUFFIXES = (".toml", ".py", *SUFFIXES, ".tsx", ".tsj", ".tx", ".tj", ".png", ".wav")
WRITE_EVENTS: list[type[events.FileSystemEvent]] = [
    *(events.FileCreatedEvent, events.FileModifiedEvent, events.FileMovedEvent, events.FileDeletedEvent),
    *(events.DirCreatedEvent, events.DirMovedEvent, events.DirDeletedEvent),
]


class FileWatcher(events.FileSystemEventHandler):
    """Watches folders and files. It also watches their parents, since a path that is deleted and remade loses its
    watch.
    """

    def __init__(self, folders: Iterable[Path]) -> None:
        self.error = ""  # A message that says which folder could not be watched, and why.
        self._folders = list(folders)
        self._extra_files: frozenset[Path] = frozenset()
        self._extra_paths: frozenset[Path] = frozenset()  # The extra files and all their parent folders.
        self._write_times: dict[Path, float] = {}
        self._watches: dict[tuple[Path, bool], ObservedWatch] = {}  # By folder, and whether it is recursive.
        self._observer = Observer(timeout=DEBOUNCE)  # On Windows it holds each event back for this long.
        self._observer.start()
        self._update_watches()

    def watch_extra_files(self, files: Iterable[Path]) -> None:
        """Watches these extra files, wherever they are and even if they are missing. They replace the previous extra
        files.
        """
        resolved = (Path(os.path.normpath(file)) for file in files)
        outside = frozenset(file for file in resolved if not any(map(file.is_relative_to, self._folders)))
        if outside != self._extra_files:
            self._extra_files = outside
            self._extra_paths = outside.union(*(file.parents for file in outside))
            self._update_watches()

    def _update_watches(self, replaced: Collection[Path] = ()) -> None:
        """Starts and stops watches to match the folders that now exist. Watches on `replaced` folders are restarted."""
        if sys.platform == "win32":  # A watched folder keeps its name after it is deleted, so it cannot be replaced.
            wanted = {(folder.parent, True) for folder in self._folders}
        else:  # Here a recursive watch costs something for each subfolder, and the parent may hold .git and .venv.
            wanted = {(folder, True) for folder in self._folders if folder.is_dir()}
            wanted |= {(folder.parent, False) for folder in self._folders}
        for file in self._extra_files:
            wanted |= {(folder, False) for folder in islice(filter(Path.is_dir, file.parents), 2)}
        for watch_key in [
            watch_key for watch_key in self._watches if watch_key not in wanted or watch_key[0] in replaced
        ]:
            self._observer.unschedule(self._watches.pop(watch_key))
        self.error = ""
        for folder, recursive in wanted - self._watches.keys():
            try:
                watch = self._observer.schedule(self, str(folder), recursive=recursive, event_filter=WRITE_EVENTS)
                self._watches[folder, recursive] = watch
            except OSError as error:
                self.error = message(
                    N_("Changes in {folder} will not reload: {reason}."), folder=folder, reason=error.strerror
                )

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        for name in filter(None, (event.src_path, event.dest_path)):
            path = Path(os.fsdecode(name))
            is_temporary = path.name.startswith((".", "#")) or path.name.endswith("~")
            if path in self._extra_paths or (not is_temporary and any(map(path.is_relative_to, self._folders))):
                self._write_times[path] = time.perf_counter()

    def changed_paths(self) -> list[Path]:
        """The paths that were written to since the last report. Empty until all writing has stopped."""
        write_times = self._write_times.copy()
        if not write_times:
            return []
        incomplete = any(_looks_incomplete(path) for path in write_times)
        if time.perf_counter() - max(write_times.values()) < (DEBOUNCE_IF_INCOMPLETE if incomplete else DEBOUNCE):
            return []
        for path, written_at in write_times.items():
            if self._write_times[path] == written_at:
                del self._write_times[path]
        if any(path in self._folders or path in self._extra_paths for path in write_times):
            self._update_watches(replaced=write_times)
        return list(write_times)

    def close(self) -> None:
        self._observer.stop()
        self._observer.join()


def _looks_incomplete(path: Path) -> bool:
    try:
        return path.is_dir() or path.stat().st_size == 0
    except OSError:
        return path.suffix in PROJECT_SUFFIXES  # A missing file of another type was a text editor's temporary file.
