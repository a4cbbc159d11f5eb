"""The instruments of the music. Each takes a pitch in hertz and the seconds for which its note is held."""

from collections.abc import Callable, Sequence

import numpy as np

from art.sounds import RATE, Samples, air, drum, metal, mix, pluck, tone

Instrument = Callable[[float, float], Samples]
RELEASE = 0.12  # Seconds that a blown or bowed note lasts beyond its length.


def _sustained(
    pitch: float, seconds: float, partials: Sequence[float], attack: float, vibrato: float, slide: float = 0.0
) -> Samples:
    """`vibrato` and `slide` are in semitones. The note slides up into tune, and its vibrato comes in late."""
    t = np.arange(round((seconds + RELEASE) * RATE)) / RATE
    bend = vibrato * np.sin(t * 35) * np.clip(t * 2 - 0.3, 0, 1) - slide * np.exp(-((t * 14) ** 2))
    phase = 2 * np.pi * np.cumsum(pitch * 2 ** (bend / 12)) / RATE
    heard = [(rank, gain) for rank, gain in enumerate(partials, 1) if rank * pitch < RATE * 0.4]
    wave = sum(gain * np.sin(rank * phase + rank * rank) for rank, gain in heard)
    swell = 0.75 + 0.25 * np.sin(np.pi * t / t[-1])
    ends = np.minimum(t / min(attack, seconds / 2), 1) * np.minimum((t[-1] - t) / (RELEASE + seconds * 0.2), 1)
    return np.asarray(wave * ends * swell / np.linalg.norm(partials))


def _breathy(sound: Samples, pitch: float, share: float) -> Samples:
    return mix((0, 1, sound), (0, share, air(pitch * 2, pitch * 2, len(sound) / RATE, 0.1)))


def zither(pitch: float, seconds: float) -> Samples:
    """A long note is pressed up to its pitch."""
    return pluck(pitch, 2.6, 2 if 1.2 < seconds < 2 else 0)


def lute(pitch: float, seconds: float) -> Samples:
    """A pipa. A long note is a tremolo."""
    string = mix(
        (0, 1, pluck(pitch, 0.5) * np.exp(-np.arange(round(RATE * 0.5)) / RATE * 4)), (0, 0.1, air(3000, 2400, 0.02))
    )
    strokes = np.arange(0, seconds - 0.05, 0.072) if seconds > 0.55 else np.zeros(1)
    return mix(*((float(at), (0.5 + 0.1 * (index % 2)) if index else 1, string) for index, at in enumerate(strokes)))


def dulcimer(pitch: float, seconds: float) -> Samples:
    return metal(pitch, 1.5, (1, 2, 3.01, 4.02, 5.05, 6.1))


def fiddle(pitch: float, seconds: float) -> Samples:
    """An erhu, whose skin rings most near 900 and 2,400 hertz."""
    ranks = np.arange(1, 16)
    body = 0.35 + np.exp(-(((ranks * pitch - 900) / 350) ** 2)) + 0.6 * np.exp(-(((ranks * pitch - 2400) / 500) ** 2))
    return _sustained(pitch, seconds, (body / ranks**1.2).tolist(), 0.1, 0.28, 1.2)


def bamboo_flute(pitch: float, seconds: float) -> Samples:
    return _breathy(_sustained(pitch, seconds, (1, 0.35, 0.25, 0.08, 0.07, 0.03), 0.05, 0.14, 0.5), pitch, 0.22)


def ocarina(pitch: float, seconds: float) -> Samples:
    return _breathy(_sustained(pitch, seconds, (1, 0.04, 0.05), 0.25, 0.2, 0.8), pitch, 0.3)


def shawm(pitch: float, seconds: float) -> Samples:
    return _sustained(pitch, seconds, (0.8, 1, 0.8, 0.5, 0.4, 0.22, 0.12, 0.07), 0.03, 0.3, 1.6)


def mouth_organ(pitch: float, seconds: float) -> Samples:
    """A sheng, which sounds the fifth and the octave too."""
    reeds = (1, 0.4, 0.35, 0.12, 0.12, 0.05)
    return mix(
        *(
            (0, gain, _sustained(pitch * by, seconds, reeds, 0.5, 0))
            for by, gain in ((1, 0.6), (1.5, 0.4), (2.003, 0.3))
        )
    )


def chant(pitch: float, seconds: float) -> Samples:
    """Low voices on an open vowel."""
    ranks = np.arange(1, 14) * pitch
    vowel = 0.5 * pitch / ranks + np.exp(-(((ranks - 420) / 130) ** 2)) + 0.4 * np.exp(-(((ranks - 800) / 140) ** 2))
    voices = ((0, 0.996), (0.04, 1), (0.09, 1.005))
    return mix(*((late, 0.55, _sustained(pitch * by, seconds, vowel.tolist(), 0.6, 0.06, 0.5)) for late, by in voices))


def bell(pitch: float, seconds: float) -> Samples:
    return metal(pitch, 4.5, (1, 2, 2.4, 3, 4.2, 5.4))


def chime(pitch: float, seconds: float) -> Samples:
    return metal(pitch, 2.2, (1, 4, 6.8))


def stone(pitch: float, seconds: float) -> Samples:
    return mix(
        (0, 1, tone(pitch, pitch, 0.6, 7)),
        (0, 0.4, tone(pitch * 3.9, pitch * 3.9, 0.14)),
        (0, 0.2, air(2600, 2000, 0.02)),
    )


def drip(pitch: float, seconds: float) -> Samples:
    return mix(*((echo * 0.36, 0.45**echo, tone(pitch * 0.6, pitch, 0.3, 8)) for echo in range(4)))


def wind(pitch: float, seconds: float) -> Samples:
    return air(pitch, pitch * 1.6, seconds * 1.5, 0.45) * 4


# Strokes of percussion, by the letter that a rhythm gives them.
STROKES = {
    "D": drum(56, 0.7),
    "d": drum(94, 0.3) * 0.6,
    "t": drum(190, 0.12) * 0.35,
    "k": tone(1100, 900, 0.06) * 0.28,
    "w": tone(520, 440, 0.12) * 0.45,
    "s": air(5200, 4200, 0.08, 0.2) * 0.25,
    "a": metal(1320, 0.5, (1, 1.47, 2.09, 3.3)) * 0.22,
    "c": mix((0, 0.45, air(5600, 3600, 0.9)), (0, 0.15, metal(610, 0.8, (1, 1.41, 2.3, 3.1, 4.7, 6.2)))),
}
