"""Ctrl-C and the system's requests to stop. All end a command the same way, with its files written and whole."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import FrameType

# Windows has SIGBREAK, for Ctrl-Break, and no SIGHUP.
STOP_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")]


class Interrupted(KeyboardInterrupt):
    def __init__(self, number: int) -> None:
        super().__init__(number)
        self.exit_status = 128 + number  # As a shell reports it.


@contextmanager
def raising_interrupts() -> Iterator[None]:
    """A stop signal raises `Interrupted` at once, so that `finally` blocks run."""

    def interrupt(number: int) -> None:
        raise Interrupted(number)

    with _handling(interrupt):
        yield


@contextmanager
def deferring_interrupts(stop: threading.Event) -> Iterator[None]:
    """A stop signal only sets `stop`, so that the block can end its work and save it. `Interrupted` is raised after."""
    received: list[int] = []

    def defer(number: int) -> None:
        received.append(number)
        stop.set()

    with _handling(defer):
        yield
        if received:
            raise Interrupted(received[0])


@contextmanager
def _handling(on_first: Callable[[int], None]) -> Iterator[None]:
    """After the first signal, Ctrl-C interrupts at once. Other signals are ignored, as they often come twice."""
    is_first = True
    terminals = [descriptor for descriptor in (1, 2) if os.isatty(descriptor)]

    def handle(number: int, frame: FrameType | None) -> None:
        nonlocal is_first
        if sys.platform != "win32" and number == signal.SIGHUP:
            _silence([descriptor for descriptor in terminals if not os.isatty(descriptor)])
        if is_first:
            is_first = False
            on_first(number)
        elif number == signal.SIGINT:
            raise Interrupted(number)

    with ExitStack() as restore:
        for number in STOP_SIGNALS:
            if signal.getsignal(number) != signal.SIG_IGN:  # `nohup` has asked for SIGHUP to be ignored.
                restore.callback(signal.signal, number, signal.signal(number, handle))
        yield


def _silence(descriptors: list[int]) -> None:
    """Printing to a terminal that was closed would raise an error before the command's files are written."""
    with Path(os.devnull).open("wb") as nowhere:
        for descriptor in descriptors:
            os.dup2(nowhere.fileno(), descriptor)
