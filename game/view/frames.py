"""Finds which frame of a sheet a clip shows at a time. The frames stretch to the clip, so retiming needs no new art."""

from bisect import bisect_right
from itertools import accumulate, pairwise
from typing import NamedTuple

from game.loading.sheets import Sheet
from game.schema.clips import Clip
from game.schema.rigs import ClipMotion

QUARTERS = 0.0, 0.25, 0.5, 0.75, 1.0


class FilmStrip(NamedTuple):
    """The frames of one clip in their order of play, each with the share of the clip at which it starts."""

    frames: list[int]
    starts: list[float]

    def index_at(self, share: float) -> int:
        return max(0, bisect_right(self.starts, share + 1e-9) - 1)


def film_strip(motion: ClipMotion, sheet: Sheet, clip: Clip, is_timed_by_events: bool) -> FilmStrip | None:
    """None if the sheet has none of the motion's frames.

    The stages of a pattern are the quarters of its clip. In a move that is timed by its clip, the active stage is
    from `open` to `close`.
    """
    numbers = sheet.tags[motion.tag].frame_numbers() if motion.tag in sheet.tags else motion.frames
    frames = [number for number in numbers if number < len(sheet.durations)]
    if not frames:
        return None
    firsts, times = [0, len(frames)], [0.0, 1.0]
    if stages := motion.stages:
        firsts = [*accumulate((min(it, len(frames)) for it in (0, stages.windup, stages.active, stages.recovery)), max)]
        firsts, times = [*firsts, len(frames)], list(QUARTERS)
        if is_timed_by_events and "open" in clip.events:
            opens, closes = (min(1.0, clip.events.get(name, clip.frames) / clip.frames) for name in ("open", "close"))
            firsts, times = [0, *firsts[2:]], [0.0, opens, max(opens, closes), 1.0]
    starts: list[float] = []
    for (first, last), (start, end) in zip(pairwise(firsts), pairwise(times), strict=True):
        elapsed = [0, *accumulate(sheet.durations[number] for number in frames[first:last])]
        starts += [start + (end - start) * each / elapsed[-1] for each in elapsed[:-1]]
    return FilmStrip(frames, starts)
