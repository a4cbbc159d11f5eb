"""Stops a tick, or a call of a plug-in, that never ends. A thread looks at the stacks, so ticks pay nothing for it."""

import ctypes
import sys
import threading
import time
import traceback
from functools import cache
from types import FrameType

from game.loading.plugins.errors import plugin_of_frame
from game.sim.step import step

SAMPLE_SECONDS = 0.25
MAX_SAMPLES = 12  # Counting samples, and not reading a clock, leaves out the time that a computer sleeps.
# A call that waits in one of these packages is slow for a good reason.
PATIENT_PACKAGES = ("importlib", "bdb", "pydevd", "_pydevd_bundle", "debugpy")


class EndlessLoopError(Exception):
    def __init__(self) -> None:
        super().__init__(f"This ran for {SAMPLE_SECONDS * MAX_SAMPLES:g} seconds without ending, and was stopped.")


@cache
def start_hang_guard() -> None:
    threading.Thread(target=_watch, name="hang guard", daemon=True).start()


def _watch() -> None:
    samples: dict[FrameType, int] = {}
    while True:
        time.sleep(SAMPLE_SECONDS)
        calls = {thread: call for thread, top in sys._current_frames().items() if (call := _guarded_call(top))}
        samples = {call: samples.get(call, 0) + 1 for call in calls.values()}
        for thread, call in calls.items():
            if samples[call] > MAX_SAMPLES:
                samples[call] = 0
                ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(EndlessLoopError))


def _guarded_call(top: FrameType) -> FrameType | None:
    """The outermost frame of a stack that is a tick's or a plug-in's."""
    frames = [frame for frame, _ in traceback.walk_stack(top)]
    for index, frame in reversed(list(enumerate(frames))):
        if frame.f_code is step.__code__ or plugin_of_frame(frame):
            packages = (str(inner.f_globals.get("__name__")).partition(".")[0] for inner in frames[:index])
            return None if any(package in PATIENT_PACKAGES for package in packages) else frame
    return None
