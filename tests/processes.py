"""Runs `trisoul` in processes of its own."""

import subprocess
import sys
import time
from contextlib import contextmanager

PATIENCE = 120  # Seconds. Only a hang lasts this long.


@contextmanager
def started(*args, module="editor", **options):
    """A process with piped output, which is killed afterwards if it is still running."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"} | options
    with subprocess.Popen([sys.executable, "-m", module, *map(str, args)], **options) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_for_lines(process, path, count):
    deadline = time.monotonic() + PATIENCE
    while not (path.exists() and path.read_bytes().count(b"\n") >= count):
        assert process.poll() is None and time.monotonic() < deadline, f"{path.name} never had {count} lines"
        time.sleep(0.05)
