"""Runs work in the background, on an executor's processes, while the editor draws."""

import os
import threading
import traceback
from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from editor.analysis import MAX_WORKERS
from editor.analysis.executor import Executor
from editor.documents.messages import message, message_of
from game.language import N_
from game.loading.problems import BadInput

T = TypeVar("T")
WORKERS = min(MAX_WORKERS, max(1, (os.cpu_count() or 1) - 1))  # One core is left to the window.
JobProgress = tuple[T, int, int]  # The result so far, the steps done, and the total steps.


class BackgroundJob(Generic[T]):
    """A thread that waits for workers and keeps their latest result.

    The work must never change a result after yielding it.
    """

    def __init__(self) -> None:
        self.result: T | None = None
        self.done = self.total = 0
        self.error = ""
        self._executor = Executor()
        self._thread: threading.Thread | None = None

    @property
    def is_running(self) -> bool:
        return bool(self._thread and self._thread.is_alive())

    @property
    def was_cancelled(self) -> bool:
        return self._executor.stop.is_set()

    def start(self, work: Callable[[Executor], Iterable[JobProgress[T]]]) -> None:
        """Cancels any running work and starts this. The last result stays until there is a new one."""
        self.close()
        self.done, self.total = 0, 0
        self.error = ""
        self._executor = Executor(WORKERS)
        self._thread = threading.Thread(target=self._run, args=(work,), daemon=True)
        self._thread.start()

    def cancel(self) -> None:
        """Stops the work, and keeps the part that is finished."""
        if self.is_running:
            self._executor.stop.set()

    def close(self) -> None:
        """Cancels the work, and waits for the workers to exit."""
        self.cancel()
        if self._thread:
            self._thread.join()

    def _run(self, work: Callable[[Executor], Iterable[JobProgress[T]]]) -> None:
        try:
            for progress in work(self._executor):
                self.result, self.done, self.total = progress
        except BadInput as error:
            self.error = message_of(error)
        except Exception as crash:
            self.error = message(N_("It failed: {kind}: {error}"), kind=type(crash).__name__, error=crash)
            traceback.print_exception(crash)
