"""Times the parts of each frame, for the probe and for the editor."""

import math
import time
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Literal, get_args

Part = Literal["simulation", "view", "overlay", "gl"]
PARTS: tuple[Part, ...] = get_args(Part)
Frame = dict[Part, float]  # Milliseconds.
KEPT = 480


class Stopwatch:
    """Each moment of a frame counts for one part: the innermost that is being timed."""

    def __init__(self) -> None:
        self.frames: deque[Frame] = deque(maxlen=KEPT)
        self.wanted = False  # Set in each frame that is to be kept, since timing GL means waiting for it.
        self._spent: Frame = dict.fromkeys(PARTS, 0.0)
        self._part: Part = "view"
        self._since = 0.0

    @contextmanager
    def frame(self) -> Iterator[None]:
        self._spent, self._since = dict.fromkeys(PARTS, 0.0), time.perf_counter()
        yield
        self._turn_to("view")
        if self.wanted:
            self.frames.append(self._spent)
        self.wanted = False

    @contextmanager
    def timing(self, part: Part) -> Iterator[None]:
        outer = self._turn_to(part)
        try:
            yield
        finally:
            self._turn_to(outer)

    def _turn_to(self, part: Part) -> Part:
        now, before = time.perf_counter(), self._part
        self._spent[before] += (now - self._since) * 1000
        self._part, self._since = part, now
        return before


def summary(frames: Sequence[Frame]) -> dict[str, dict[str, float]]:
    """Of whole frames and of each part."""
    columns = {"frame": [sum(frame.values()) for frame in frames]}
    columns |= {part: [frame[part] for frame in frames] for part in PARTS}
    return {name: _spread(sorted(times)) for name, times in columns.items()}


def _spread(times: list[float]) -> dict[str, float]:
    mean, high = sum(times) / len(times), times[math.ceil(len(times) * 0.99) - 1]
    figures = {"mean": mean, "lowest": times[0], "p99": high, "highest": times[-1]}
    return {name: round(value, 3) for name, value in figures.items()}
