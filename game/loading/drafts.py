"""Drafts: hidden files and folders in which output is prepared before it is renamed into place."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def draft_for(path: Path) -> Iterator[Path]:
    """An unused path beside `path`. Whatever is still there afterwards is deleted, as are drafts left by a kill."""
    path.parent.mkdir(parents=True, exist_ok=True)
    _delete_abandoned(path)
    draft = path.with_name(f".{path.name}.trisoul.{os.getpid()}.tmp")
    _delete(draft)  # A killed process may have had the same id.
    try:
        yield draft
    finally:
        _delete(draft)


def _delete_abandoned(path: Path) -> None:
    """Deletes the drafts beside a path whose process has ended. The first release left `.trisoul` out of the name."""
    pattern = re.compile(rf"\.(?:.+\.trisoul|{re.escape(path.name)})\.([0-9]{{1,9}})\.tmp")
    for draft in path.parent.glob(".*.tmp"):
        if match := pattern.fullmatch(draft.name):
            import psutil  # Slow to import, and seldom needed.

            if not psutil.pid_exists(int(match[1])):
                _delete(draft)


def _delete(draft: Path) -> None:
    shutil.rmtree(draft, ignore_errors=True)
    with suppress(OSError):
        draft.unlink()
