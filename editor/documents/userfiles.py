"""What the editor keeps for one person, outside the project: preferences, and edits that were never saved."""

import hashlib
import os
import uuid
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

import msgspec
import psutil

from editor.documents.changes import Files, between
from game.loading.files import retry_if_denied, write_atomically
from game.schema.content import Document
from game.session.stored import user_folder

VERSION = 1


class Stored(msgspec.Struct, kw_only=True):
    version: int = VERSION


class Arrangement(msgspec.Struct):
    """A layout as it was left: ImGui's own account of it, the window's size then, and the panels closed."""

    docking: str
    size: tuple[int, int]
    closed: list[str]


class Preferences(Stored):
    layout: str = "Feel"
    arrangements: dict[str, Arrangement] = {}
    pins: list[str] = []
    gizmos: dict[str, bool] = {}
    zoom: float = 1.0

    @staticmethod
    def load() -> "Preferences":
        return _read(_folder() / "preferences.json", Preferences) or Preferences()

    def store(self) -> None:
        with suppress(OSError):  # Not worth keeping the window open for.
            write_atomically(_folder() / "preferences.json", msgspec.json.encode(self).decode())


class Unsaved(Stored):
    """The files that had edits, as they were on disk and as edited."""

    saved: dict[str, Document]
    edited: dict[str, Document]


class Journal:
    """A copy of one editor's unsaved edits. One that outlives its editor is offered back by the next."""

    def __init__(self, root: Path) -> None:
        folder = _folder() / "unsaved" / hashlib.sha256(bytes(root)).hexdigest()[:16]
        self._path = folder / f"{os.getpid()}-{uuid.uuid4().hex}.json"
        open_elsewhere = {str(pid) for pid in psutil.pids() if pid != os.getpid()}
        orphans = [path for path in sorted(folder.glob("*.json")) if path.name.partition("-")[0] not in open_elsewhere]
        self.left_behind = {path: found for path in orphans if (found := _read(path, Unsaved))}

    def keep(self, saved: Files, edited: Files) -> None:
        if names := {change.file for change in between(saved, edited)}:
            old, new = ({name: files[name] for name in names if name in files} for files in (saved, edited))
            write_atomically(self._path, msgspec.json.encode(Unsaved(old, new)).decode())
        else:
            retry_if_denied(lambda: self._path.unlink(missing_ok=True))

    def forget_the_past(self) -> None:
        for path in self.left_behind:
            retry_if_denied(partial(path.unlink, missing_ok=True))
        self.left_behind = {}


S = TypeVar("S", bound=Stored)


def _folder() -> Path:
    return user_folder() / "editor"


def _read(path: Path, kind: type[S]) -> S | None:
    try:
        found = msgspec.json.decode(path.read_text("utf-8-sig"), type=kind)
    except (OSError, UnicodeDecodeError, msgspec.DecodeError):
        return None
    return found if found.version == VERSION else None
