"""Runs the lab's jobs in this process, in local worker processes or on a Dask cluster, with the same results."""

import logging
import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent import futures
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from itertools import islice, takewhile
from multiprocessing.connection import Connection, wait
from typing import TYPE_CHECKING, TypeVar

from editor.documents.messages import message
from game.language import N_
from game.loading.plugins.errors import locating_plugin_errors
from game.loading.plugins.pickling import pickle_with_plugins
from game.loading.problems import BadInput
from game.schema.content import Content
from game.version import VERSION

if TYPE_CHECKING:
    from distributed import Client

Job = TypeVar("Job")
Result = TypeVar("Result")
JOBS_PER_WORKER = 4  # Jobs under way for each worker. No more are held, so memory does not grow with their number.
MAX_LOSSES = 3  # Workers that may be lost in a row, with no job finished between.
CONNECT_SECONDS = 10
START_METHOD = "spawn"  # A fork would copy the editor's window and threads.


@dataclass(frozen=True)
class PackedContent:
    """The content that a worker needs, pickled. It has the plug-ins' text, and never the levels' images."""

    version: str
    data: bytes

    @staticmethod
    def of(content: Content, level: str) -> "PackedContent":
        """Packs only what it takes to play in one level."""
        return PackedContent.whole(replace(content, documents={}, levels={level: content.levels[level]}))

    @staticmethod
    def for_boss(content: Content, boss: str) -> "PackedContent":
        return PackedContent.of(content, content.arenas[boss][0])

    @staticmethod
    def whole(content: Content) -> "PackedContent":
        levels = {name: replace(level, map_layers=()) for name, level in content.levels.items()}
        return PackedContent(VERSION, pickle_with_plugins(replace(content, levels=levels), content.registry))

    def open(self) -> Content:
        if self.version != VERSION:
            raise BadInput(f"A worker has trisoul {VERSION}, and this is {self.version}. Install the same on all.")
        return _unpacked(self.data)


_unpacked: Callable[[bytes], Content] = lru_cache(maxsize=4)(pickle.loads)


