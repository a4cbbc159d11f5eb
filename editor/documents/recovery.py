"""Crash recovery: keeps a copy of the unsaved edits in the user's folder, and finds copies left by earlier runs."""

import hashlib
import os
import uuid
from contextlib import suppress
from functools import partial
from pathlib import Path

import msgspec
import psutil

from editor.documents.diff import ParsedFiles, diff_files
from editor.documents.preferences import editor_folder
from game.loading.files import retry_if_denied
from game.schema.content import Document
from game.session.user_files import DamagedFileError, InaccessibleFileError, read_versioned_json, write_versioned_json

VERSION = 1
MAX_BYTES = 100_000_000  # A recovery file holds two versions of every edited file, so it can far outgrow a save.


class UnsavedEdits(msgspec.Struct, kw_only=True):
    """The files that had edits, as they were on disk and as edited."""

    version: int = VERSION
    saved: dict[str, Document]
    edited: dict[str, Document]


class CrashRecovery:
    """Writes one editor's recovery file. `orphans` holds this project's files whose editor is no longer running."""

    def __init__(self, root: Path) -> None:
        folder = editor_folder() / "unsaved" / hashlib.sha256(bytes(root)).hexdigest()[:16]
        self._path = folder / f"{os.getpid()}-{uuid.uuid4().hex}.json"
        self.orphans: dict[Path, UnsavedEdits] = {}
        other_processes = {str(pid) for pid in psutil.pids() if pid != os.getpid()}
        for path in sorted(folder.glob("*.json")):
            if path.name.partition("-")[0] not in other_processes:
                with suppress(DamagedFileError, InaccessibleFileError):
                    if edits := read_versioned_json(path, UnsavedEdits, VERSION, MAX_BYTES):
                        self.orphans[path] = edits

    def write(self, saved: ParsedFiles, edited: ParsedFiles) -> None:
        """Stores the files that differ, or deletes the recovery file if none do."""
        if names := {change.file for change in diff_files(saved, edited)}:
            old, new = ({name: files[name] for name in names if name in files} for files in (saved, edited))
            write_versioned_json(self._path, UnsavedEdits(saved=old, edited=new))
        else:
            retry_if_denied(partial(self._path.unlink, missing_ok=True))

    def delete_orphans(self) -> None:
        for path in self.orphans:
            retry_if_denied(partial(path.unlink, missing_ok=True))
        self.orphans = {}
