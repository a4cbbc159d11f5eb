"""Sounds and two tunes, for square and triangle waves and noise."""

from pathlib import Path

import numpy as np
import soundfile
from numpy.typing import NDArray

Samples = NDArray[np.float64]
RATE = 22050
PEAK = 0.45
NOTE_NAMES = ["c", "C", "d", "D", "e", "f", "F", "g", "G", "a", "A", "b"]  # A capital is sharp.
# A step of a tune is a note with its octave, `-` to hold the last, or `.` to rest.
STROLL = """
    e5 - g5 e5 c5 - d5 e5  f5 - a5 f5 d5 - . .   e5 g5 c6 - b5 a5 g5 e5  d5 - g4 a4 b4 - . .
    e5 - g5 e5 c5 - d5 e5  f5 a5 c6 a5 f5 - . a5  g5 - e5 c5 d5 - g4 b4   c5 - - - . . . .
    a5 - a5 b5 c6 - a5 .   g5 - e5 f5 g5 - . .   f5 - d5 e5 f5 a5 g5 f5  e5 - c5 d5 e5 - . .
    a5 - a5 b5 c6 - d6 c6  b5 - g5 e5 g5 - . .   f5 e5 d5 f5 e5 d5 b4 d5  c5 - - - . . . .
"""
STROLL_BASS = "c3 f3 c3 g2 c3 f3 g2 c3 f3 c3 d3 c3 f3 e3 g2 c3"
BOILING = """
    a4 . a4 c5 e5 . D5 e5  a4 . a4 c5 f5 e5 d5 c5  d5 . d5 f5 a5 . G5 a5  e5 f5 e5 d5 c5 b4 G4 b4
    a5 - e5 . a5 b5 c6 a5  f5 - c5 . f5 g5 a5 f5   d5 f5 a5 f5 e5 G5 b5 G5  a5 e5 c5 e5 a4 - . .
"""
BOILING_BASS = "a2 f2 d3 e3 a2 f2 e3 a2"


def _pitch(note: str) -> float:
    return float(440 * 2 ** ((NOTE_NAMES.index(note[0]) - 9) / 12 + int(note[1]) - 4))


def beep(start: float, end: float, seconds: float, duty: float = 0.5) -> Samples:
    """A square wave that slides between two pitches, or with no `duty` a triangle wave."""
    share = np.linspace(0, 1, round(seconds * RATE))
    phase = np.cumsum(start * (end / start) ** share) / RATE % 1
    wave = (phase < duty) - duty if duty else 2 * np.abs(phase - 0.5) - 0.5
    return np.asarray(wave * (1 - share) ** 0.8 * np.minimum(1, share * seconds * 400))


def noise(hold: int, seconds: float) -> Samples:
    """Each random value is held for `hold` samples, so more is lower."""
    count = round(seconds * RATE)
    values = np.repeat(np.random.default_rng(hold).uniform(-0.5, 0.5, count // hold + 1), hold)[:count]
    return np.asarray(values * np.linspace(1, 0, count) ** 2)


def melody(steps: str, step_seconds: float, duty: float = 0.25) -> Samples:
    notes, step = steps.split(), round(step_seconds * RATE)
    samples = np.zeros(len(notes) * step)
    for index, note in enumerate(notes):
        if note not in ".-":
            length = next((n for n, later in enumerate(notes[index + 1 :], 1) if later != "-"), len(notes) - index)
            samples[index * step : (index + length) * step] = beep(
                _pitch(note), _pitch(note), length * step / RATE, duty
            )
    return samples


def tune(lead: str, roots: str, step_seconds: float) -> Samples:
    """The bass hops between each bar's root and the octave over it, under a tick on the off-beats."""
    bass = " ".join(f"{root} . {root[0]}{int(root[1]) + 1} . " * 2 for root in roots.split())
    samples = 0.45 * melody(lead, step_seconds) + melody(bass, step_seconds, 0)
    tick, step = 0.2 * noise(1, 0.04), round(step_seconds * RATE)
    for start in range(2 * step, len(samples), 4 * step):
        samples[start : start + len(tick)] += tick
    return samples


def make(starter: Path) -> None:
    made = {
        "boing.wav": beep(220, 660, 0.13, 0.25),
        "pat.wav": noise(24, 0.06),
        "swipe.wav": noise(3, 0.1),
        "bonk.wav": beep(420, 90, 0.11) + noise(8, 0.11),
        "ouch.wav": beep(600, 110, 0.28, 0.125),
        "pop.wav": beep(180, 900, 0.08, 0),
        "blip.wav": beep(880, 880, 0.045),
        "tink.wav": melody("b5 e6 - -", 0.04, 0.5),
        "twinkle.wav": melody("c5 e5 g5 c6 e6 - -", 0.06),
        "whistle.wav": beep(1100, 1900, 0.45, 0) + 0.25 * noise(1, 0.45),
        "hiss.wav": noise(2, 0.5),
        "clank.wav": beep(130, 60, 0.3) + noise(14, 0.3),
        "droop.wav": melody("g4 - F4 - f4 - e4 - - -", 0.09),
        "fanfare.wav": melody("g4 c5 e5 g5 - e5 g5 - c6 - - - -", 0.1),
        "stroll.ogg": tune(STROLL, STROLL_BASS, 0.22),
        "boiling.ogg": tune(BOILING, BOILING_BASS, 0.17),
    }
    (folder := starter / "content/sounds").mkdir(exist_ok=True)
    for name, samples in made.items():
        soft = np.convolve(samples, (0.25, 0.5, 0.25), "same")
        soundfile.write(folder / name, soft * PEAK / np.abs(soft).max(), RATE)