@dataclass
class Executor:
    """With no `workers` it works in this process. `stop` ends a `map` from another thread.

    If the Dask scheduler is lost, the `map` stops in the same way, and `error` says so.
    Each `map` starts its own workers, unless it runs inside `with executor:`, which keeps them for the next.
    """

    workers: int = 0
    scheduler: str | None = None
    stop: threading.Event = field(default_factory=threading.Event)
    error: str = field(default="", init=False)
    _client: "Client | None" = field(default=None, init=False)
    _pool: tuple[futures.Executor, int] | None = field(default=None, init=False)
    _opened: ExitStack = field(default_factory=ExitStack, init=False)
    _users: int = field(default=0, init=False)

    def __enter__(self) -> "Executor":
        self._users += 1
        return self

    def __exit__(self, *_: object) -> None:
        self._users -= 1
        if not self._users:
            self._close()

    @property
    def is_stopped(self) -> bool:
        """Whether `stop` was set or the scheduler was lost, so that a `map` may have left jobs undone."""
        return self.stop.is_set() or bool(self.error)

    def map(self, work: Callable[[Job], Result], jobs: Iterable[Job]) -> Generator[Result, None, None]:
        """Yields the results in the order of the jobs. Once stopped, it still yields those that are finished."""
        jobs = iter(jobs)
        if not self.workers and not self.scheduler:
            yield from map(partial(_run_job, work), takewhile(lambda _: not self.stop.is_set(), jobs))
            return
        pending: deque[tuple[Job, futures.Future[Result]]] = deque()
        with self:
            try:
                yield from self._map_on_pool(work, jobs, pending)
            finally:
                if pending:  # Jobs that nobody waits for must not hold up the next `map`.
                    self._close()

    def _map_on_pool(
        self, work: Callable[[Job], Result], jobs: Iterator[Job], pending: deque[tuple[Job, futures.Future[Result]]]
    ) -> Iterator[Result]:
        losses = 0
        while not self.is_stopped:
            pool, size = self._pool = self._pool or self._open(self._opened)
            if not self._is_connected():
                self.error = f"The Dask scheduler at {self.scheduler!r} was lost, so the results are partial."
                break
            room = max(0, size * JOBS_PER_WORKER - len(pending))
            pending += [(job, self._submit(pool, work, job)) for job in islice(jobs, room)]
            if not pending:
                return
            if not futures.wait([pending[0][1]], timeout=0.1).done:
                continue
            if not _lost(pending[0][1]):
                losses = 0
                yield pending.popleft()[1].result()
            elif self.stop.is_set() or not self._is_connected():
                continue
            elif (losses := losses + 1) > MAX_LOSSES:
                raise BadInput(
                    message(
                        N_("Workers were lost {losses} times over one job. They may be short of memory."), losses=losses
                    )
                )
            else:
                self._close()
                pool, size = self._pool = self._open(self._opened)
                for index, (job, old) in enumerate([*pending]):
                    pending[index] = job, old if _ready(old) else self._submit(pool, work, job)
        yield from [future.result() for _, future in pending if _ready(future)]

    def _close(self) -> None:
        self._pool = None
        self._opened.close()

    def _is_connected(self) -> bool:
        return self._client is None or self._client.status == "running"

    def _submit(self, pool: futures.Executor, work: Callable[[Job], Result], job: Job) -> futures.Future[Result]:
        """If the pool is broken or the scheduler is gone, the future is that of a lost job."""
        try:
            with _terminal_signals_blocked():
                return pool.submit(_run_pickled_job, work, pickle_with_plugins(job))
        except Exception as error:
            if self._is_connected() and not isinstance(error, futures.BrokenExecutor):
                raise
        future: futures.Future[Result] = futures.Future()
        future.set_exception(futures.BrokenExecutor())
        return future

    def _open(self, opened: ExitStack) -> tuple[futures.Executor, int]:
        """A pool, and how many it has at work."""
        if self.scheduler is None:
            context = multiprocessing.get_context(START_METHOD)
            child_end, parent_end = context.Pipe(duplex=False)
            with _terminal_signals_blocked():
                pool = opened.enter_context(
                    futures.ProcessPoolExecutor(self.workers, context, _init_worker, (child_end,))
                )
            opened.callback(parent_end.close)
            return pool, self.workers
        try:
            from distributed import Client
        except ImportError:
            raise BadInput("--scheduler needs Dask. Install it with: pip install 'trisoul[cluster]'") from None
        for logger in ("distributed.client", "tornado.application"):  # They log a lost scheduler as tracebacks.
            logging.getLogger(logger).setLevel(logging.CRITICAL)
        try:
            client = opened.enter_context(Client(self.scheduler, timeout=CONNECT_SECONDS, set_as_default=False))
        except (OSError, ValueError) as error:
            raise BadInput(f"No Dask scheduler answers at {self.scheduler!r}: {error}") from None
        if not (size := sum(client.nthreads().values())):
            raise BadInput(f"The scheduler at {self.scheduler!r} has no workers. Start some with `dask worker`.")
        self._client = client
        return client.get_executor(pure=False), size


@contextmanager
def _terminal_signals_blocked() -> Iterator[None]:
    """A process that starts meanwhile inherits this, and so leaves Ctrl-C and a closed terminal to its parent."""
    with ExitStack() as restore:
        if sys.platform != "win32":
            before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGHUP})
            restore.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield


def _run_job(work: Callable[[Job], Result], job: Job) -> Result:
    with locating_plugin_errors():  # A traceback does not come back from a worker.
        return work(job)


def _run_pickled_job(work: Callable[[Job], Result], job: bytes) -> Result:
    return _run_job(work, pickle.loads(job))


def _lost(future: futures.Future[Result]) -> bool:
    """Whether a job's worker was lost. Dask retries such a job by itself, and gives up with a `KilledWorker`."""
    error = None if future.cancelled() else future.exception()
    return future.cancelled() or isinstance(error, futures.BrokenExecutor) or type(error).__name__ == "KilledWorker"


def _ready(future: futures.Future[Result]) -> bool:
    return future.done() and not future.cancelled() and future.exception() is None


def _init_worker(child_end: Connection) -> None:
    """Makes a worker ignore Ctrl-C, and exit at once when its parent closes the pipe or dies."""

    def exit_with_parent() -> None:
        wait([child_end])
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_parent, daemon=True).start()
