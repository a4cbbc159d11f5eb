"""What the tests need in order to run under Wine."""

import ctypes
import os
import sys
import tempfile
import threading

from watchdog.events import FileSystemEventHandler
from watchdog.observers import Observer

IS_WINE = sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version")


def mend_recursive_watches():
    """Wine adds a subfolder to a recursive watch only once it is opened. So each new watch gets all of them opened."""
    schedule = Observer.schedule

    def schedule_and_open(observer, handler, path, *, recursive=False, **options):
        watch = schedule(observer, handler, path, recursive=recursive, **options)
        if recursive:
            _wait_until_watching(observer, watch)
            list(os.walk(path))
        return watch

    Observer.schedule = schedule_and_open


def _wait_until_watching(observer, watch):
    """A watch begins in a thread of its own, a moment after it is scheduled."""
    noticed = threading.Event()
    handler = FileSystemEventHandler()
    handler.on_any_event = lambda event: noticed.set()
    observer.add_handler_for_watch(handler, watch)
    while not noticed.wait(0.02):
        tempfile.NamedTemporaryFile(dir=watch.path).close()
