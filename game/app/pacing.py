"""Turns the time between frames into whole ticks."""

import math

from game.schema.declare import DT

MAX_FRAME_SECONDS = 0.25  # After a longer stall the game loses the time, and does not race to catch up.


class Pacer:
    """A tick runs as soon as its time begins, so that its input shows in the same frame."""

    def __init__(self) -> None:
        self.speed = 1.0
        self.paused = False
        self._ahead = 0.0  # The share of the last tick that has not been shown yet.
        self._single_steps = 0

    def step_once(self) -> None:
        """Pauses, and lets one more tick run."""
        self.paused = True
        self._single_steps += 1

    def ticks_due(self, seconds: float) -> int:
        if self.paused:
            due = self._single_steps
            self._single_steps = 0
            return due
        owed = min(seconds, MAX_FRAME_SECONDS) * self.speed / DT - self._ahead
        due = math.ceil(owed - 1e-9)  # A rounding error must not move a tick into an earlier frame.
        self._ahead = max(0.0, due - owed)
        return due

    @property
    def interpolation(self) -> float:
        """Where to draw, from 0 at the previous tick's state to 1 at the latest."""
        return 1.0 if self.paused else 1 - self._ahead
