"""Decoded sounds as sources for pyglet's players."""

from typing import Any

import numpy as np
from pyglet.media.codecs import AudioData, AudioFormat, Source

from game.loading.sounds import Sound

JOIN_SECONDS = 0.005  # The end of a loop is bent over this time to meet its start.


class SoundSource(Source):
    """Plays once, or for ever. pyglet's own looping waits for the next frame at each end, which leaves a gap."""

    def __init__(self, data: bytes, audio_format: AudioFormat, loops: bool) -> None:
        self.audio_format: Any = audio_format  # pyglet declares it as None.
        self.seconds = len(data) / audio_format.bytes_per_second
        self._data = data
        self._loops = loops
        self._bytes_per_second = audio_format.bytes_per_second
        self._played = 0  # Bytes.

    @staticmethod
    def of(sound: Sound, loops: bool = False) -> "SoundSource":
        samples = sound.samples.copy()
        if loops and len(samples) > (length := round(JOIN_SECONDS * sound.rate) + 2):
            step = samples[0] - (2 * samples[-1] - samples[-2])  # From where the end was heading.
            samples[-length:] += np.outer(np.linspace(0, 1, length), step)
        data = (samples.clip(-1, 1) * 32767).astype("<i2").tobytes()
        return SoundSource(data, AudioFormat(samples.shape[1], 16, sound.rate), loops)

    def get_queue_source(self) -> "SoundSource":
        """Each player gets a position of its own."""
        return SoundSource(self._data, self.audio_format, self._loops)

    def is_precise(self) -> bool:
        return True

    def seek(self, timestamp: float) -> None:
        self._played = self.audio_format.align(int(timestamp * self._bytes_per_second))

    def get_audio_data(self, num_bytes: int, compensation_time: float = 0.0) -> AudioData | None:
        start = self._played % len(self._data) if self._loops else self._played
        data = self._data[start : start + num_bytes]
        while self._loops and len(data) < num_bytes:
            data += self._data[: num_bytes - len(data)]
        timestamp = self._played / self._bytes_per_second
        self._played += len(data)
        return AudioData(data, len(data), timestamp, len(data) / self._bytes_per_second) if data else None
