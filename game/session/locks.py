"""Locks between processes, for code that reads files and then writes them."""

import errno
import hashlib
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

WAIT_SECONDS = 30.0


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Waits until no other process holds the lock for a file or folder.

    The lock's own file is in a temporary folder of this user's, so that none is left in a project.
    """
    folder = Path(tempfile.gettempdir(), f"trisoul-locks-{_digest(Path.home())}")
    lock = FileLock(folder / f"{_digest(path)}.lock")
    try:
        held = lock.acquire(WAIT_SECONDS)
    except Timeout:
        raise TimeoutError(errno.ETIMEDOUT, "Another Trisoul is still writing here", str(path)) from None
    with held:
        yield


def _digest(path: Path) -> str:
    return hashlib.sha256(os.fsencode(os.path.normcase(path.resolve()))).hexdigest()[:16]
