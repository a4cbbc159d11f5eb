"""One copy of the bundled project that test after test borrows. Undoing a test's edits is quicker than a new copy."""

import os
import shutil
import zlib
from contextlib import contextmanager, suppress
from pathlib import Path

from game.loading.project import FOLDERS, bundled


def stamps(folder, prefix=""):
    """What changes when anything in a folder is written, replaced or made read-only, by its path."""
    found = {}
    with os.scandir(folder) as entries:
        for entry in entries:
            status, name = entry.stat(follow_symlinks=False), prefix + entry.name
            if entry.is_dir(follow_symlinks=False):
                found |= {name: status.st_mode} | stamps(entry.path, f"{name}/")
            else:
                found[name] = status.st_mode, status.st_size, status.st_mtime_ns, status.st_nlink
    return found


class ProjectCopy:
    def __init__(self, home):
        self.home = Path(home)
        self.stamps = {}

    @contextmanager
    def lent_at(self, root):
        if not self.home.exists():
            for folder in FOLDERS:
                shutil.copytree(bundled() / folder, self.home / folder, copy_function=_copy)
            self.stamps = stamps(self.home)
        yield self.home.rename(root)
        with suppress(OSError):  # The next test then gets a new copy.
            self._undo_edits(root)
            root.rename(self.home)

    def _undo_edits(self, root):
        now = stamps(root)
        for name in reversed([name for name in now if now[name] != self.stamps.get(name)]):
            (root / name).rmdir() if isinstance(now[name], int) else (root / name).unlink()
        for name in (name for name in self.stamps if now.get(name) != self.stamps[name]):
            (root / name).mkdir() if isinstance(self.stamps[name], int) else _copy(bundled() / name, root / name)


def _copy(source, target):
    """Each copy gets a time of its own, long ago, so that a write to it or a rename over it changes its time."""
    shutil.copyfile(source, target)
    os.utime(target, (0, 10**9 + zlib.crc32(Path(source).as_posix().encode()) % 10**8))
