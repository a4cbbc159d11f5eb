"""Paces frames to the display's refresh rate, and measures their length in whole refreshes."""

import math
import time
from collections.abc import Callable

from game.schema.declare import DT, TICK_RATE

DRIFT = 0.003  # The share by which the true refresh rate may differ from the reported one, as 59.94 does from 60.
LATE = 0.75  # A frame that starts this many refreshes late has missed one. Less than that is jitter.
VSYNC_WAIT = 0.25  # A swap that takes this share of a refresh is taken to have waited for the display.


class FrameTimer:
    """Needs no window, and works whether or not the system honours vsync."""

    def __init__(
        self, now: Callable[[], float] = time.perf_counter, sleep: Callable[[float], None] = time.sleep
    ) -> None:
        self.refresh_rate: float = TICK_RATE  # In hertz.
        self.missed_refreshes = 0
        self._now = now
        self._sleep = sleep
        self._last_start: float | None = None
        self._next_start = -math.inf
        self._lag = 0.0  # Refreshes that have passed and have not been counted in any frame.

    def run_frame(self, draw: Callable[[float], None], swap: Callable[[], None]) -> None:
        """Calls `draw` with the seconds since the last frame, then `swap`, and waits until the next frame is due."""
        start = self._now()
        period = 1 / self.refresh_rate
        draw(self._count_refreshes(start) * self._seconds_per_refresh())
        drawn = self._now()
        swap()
        swapped = self._now()
        if start - self._next_start > LATE * period:
            self._next_start = start
        self._next_start += period
        if swapped - drawn > VSYNC_WAIT * period:  # The display sets the pace, and sleeping must not fight it.
            self._next_start -= DRIFT * period
        self._sleep(max(0.0, self._next_start - swapped))

    def skip(self, seconds: float) -> None:
        """Waits without drawing. The wait counts neither as game time nor as missed refreshes."""
        self._sleep(seconds)
        self._last_start = None

    def _count_refreshes(self, start: float) -> int:
        """The display shows each frame for whole refreshes, however unevenly the frames start."""
        passed = 1.0 if self._last_start is None else (start - self._last_start) * self.refresh_rate
        self._last_start = start
        refreshes = max(1, math.floor(self._lag + passed + 1 - LATE))
        lag = max(-1.0, self._lag + passed - refreshes)
        self._lag = math.copysign(max(0.0, abs(lag) - DRIFT), lag)
        self.missed_refreshes += refreshes - 1
        return refreshes

    def _seconds_per_refresh(self) -> float:
        """At 59.94 Hz the game runs 0.1% slow, rather than run two ticks in one frame every 17 seconds."""
        refreshes_per_tick = self.refresh_rate / TICK_RATE
        whole = round(refreshes_per_tick)
        return DT / whole if math.isclose(refreshes_per_tick, whole, rel_tol=DRIFT) else 1 / self.refresh_rate
