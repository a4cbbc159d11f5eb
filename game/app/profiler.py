"""Times the sections of each frame, for the `probe` command and the editor's Speed panel."""

import math
import time
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Literal, get_args

ProfileSection = Literal["simulation", "view", "overlay", "gl"]
SECTIONS: tuple[ProfileSection, ...] = get_args(ProfileSection)
FrameTimes = dict[ProfileSection, float]  # Milliseconds.
HISTORY_FRAMES = 480


class FrameProfiler:
    """Each moment of a frame counts for one section: the innermost that is being timed."""

    def __init__(self) -> None:
        self.frames: deque[FrameTimes] = deque(maxlen=HISTORY_FRAMES)
        self.keep_frame = False  # Cleared after each frame. Keeping a frame means waiting for GL, to time it.
        self._times: FrameTimes = dict.fromkeys(SECTIONS, 0.0)
        self._section: ProfileSection = "view"
        self._section_start = 0.0

    @contextmanager
    def frame(self) -> Iterator[None]:
        self._times = dict.fromkeys(SECTIONS, 0.0)
        self._section_start = time.perf_counter()
        yield
        self._switch_to("view")
        if self.keep_frame:
            self.frames.append(self._times)
        self.keep_frame = False

    @contextmanager
    def timing(self, section: ProfileSection) -> Iterator[None]:
        outer = self._switch_to(section)
        try:
            yield
        finally:
            self._switch_to(outer)

    def _switch_to(self, section: ProfileSection) -> ProfileSection:
        """Starts timing a section, and returns the previous one."""
        now = time.perf_counter()
        previous = self._section
        self._times[previous] += (now - self._section_start) * 1000
        self._section = section
        self._section_start = now
        return previous


def summarise_frames(frames: Sequence[FrameTimes]) -> dict[str, dict[str, float]]:
    """The mean, lowest, 99th percentile and highest time of whole frames and of each section."""
    columns = {"frame": [sum(frame.values()) for frame in frames]}
    columns |= {section: [frame[section] for frame in frames] for section in SECTIONS}
    return {name: _statistics(sorted(times)) for name, times in columns.items()}


def _statistics(times: list[float]) -> dict[str, float]:
    p99 = times[math.ceil(len(times) * 0.99) - 1]
    figures = {"mean": sum(times) / len(times), "lowest": times[0], "p99": p99, "highest": times[-1]}
    return {name: round(value, 3) for name, value in figures.items()}
