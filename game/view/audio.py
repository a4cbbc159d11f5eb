"""Plays the project's sounds and music."""

import random
from io import BytesIO
from pathlib import Path

from pyglet import media

from game.loading.art import read_sound
from game.loading.problems import BadInput, Problem
from game.schema.feedback import SoundSettings

MAX_VOICES = 12
HEADROOM = 0.6  # Scales every volume, so that many sounds at once add up without clipping.
MUSIC_FADE_SECONDS = 0.8  # Music fades in or out over this time.


def crowd_gain(already_started: int) -> float:
    """Each sound after the third that starts in one frame is quieter, since their peaks would add up and clip."""
    return 1 / max(1, already_started - 1)


class AudioPlayer:
    def __init__(self, root: Path, problems: dict[str, Problem]) -> None:
        self._root = root
        self._problems = problems
        self._rng = random.Random()
        self._sources: dict[str, media.StaticSource | None] = {}
        self.voices: list[tuple[str, float, media.Player]] = []  # Name, end time and player.
        self.music_name: str | None = None
        self._music_player: media.Player | None = None
        self._clock = 0.0
        self._music_fade = 0.0  # From 0, silent, to 1.
        self._started_this_frame: set[str] = set()

    def read(self, name: str) -> media.StaticSource | None:
        if name not in self._sources:
            try:
                self._sources[name] = media.StaticSource(
                    media.load(f"{name}.wav", BytesIO(read_sound(self._root, name)))
                )
            except BadInput as error:
                self._sources[name] = None
                self._problems[f"sound {name}"] = error.problems[0]
        return self._sources[name]

    def _new_player(self, name: str) -> tuple[media.Player, float] | None:
        """A player with the sound queued, and the sound's length. None if the sound cannot be read."""
        if source := self.read(name):
            player = media.Player()
            player.queue(source)
            return player, source.duration
        return None

    def play(self, sound: SoundSettings, volume: float) -> None:
        """Plays a sound at most once a frame, so that many events of one kind at once are no louder than one."""
        volume *= HEADROOM * crowd_gain(len(self._started_this_frame))
        if volume > 0 and sound.name not in self._started_this_frame and (ready := self._new_player(sound.name)):
            player, length = ready
            pitch = 2 ** (self._rng.uniform(-1, 1) * sound.variation)
            player.volume = sound.volume * volume * self._rng.uniform(0.85, 1)
            player.pitch = pitch
            player.play()
            self._started_this_frame.add(sound.name)
            self.voices.append((sound.name, self._clock + length / pitch + 0.1, player))
            if len(self.voices) > MAX_VOICES:
                self.voices.pop(0)[2].delete()

    def advance(self, music_name: str | None, volume: float, seconds: float) -> None:
        """Frees finished voices, and fades the music out and in when it changes."""
        self._clock += seconds
        volume *= HEADROOM
        self._started_this_frame.clear()
        for voice in [voice for voice in self.voices if voice[1] < self._clock]:
            self.voices.remove(voice)
            voice[2].delete()
        self._music_fade = min(
            1.0, self._music_fade + seconds / MUSIC_FADE_SECONDS * (1 if music_name == self.music_name else -1)
        )
        if music_name != self.music_name and self._music_fade <= 0:
            self._stop_music()
            if music_name and (ready := self._new_player(music_name)):
                self._music_player = ready[0]
                self._music_player.loop = True
                self._music_player.volume = 0.0
                self._music_player.play()
            self.music_name = music_name
        if self._music_player and self._music_player.volume != self._music_fade * volume:
            self._music_player.volume = self._music_fade * volume

    def stop_sounds(self) -> None:
        """Stops every sound except the music."""
        while self.voices:
            self.voices.pop()[2].delete()

    def reset(self) -> None:
        """Stops all sound, and reads each file again when it is next played."""
        self.stop_sounds()
        self._stop_music()
        self._sources.clear()

    def forget_missing(self) -> None:
        """Forgets the sounds that could not be read, so that each is tried again when it is next played."""
        self._sources = {name: source for name, source in self._sources.items() if source}
        self.music_name = self.music_name if self._music_player else None

    def _stop_music(self) -> None:
        if self._music_player:
            self._music_player.delete()
        self._music_player = None
        self.music_name = None
        self._music_fade = 0.0
