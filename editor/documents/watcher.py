"""Notices that files have changed. Events are only hints: what counts is the bytes, once they hold still."""

import os
import time
from collections.abc import Iterable
from pathlib import Path

from watchdog import events
from watchdog.observers import Observer
from watchdog.observers.api import ObservedWatch

from game.loading.tiled.shelf import SUFFIXES

QUIET = 0.012  # Seconds without a write, after which a save is taken to be over.
QUIET_IF_INCOMPLETE = 0.25  # For a file that is empty or gone, as it is in the middle of many saves.
WRITES: list[type[events.FileSystemEvent]] = [
    *(events.FileCreatedEvent, events.FileModifiedEvent, events.FileMovedEvent, events.FileDeletedEvent),
    *(events.DirCreatedEvent, events.DirMovedEvent, events.DirDeletedEvent),
]


class Watcher(events.FileSystemEventHandler):
    """Watches folders and files through their parents, because one that is deleted and made again loses its watch."""

    def __init__(self, watched: Iterable[Path]) -> None:
        self._watched = list(watched)
        self._hints: dict[Path, float] = {}
        self._observer = Observer()
        self._trees: dict[Path, ObservedWatch] = {}
        for parent in {path.parent for path in self._watched}:
            self._observer.schedule(self, str(parent), event_filter=WRITES)
        self._observer.start()
        self._watch_trees(self._watched)

    def _watch_trees(self, paths: Iterable[Path]) -> None:
        for path in paths:
            if path in self._trees:
                self._observer.unschedule(self._trees.pop(path))
            if path.is_dir():
                self._trees[path] = self._observer.schedule(self, str(path), recursive=True, event_filter=WRITES)

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        for name in (event.src_path, event.dest_path):
            path = Path(os.fsdecode(name))
            scratch = path.name.startswith((".", "#")) or path.name.endswith("~")
            if not scratch and any(path.is_relative_to(watched) for watched in self._watched):
                self._hints[path] = time.monotonic()

    def settled(self) -> list[Path]:
        """The paths that have been written to, once all writing has stopped."""
        hints = self._hints.copy()
        if not hints:
            return []
        incomplete = any(_looks_incomplete(path) for path in hints)
        if time.monotonic() - max(hints.values()) < (QUIET_IF_INCOMPLETE if incomplete else QUIET):
            return []
        for path, at in hints.items():
            if self._hints[path] == at:
                del self._hints[path]
        self._watch_trees(path for path in self._watched if path in hints)
        return list(hints)

    def close(self) -> None:
        self._observer.stop()
        self._observer.join()


def _looks_incomplete(path: Path) -> bool:
    try:
        return path.is_dir() or path.stat().st_size == 0
    except OSError:
        return path.suffix in (".toml", *SUFFIXES)  # Anything else was an editor's draft.
