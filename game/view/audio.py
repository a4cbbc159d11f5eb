"""Plays the project's sounds and music."""

import random
from io import BytesIO
from pathlib import Path

from pyglet import media

from game.loading.art import read_sound
from game.loading.problems import BadInput, Problem
from game.schema.feedback import SoundSettings

MAX_VOICES = 12
HEADROOM = 0.6  # Times every volume, so that the sounds of a busy moment add up without clipping.
MUSIC_FADE_SECONDS = 0.8  # Seconds in which music comes or goes.


class AudioPlayer:
    def __init__(self, root: Path, problems: dict[str, Problem]) -> None:
        self._root, self._problems, self._dice = root, problems, random.Random()
        self._read: dict[str, media.StaticSource | None] = {}
        self.voices: list[tuple[str, float, media.Player]] = []  # Each with the time at which it ends.
        self.tune: str | None = None
        self._band: media.Player | None = None
        self._clock = self._level = 0.0
        self._fresh: set[str] = set()

    def read(self, name: str) -> media.StaticSource | None:
        if name not in self._read:
            try:
                self._read[name] = media.StaticSource(media.load(f"{name}.wav", BytesIO(read_sound(self._root, name))))
            except BadInput as bad:
                self._read[name], self._problems[f"sound {name}"] = None, bad.problems[0]
        return self._read[name]

    def _player(self, name: str) -> tuple[media.Player, float] | None:
        """Ready to play, with the length of its sound."""
        if found := self.read(name):
            player = media.Player()
            player.queue(found)
            return player, found.duration
        return None

    def play(self, sound: SoundSettings, volume: float) -> None:
        """Once a frame at most, so that many of one event at once are no louder than one."""
        volume *= HEADROOM
        if volume > 0 and sound.name not in self._fresh and (ready := self._player(sound.name)):
            player, length = ready
            pitch = 2 ** (self._dice.uniform(-1, 1) * sound.variation)
            player.volume, player.pitch = sound.volume * volume * self._dice.uniform(0.85, 1), pitch
            player.play()
            self._fresh.add(sound.name)
            self.voices.append((sound.name, self._clock + length / pitch + 0.1, player))
            if len(self.voices) > MAX_VOICES:
                self.voices.pop(0)[2].delete()

    def advance(self, tune: str | None, volume: float, seconds: float) -> None:
        """Lets finished voices go, and fades the music out and in when the tune changes."""
        self._clock, volume = self._clock + seconds, volume * HEADROOM
        self._fresh.clear()
        for voice in [voice for voice in self.voices if voice[1] < self._clock]:
            self.voices.remove(voice)
            voice[2].delete()
        self._level = min(1.0, self._level + seconds / MUSIC_FADE_SECONDS * (1 if tune == self.tune else -1))
        if tune != self.tune and self._level <= 0:
            self._stop_music()
            if tune and (ready := self._player(tune)):
                self._band = ready[0]
                self._band.loop, self._band.volume = True, 0.0
                self._band.play()
            self.tune = tune
        if self._band and self._band.volume != self._level * volume:
            self._band.volume = self._level * volume

    def hush(self) -> None:
        """Cuts every sound but the music."""
        while self.voices:
            self.voices.pop()[2].delete()

    def reset(self) -> None:
        """Falls silent, and reads each file again when it is next wanted."""
        self.hush()
        self._stop_music()
        self._read.clear()

    def forgive(self) -> None:
        """A sound that could not be read is tried again when it is next wanted."""
        self._read = {name: source for name, source in self._read.items() if source}
        self.tune = self.tune if self._band else None

    def _stop_music(self) -> None:
        if self._band:
            self._band.delete()
        self._band, self.tune, self._level = None, None, 0.0
