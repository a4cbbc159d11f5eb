"""Work that goes on in the background, on the executor's processes, while the editor draws."""

import os
import threading
import traceback
from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from editor.analysis import MAX_WORKERS
from editor.analysis.executor import Executor
from game.loading.problems import BadInput

T = TypeVar("T")
WORKERS = min(MAX_WORKERS, max(1, (os.cpu_count() or 1) - 1))  # One core is left to the window.
JobProgress = tuple[T, int, int]  # All that is known so far, the steps done, and the steps in all.


class BackgroundJob(Generic[T]):
    """Its thread only waits and adds up. Each result that the work yields must be one that it never changes again."""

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
        """Ends what was running. The last result stays until there is a new one."""
        self.close()
        self.done, self.total, self.error, self._executor = 0, 0, "", Executor(WORKERS)
        self._thread = threading.Thread(target=self._follow, args=(work,), daemon=True)
        self._thread.start()

    def cancel(self) -> None:
        """What is finished is kept."""
        if self.is_running:
            self._executor.stop.set()

    def close(self) -> None:
        """Cancels, and waits for the workers to go."""
        self.cancel()
        if self._thread:
            self._thread.join()

    def _follow(self, work: Callable[[Executor], Iterable[JobProgress[T]]]) -> None:
        try:
            for progress in work(self._executor):
                self.result, self.done, self.total = progress
        except BadInput as bad:
            self.error = str(bad)
        except Exception as fault:
            self.error = f"It failed: {type(fault).__name__}: {fault}"
            traceback.print_exception(fault)
