"""Layers of cross-fading clips. It keeps times and weights and raises events; the view turns those into poses."""

from typing import Literal

from game.schema.clips import Clip, ClipSet
from game.schema.declare import DT, ticks
from game.sim.state.base import Record

FadeMode = Literal["fixed_speed", "fixed_duration", "from_start"]
END = "end"  # The event that a clip which does not loop raises once, on its last frame.
_FULL_WEIGHT = 1 - 1e-9


class Track(Record):
    """One clip on a layer. Its time is in frames."""

    stored_as = "Track"
    clip: str
    weight: float
    time: float = 0.0
    speed: float = 1.0
    ended: bool = False


class Layer(Record):
    """The last track is the current one. Rates are weight per tick."""

    stored_as = "Layer"
    weight: float = 0.0
    weight_rate: float = 0.0
    fade_rate: float = 0.0
    speed: float = 1.0
    tracks: list[Track] = []

    @property
    def clip(self) -> str | None:
        """The clip that is playing or fading in."""
        return self.tracks[-1].clip if self.tracks and self.weight_rate >= 0 else None

    def play(self, clip: str, fade: float, mode: FadeMode = "fixed_speed", speed: float = 1.0) -> None:
        """Fades a clip in and all others out. On a layer at rest it is the layer that fades in."""
        rate = 1 / max(1, ticks(fade))
        if self.weight < 1 or self.weight_rate < 0:
            self.weight_rate = rate
        track = None if mode == "from_start" else next((t for t in reversed(self.tracks) if t.clip == clip), None)
        if track is None:
            track = Track(clip, weight=0.0 if self.tracks else 1.0)
        self.tracks = [*(other for other in self.tracks if other is not track), track]
        track.speed = speed
        self.fade_rate = rate * (1 - track.weight) if mode == "fixed_duration" else rate

    def fade_out(self, fade: float) -> None:
        """Takes the layer back to rest."""
        if self.tracks:
            self.weight_rate = -1 / max(1, ticks(fade))

    def advance(self, clips: ClipSet, speed: float) -> list[str]:
        """One tick. Returns the events of the current clip, in the order that they came."""
        tracks = self.tracks
        if tracks[-1].weight < 1:
            self._cross_fade(tracks[-1])
        frames = clips.frame_rate * DT * speed * self.speed
        for track in tracks:
            raised = [] if track.ended else _advance_track(track, clips.clips.get(track.clip), frames)
        if self.weight_rate:
            fading_out = self.weight_rate < 0
            self._fade_layer()
            if fading_out:
                return []
        return raised

    def _cross_fade(self, current: Track) -> None:
        weight = current.weight + self.fade_rate
        if weight > _FULL_WEIGHT:
            current.weight = 1.0
            self.tracks = [current]
            return
        for track in self.tracks[:-1]:
            track.weight *= (1 - weight) / (1 - current.weight)
        current.weight = weight

    def _fade_layer(self) -> None:
        self.weight += self.weight_rate
        if self.weight > _FULL_WEIGHT:
            self.weight = 1.0
            self.weight_rate = 0.0
        elif self.weight < 1 - _FULL_WEIGHT:
            self.weight = self.weight_rate = 0.0
            self.tracks = []


def _advance_track(track: Track, clip: Clip | None, frames: float) -> list[str]:
    """Moves a track on. An event is crossed by the tick that starts at or before its frame and ends after it."""
    if clip is None:
        track.ended = True
        return [END]
    start, end = track.time, track.time + frames * track.speed * clip.speed
    if end < clip.frames:  # Most ticks cross nothing.
        for frame in clip.events.values():
            if start <= frame < end:
                break
        else:
            track.time = end
            return []
    track.ended = not clip.loop and end >= clip.frames
    track.time = end % clip.frames if clip.loop else min(end, clip.frames)
    laps = range(int(end // clip.frames) + 1 if clip.loop else 1)
    moments = sorted((frame + lap * clip.frames, name) for name, frame in clip.events.items() for lap in laps)
    crossed = [name for at, name in moments if start <= at and (at < end or (track.ended and at <= clip.frames))]
    return [*crossed, END] if track.ended else crossed


class Mixer(Record):
    """Layer 0 is the whole body. Those above it rest at weight 0."""

    stored_as = "Mixer"
    layers: list[Layer]
    speed: float = 1.0

    @staticmethod
    def playing(clip: str, layers: int = 1) -> "Mixer":
        return Mixer([Layer(weight=1.0, tracks=[Track(clip, 1.0)]), *(Layer() for _ in range(layers - 1))])

    def play(self, clips: ClipSet, name: str, layer: int = 0, again: bool = False, speed: float = 1.0) -> None:
        """Plays a clip at its own fade. `again` starts it afresh even if it is the current one."""
        target = self.layers[layer]
        if (again or target.clip != name) and (clip := clips.clips.get(name)):
            target.play(name, clip.fade, "from_start" if again or not clip.loop else "fixed_speed", speed)

    def rest(self, clips: ClipSet, layer: int) -> None:
        """Fades a layer out as quickly as its clip faded in."""
        clip = clips.clips.get(self.layers[layer].clip or "")
        self.layers[layer].fade_out(clip.fade if clip else 0.0)

    def advance(self, clips: ClipSet) -> list[str]:
        """One tick. Returns the events of all layers."""
        raised = []
        for layer in self.layers:
            if layer.tracks:
                raised += layer.advance(clips, self.speed)
        return raised
