"""Notices that files have changed. Events are only hints: what counts is the bytes, once they hold still."""

import os
import sys
import time
from collections.abc import Collection, Iterable
from itertools import islice
from pathlib import Path

from watchdog import events
from watchdog.observers import Observer
from watchdog.observers.api import ObservedWatch

from game.loading.tiled.shelf import SUFFIXES

QUIET = 0.012  # Seconds without a write, after which a save is taken to be over.
QUIET_IF_INCOMPLETE = 0.25  # For a file that is empty or gone, as it is in the middle of many saves.
AWAITED = (".toml", *SUFFIXES, ".tsx", ".tsj", ".tx", ".tj", ".png", ".wav")
WRITES: list[type[events.FileSystemEvent]] = [
    *(events.FileCreatedEvent, events.FileModifiedEvent, events.FileMovedEvent, events.FileDeletedEvent),
    *(events.DirCreatedEvent, events.DirMovedEvent, events.DirDeletedEvent),
]


class Watcher(events.FileSystemEventHandler):
    """Watches folders and files through their parents, because one that is deleted and made again loses its watch."""

    def __init__(self, folders: Iterable[Path]) -> None:
        self.failure = ""  # Why some changes will go unnoticed.
        self._folders = list(folders)
        self._files: frozenset[Path] = frozenset()
        self._ways: frozenset[Path] = frozenset()  # The files, and each folder that holds one.
        self._hints: dict[Path, float] = {}
        self._watches: dict[tuple[Path, bool], ObservedWatch] = {}  # By folder, and whether with all that is under it.
        self._observer = Observer(timeout=QUIET)  # On Windows it holds each event back for this long.
        self._observer.start()
        self._renew()

    def also_watch(self, files: Iterable[Path]) -> None:
        """These files, wherever they are and whether they exist, in place of those given before."""
        resolved = (Path(os.path.normpath(file)) for file in files)
        outside = frozenset(file for file in resolved if not any(map(file.is_relative_to, self._folders)))
        if outside != self._files:
            self._files, self._ways = outside, outside.union(*(file.parents for file in outside))
            self._renew()

    def _renew(self, replaced: Collection[Path] = ()) -> None:
        if sys.platform == "win32":  # A watched folder keeps its name after it is deleted, so it cannot be replaced.
            wanted = {(folder.parent, True) for folder in self._folders}
        else:  # Here a deep watch costs something for each subfolder, and the parent may hold .git and .venv.
            wanted = {(folder, True) for folder in self._folders if folder.is_dir()}
            wanted |= {(folder.parent, False) for folder in self._folders}
        for file in self._files:
            wanted |= {(folder, False) for folder in islice(filter(Path.is_dir, file.parents), 2)}
        for place in [place for place in self._watches if place not in wanted or place[0] in replaced]:
            self._observer.unschedule(self._watches.pop(place))
        self.failure = ""
        for folder, deep in wanted - self._watches.keys():
            try:
                watch = self._observer.schedule(self, str(folder), recursive=deep, event_filter=WRITES)
                self._watches[folder, deep] = watch
            except OSError as error:
                self.failure = f"Changes in {folder} will not reload: {error.strerror}."

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        for name in filter(None, (event.src_path, event.dest_path)):
            path = Path(os.fsdecode(name))
            scratch = path.name.startswith((".", "#")) or path.name.endswith("~")
            if path in self._ways or (not scratch and any(map(path.is_relative_to, self._folders))):
                self._hints[path] = time.perf_counter()

    def settled(self) -> list[Path]:
        """The paths that have been written to, once all writing has stopped."""
        hints = self._hints.copy()
        if not hints:
            return []
        incomplete = any(_looks_incomplete(path) for path in hints)
        if time.perf_counter() - max(hints.values()) < (QUIET_IF_INCOMPLETE if incomplete else QUIET):
            return []
        for path, at in hints.items():
            if self._hints[path] == at:
                del self._hints[path]
        if any(path in self._folders or path in self._ways for path in hints):
            self._renew(replaced=hints)
        return list(hints)

    def close(self) -> None:
        self._observer.stop()
        self._observer.join()


def _looks_incomplete(path: Path) -> bool:
    try:
        return path.is_dir() or path.stat().st_size == 0
    except OSError:
        return path.suffix in AWAITED  # Anything else was an editor's draft.
