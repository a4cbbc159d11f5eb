"""Turns the time between frames into whole ticks."""

import math

from game.schema.declare import DT

LONGEST_FRAME = 0.25  # Seconds. After a longer stall the game slows, and does not race to catch up.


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
            due, self._single_steps = self._single_steps, 0
            return due
        owed = min(seconds, LONGEST_FRAME) * self.speed / DT - self._ahead
        due = math.ceil(owed - 1e-9)  # A rounding error must not move a tick into an earlier frame.
        self._ahead = max(0.0, due - owed)
        return due

    @property
    def between(self) -> float:
        """How far from the last state but one to the last the picture should be."""
        return 1.0 if self.paused else 1 - self._ahead
