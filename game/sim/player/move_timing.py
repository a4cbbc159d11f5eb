"""How many ticks each stage of a move lasts."""

from functools import lru_cache

from game.schema.clips import Clip, ClipSet
from game.schema.declare import DT, ticks
from game.schema.moves import Move
from game.sim.animation.mixer import END, Layer, Track
from game.sim.combat.patterns import StageLengths, base_lengths

MAX_TICKS = ticks(600)
NO_TIME: StageLengths = (0, 0, 0, 0)


def move_lengths(move: Move, clips: ClipSet, speed: float) -> StageLengths:
    """A move that is timed by a clip which is gone, loops or stands still takes no time."""
    if not move.timed_by_clip:
        return base_lengths(move.pattern, speed or 1.0)
    clip = clips.clips.get(move.pattern.clip)
    if clip is None or clip.loop:
        return NO_TIME
    return _clip_lengths(clips.frame_rate, speed, clip.speed, clip.frames, tuple(clip.events.items()))


@lru_cache(maxsize=256)
def _clip_lengths(
    frame_rate: float, speed: float, clip_speed: float, frames: float, events: tuple[tuple[str, float], ...]
) -> StageLengths:
    """Plays the clip on a mixer's layer. The active stage is from its `open` until its `close`, or through its end."""
    if frame_rate * DT * speed * clip_speed * MAX_TICKS < frames:
        return NO_TIME
    clip = Clip(frames=frames, fade=0.0, speed=clip_speed, events=dict(events))
    clips, layer = ClipSet(frame_rate=frame_rate, clips={"": clip}), Layer(tracks=[Track("", 1.0, speed=speed)])
    raised: list[str] = []
    opened = closed = None
    total = 0
    while END not in raised:
        for name in (raised := layer.advance(clips, 1.0)):
            if name == "open":
                opened = total
            elif name == "close" and opened is not None:
                closed = max(total, opened + 1)
        total += 1
    if opened is None:
        return 0, total, 0, 0
    return 0, opened, (closed or total) - opened, total - (closed or total)
