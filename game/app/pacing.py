"""Turns the time between frames into whole ticks."""

from game.schema.declare import DT

LONGEST_FRAME = 0.25  # Seconds. After a longer stall the game slows, and does not race to catch up.


class Pacer:
    def __init__(self) -> None:
        self.speed = 1.0
        self.paused = False
        self._owed = 0.0
        self._single_steps = 0

    def step_once(self) -> None:
        """Pauses, and lets one more tick run."""
        self.paused = True
        self._single_steps += 1

    def ticks_due(self, seconds: float) -> int:
        if self.paused:
            due, self._single_steps = self._single_steps, 0
            return due
        whole, self._owed = divmod(self._owed + min(seconds, LONGEST_FRAME) * self.speed, DT)
        return int(whole)

    @property
    def between(self) -> float:
        """How far from the last state but one to the last the picture should be."""
        return 1.0 if self.paused else self._owed / DT
