"""Plays the project's sounds and music."""

import random
from collections.abc import Collection
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from pyglet import media

from game.loading.problems import BadInput, Problem
from game.loading.sounds import read_sound
from game.schema.feedback import SoundSettings
from game.view.sound_sources import SoundSource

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
        self._sources: dict[str, SoundSource | None] = {}
        self._failures: list[tuple[str, Problem]] = []  # The decoder's thread adds to it, and `advance` reports them.
        self._decoder = ThreadPoolExecutor(1)  # Music takes many frames to decode.
        self._next_music: tuple[str, Future[SoundSource | None]] | None = None
        self.voices: list[tuple[str, float, media.Player]] = []  # Name, end time and player.
        self.music_name: str | None = None
        self._music_player: media.Player | None = None
        self._clock = 0.0
        self._music_fade = 0.0  # From 0, silent, to 1.
        self._started_this_frame: set[str] = set()

    def read(self, name: str) -> SoundSource | None:
        """None if the sound cannot be read."""
        if name not in self._sources:
            self._sources[name] = self._decode(name, loops=False)
        return self._sources[name]

    def _decode(self, name: str, loops: bool) -> SoundSource | None:
        try:
            return SoundSource.of(read_sound(self._root, name), loops)
        except BadInput as error:
            self._failures.append((name, error.problems[0]))
            return None

    def play(self, sound: SoundSettings, volume: float) -> None:
        """Plays a sound at most once a frame, so that many events of one kind at once are no louder than one."""
        volume *= HEADROOM * crowd_gain(len(self._started_this_frame))
        if volume > 0 and sound.name not in self._started_this_frame and (source := self.read(sound.name)):
            player = media.Player()
            player.queue(source)
            pitch = 2 ** (self._rng.uniform(-1, 1) * sound.variation)
            player.volume = sound.volume * volume * self._rng.uniform(0.85, 1)
            player.pitch = pitch
            player.play()
            self._started_this_frame.add(sound.name)
            self.voices.append((sound.name, self._clock + source.seconds / pitch + 0.1, player))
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
        change = seconds / MUSIC_FADE_SECONDS * (1 if music_name == self.music_name else -1)
        self._music_fade = max(0.0, min(1.0, self._music_fade + change))
        if music_name != self.music_name:
            self._change_music(music_name)
        while self._failures:
            name, problem = self._failures.pop()
            self._problems[f"sound {name}"] = problem
        if self._music_player and self._music_player.volume != self._music_fade * volume:
            self._music_player.volume = self._music_fade * volume

    def _change_music(self, name: str | None) -> None:
        """Starts the new music once it has been decoded and the old has faded out."""
        if name and (self._next_music is None or self._next_music[0] != name):
            self._next_music = name, self._decoder.submit(self._decode, name, loops=True)
        decoding = self._next_music[1] if name and self._next_music else None
        if self._music_fade <= 0 and (decoding is None or decoding.done()):
            self._stop_music()
            self.music_name = name
            if source := decoding and decoding.result():
                self._music_player = media.Player()
                self._music_player.queue(source)
                self._music_player.volume = 0.0
                self._music_player.play()

    def stop_sounds(self) -> None:
        """Stops every sound except the music."""
        while self.voices:
            self.voices.pop()[2].delete()

    def reload(self, names: Collection[str]) -> None:
        """Reads these sounds again when they are next played."""
        self.forget_missing()
        self._sources = {name: source for name, source in self._sources.items() if name not in names}
        if self.music_name in names:
            self._stop_music()

    def close(self) -> None:
        self.stop_sounds()
        self._stop_music()

    def forget_missing(self) -> None:
        """Forgets the sounds that could not be read, so that each is tried again when it is next played."""
        self._sources = {name: source for name, source in self._sources.items() if source}
        self.music_name = self.music_name if self._music_player else None

    def _stop_music(self) -> None:
        if self._music_player:
            self._music_player.delete()
        self._music_player = self._next_music = None
        self.music_name = None
        self._music_fade = 0.0
