"""Synthesises every sound, and music for a plucked pentatonic zither, a flute and drums."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile
from numpy.typing import NDArray

Samples = NDArray[np.float64]
RATE = 22050
PEAK = 0.6
MUSIC_PEAK = 0.5
ROOT = 146.83  # D, in hertz.
SCALE = (0, 3, 5, 7, 10)  # The semitones of the minor pentatonic.
BRONZE = (1, 2.76, 5.4, 8.93)  # The partials of struck metal.


def _time(seconds: float) -> Samples:
    return np.arange(round(seconds * RATE)) / RATE


def note(degree: int) -> float:
    return float(ROOT * 2 ** (degree // 5 + SCALE[degree % 5] / 12))


def tone(start: float, end: float, seconds: float, decay: float = 5) -> Samples:
    t = _time(seconds)
    pitch = end + (start - end) * np.exp(-t / seconds * 6)
    return np.sin(2 * np.pi * np.cumsum(pitch) / RATE) * np.exp(-t / seconds * decay)


def air(start: float, end: float, seconds: float, attack: float = 0.02) -> Samples:
    """Noise in a band that slides from one pitch to another. `attack` is the share of it that swells."""
    t = _time(seconds) / seconds
    white = np.random.default_rng(round(start + end)).normal(size=len(t))
    width = max(2, round(RATE / (start + end) * 3))
    band = np.convolve(white, np.hanning(width + 2), "same")
    slid = band * np.sin(2 * np.pi * np.cumsum(start * (end / start) ** t) / RATE)
    return np.asarray(slid / np.abs(slid).max() * np.minimum(t / attack, 1) ** 2 * (1 - t) ** 2.5)


def metal(pitch: float, seconds: float, partials: tuple[float, ...] = BRONZE) -> Samples:
    heard = [(rank, pitch * partial) for rank, partial in enumerate(partials) if pitch * partial < RATE * 0.45]
    return mix(
        *((0, 0.5 / (1 + rank), tone(at * k, at * k, seconds, 5 + rank * 2)) for rank, at in heard for k in (1, 1.004))
    )


def pluck(pitch: float, seconds: float = 2.4, bend: float = 0) -> Samples:
    """A silk string, whose higher partials die first. It is pressed up to pitch from `bend` semitones under."""
    t = _time(seconds)
    wobble = 0.12 * np.sin(t * 33) * np.minimum(t, 1) - bend * np.exp(-((t * 6) ** 2))
    phase = 2 * np.pi * np.cumsum(pitch * 2 ** (wobble / 12)) / RATE
    string = np.zeros_like(t)
    for n in range(1, min(14, int(RATE * 0.45 / pitch))):
        string += np.sin(n * 0.55) / n**1.1 * np.sin(phase * n * (1 + n * n * 6e-5)) * np.exp(-t * (1.3 + n * 0.75))
    return np.asarray(string * np.minimum(t * 500, 1) * np.minimum((seconds - t) * 8, 1))


def flute(pitch: float, seconds: float) -> Samples:
    t = _time(seconds)
    phase = 2 * np.pi * np.cumsum(pitch * (1 + 0.006 * np.sin(t * 30) * np.minimum(t, 1))) / RATE
    breath = (
        np.sin(phase) + 0.22 * np.sin(2 * phase) + 0.08 * np.sin(3 * phase) + air(pitch * 2, pitch * 2, seconds) * 0.3
    )
    return np.asarray(breath * np.sin(np.pi * t / seconds) ** 0.9)


def drum(pitch: float, seconds: float = 0.5) -> Samples:
    return mix((0, 1, tone(pitch * 2, pitch, seconds)), (0, 0.4, air(pitch * 9, pitch * 3, 0.09)))


def mix(*parts: tuple[float, float, Samples], loop: float = 0) -> Samples:
    """Each part is a time, a gain and a sound. In a loop, what runs over the end comes in at the start."""
    length = round(loop * RATE) or max(round(at * RATE) + len(sound) for at, _, sound in parts)
    whole = np.zeros(length)
    for at, gain, sound in parts:
        whole[(np.arange(len(sound)) + round(at * RATE)) % length] += gain * sound
    return whole


def in_a_hall(loop: Samples, wet: float) -> Samples:
    """The convolution is circular, so the echoes cross the loop point too."""
    t = _time(2.2)
    echo = np.convolve(np.random.default_rng(1).normal(size=len(t)), np.hanning(9), "same") * np.exp(-t * 3)
    echo /= np.sqrt((echo**2).sum())
    return loop + wet * np.fft.irfft(np.fft.rfft(loop) * np.fft.rfft(echo, len(loop)), len(loop))


def _tune(score: str, beat: float, gain: float, ring: float = 2.4) -> Iterator[tuple[float, float, Samples]]:
    """A step is a degree of the scale, bent up to if it ends in ~, or a dot for a rest."""
    for index, step in enumerate(score.split()):
        if step != ".":
            stress = 1 if index % 4 == 0 else 0.75
            yield index * beat, gain * stress, pluck(note(int(step.rstrip("~"))), ring, 2 * step.endswith("~"))


def explore() -> Samples:
    beat = 0.42
    melody = """8 . . 9 10~ . 9 8  7 . 8 . 5 . . .  6 . 7 8 7~ . 6 5  4 . 5 . 3 . . .
                8 . 10 . 11~ . 10 9  10 . 8 . 7 . . 8  7 . 6 5 4~ . 3 4  5 . . . . . 6 7"""
    bass = "0 . 3 . 5 . . . -1 . 2 . 4 . . . 1 . 4 . 6 . . . -2 . 2 . 3 . . . " * 2
    breaths = ((32, 8), (40, 7), (48, 6), (56, 5))
    winds = [(at * beat, 0.13, flute(note(degree + 5), beat * 7.5)) for at, degree in breaths]
    drums = [(bar * 8 * beat, 0.22, drum(62, 0.8)) for bar in range(8)]
    return in_a_hall(mix(*_tune(melody, beat, 0.6), *_tune(bass, beat, 0.42), *winds, *drums, loop=64 * beat), 0.4)


def depths() -> Samples:
    beat = 0.55
    melody = (
        "0 . . . 3~ . . 2  1 . . . . . 0 -1  0 . . 5 . . 4~ .  3 . . . . . . .  6~ . 5 . 3 . . 2  1 . . -1 -2 . . ."
    )
    winds = [(at * beat, 0.16, flute(note(degree), beat * 11)) for at, degree in ((4, 5), (18, 8), (34, 6), (43, 3))]
    bells = [(at * beat, 0.14, metal(note(degree), 4)) for at, degree in ((12, 10), (28, 13), (44, 9))]
    drums = [(bar * 8 * beat + late, gain, drum(52, 0.9)) for bar in range(6) for late, gain in ((0, 0.35), (0.3, 0.2))]
    return in_a_hall(mix(*_tune(melody, beat, 0.7, 3.2), *winds, *bells, *drums, loop=48 * beat), 0.65)


def boss() -> Samples:
    beat = 0.2
    riff = "0 0 3 0 4 0 3 2 " * 2 + "-1 -1 2 -1 3 -1 2 1 -2 -2 1 -2 2 3 2 1 "
    call = "10~ . . 9 8 . 9 . 10 10 10 10 8 . . . 9~ . . 8 7 . 8 . 6 . 7 6 5 . . . "
    answer = "13~ . 12 . 10 10 12 . 13 13 13 13 14~ . 13 . 12 . 10 9 10 . 9 8 7 8 7 6 5 5 5 5 "
    parts = [*_tune(riff * 4, beat, 0.4, 0.6), *_tune(". " * 32 + call + call + answer, beat, 0.6, 1.3)]
    drums = {"D": (0.85, drum(58)), "d": (0.5, drum(92, 0.3)), "k": (0.22, tone(1100, 900, 0.06))}
    strokes = ("D.kDd.k." * 3 + "D.dDdddd") * 4
    parts += [(index * beat, *drums[stroke]) for index, stroke in enumerate(strokes) if stroke in drums]
    parts += [(bar * 32 * beat, 0.4, gong()) for bar in range(4)]
    return in_a_hall(mix(*parts, loop=128 * beat), 0.22)


def gong() -> Samples:
    return mix((0, 1, metal(note(-3), 2.6, (1, 1.52, 2.03, 2.74, 3.4, 4.9, 6.3))), (0, 0.25, air(900, 2200, 1.8, 0.1)))


def effects() -> dict[str, Samples]:
    def run(*degrees: int) -> Samples:
        return mix(*((index * 0.06, 1, pluck(note(degree), 0.7)) for index, degree in enumerate(degrees)))

    return {
        "jump": mix((0, 1, air(500, 1500, 0.14, 0.15)), (0, 0.3, tone(170, 330, 0.1))),
        "flutter": mix(*((beat * 0.05, 1 - beat / 4, air(900 + beat * 400, 2200, 0.11, 0.2)) for beat in range(3))),
        "land": mix((0, 0.8, tone(150, 65, 0.12)), (0, 0.7, air(900, 350, 0.11))),
        "dash": air(2600, 600, 0.26, 0.15),
        "puff": air(700, 280, 0.28, 0.1),
        "swish": air(1500, 4600, 0.15, 0.35),
        "whoosh": air(380, 1300, 0.28, 0.4),
        "shot": mix((0, 1, air(2400, 900, 0.2, 0.06)), (0, 0.35, tone(620, 260, 0.14))),
        "hit": mix((0, 1, drum(105, 0.16)), (0, 0.9, air(3600, 1200, 0.1))),
        "crack": mix((0, 1, drum(80, 0.3)), (0, 1, air(4200, 1500, 0.16)), (0, 0.5, metal(880, 0.35))),
        "hurt": mix((0, 1, drum(62, 0.4)), (0, 0.8, air(1500, 300, 0.3)), (0, 0.5, pluck(note(1) * 1.06, 0.35))),
        "fall": mix((0, 1, drum(70, 0.35)), (0.02, 0.8, air(1800, 200, 0.45))),
        "boom": mix((0, 1, drum(46, 0.8)), (0, 0.8, air(420, 90, 0.7))),
        "wood": mix((0, 1, tone(640, 520, 0.09)), (0, 0.5, tone(1500, 1400, 0.04)), (0, 0.4, air(2200, 1500, 0.03))),
        "clang": mix((0, 1, metal(1050, 0.4, (1, 1.47, 2.09, 3.3, 4.7))), (0, 0.7, air(5000, 3000, 0.06))),
        "ring": mix((0, 1, metal(note(15), 1.2)), (0, 0.6, metal(note(18), 1)), (0, 0.7, drum(90, 0.2))),
        "glint": metal(note(19), 0.35),
        "alarm": mix((0, 1, drum(120, 0.16)), (0.1, 1, drum(120, 0.2)), (0, 0.7, metal(311, 0.5, (1, 1.41, 2.1, 3)))),
        "coin": mix((0, 0.7, metal(note(18), 0.12)), (0.045, 1, metal(note(20), 0.25))),
        "chime": mix(*((index * 0.07, 1, metal(note(degree), 0.8)) for index, degree in enumerate((13, 15, 18)))),
        "bell": metal(note(5), 2.4, (1, 2, 2.4, 3, 4.2, 5.4)),
        "gong": gong(),
        "pluck": run(5, 8, 10),
        "heal": run(5, 6, 7, 8, 9, 10, 13),
        "cast": mix((0, 1, air(500, 3200, 0.35, 0.5)), (0.05, 0.5, pluck(note(8), 0.5, 5))),
        "splash": mix(
            (0, 1, air(2800, 900, 0.35, 0.06)), *((n * 0.06, 0.3, tone(300, 700 + n * 170, 0.07)) for n in range(4))
        ),
    }


def write(path: Path, samples: Samples, peak: float) -> None:
    """The path's suffix gives the format."""
    soundfile.write(path, (samples / np.abs(samples).max() * peak * 32767).astype("<i2"), RATE)


def make(root: Path) -> None:
    folder = root / "content/sounds"
    for name, sound in effects().items():
        count = np.arange(len(sound))
        write(folder / f"{name}.wav", sound * np.minimum(1, np.minimum(count / 20, count[::-1] / 200)), PEAK)
    for compose in (explore, depths, boss):
        loop = compose()
        write(folder / f"{compose.__name__}.ogg", loop - loop.mean(), MUSIC_PEAK)
