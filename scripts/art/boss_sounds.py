"""Synthesises each boss's own sounds: dry clicks for the Spider, steel, fire and hand bells, and glass for the Moth."""

from pathlib import Path

import numpy as np

from art.sounds import PEAK, RATE, Samples, air, drum, flute, metal, mix, note, pluck, tone, write


def _times(sound: Samples) -> Samples:
    return np.arange(len(sound)) / RATE


def _tremolo(sound: Samples, hertz: float, depth: float = 1) -> Samples:
    return np.asarray(sound * (1 - depth * np.sin(np.pi * hertz * _times(sound)) ** 2))


def _swell(sound: Samples) -> Samples:
    """A sound played backward, so that it grows and stops short."""
    return sound[::-1]


def _clicks(count: int, gap: float, pitch: float, drift: float) -> Samples:
    """Uneven clicks. Each is `drift` times as high as the last."""
    rng = np.random.default_rng(count)
    starts = np.cumsum(rng.uniform(0.6, 1.4, count) * gap) - 0.6 * gap
    pitches = pitch * drift ** np.arange(count) * rng.uniform(0.85, 1.15, count)
    return mix(
        *((at, rng.uniform(0.5, 1), tone(each * 1.6, each, 0.025)) for at, each in zip(starts, pitches, strict=True))
    )


def _voice(pitch: float, seconds: float, partials: tuple[float, ...]) -> Samples:
    """A held note with a slow beat in it. `partials` are the gains of its harmonics."""
    t = np.arange(round(seconds * RATE)) / RATE
    waves = (
        gain * np.sin(2 * np.pi * pitch * rank * detune * t)
        for rank, gain in enumerate(partials, 1)
        for detune in (1, 1.007)
    )
    return np.asarray(sum(waves) * np.minimum(t * 25, 1) * (1 - t / seconds) ** 0.7)


def _spider() -> dict[str, Samples]:
    return {
        "chitter": _clicks(14, 0.028, 1500, 1.04),
        "skitter": mix((0, 1, _clicks(16, 0.04, 520, 1)), (0, 0.3, air(900, 500, 0.6, 0.2))),
        "swipe": mix((0, 1, air(700, 2600, 0.18, 0.4)), (0.05, 0.7, _clicks(3, 0.02, 1900, 0.8))),
        "spit": mix((0, 1, tone(900, 160, 0.12)), (0.02, 0.8, _tremolo(air(3800, 1400, 0.3), 55))),
        "screech": _tremolo(mix((0, 0.6, tone(700, 1500, 0.8, 2.5)), (0, 1, air(1700, 3600, 0.8, 0.15))), 42),
        "crash": mix((0, 1, drum(44, 0.7)), (0.04, 0.45, _clicks(12, 0.04, 700, 0.92)), (0, 0.7, air(600, 110, 0.6))),
    }


def _duellist() -> dict[str, Samples]:
    return {
        "draw": mix((0, 0.8, air(2500, 6500, 0.28, 0.7)), (0.2, 0.7, metal(2350, 0.6, (1, 1.5, 2.2)))),
        "cut": mix((0, 1, air(5200, 1700, 0.16, 0.12)), (0.01, 0.3, metal(2900, 0.25, (1, 1.34)))),
        "cleave": mix((0, 0.9, air(3800, 500, 0.25, 0.1)), (0.05, 1, drum(58, 0.5)), (0.05, 0.6, metal(620, 0.7))),
        "drum": mix(*((at, gain, drum(74, 0.45)) for at, gain in ((0, 1), (0.22, 0.6), (0.36, 0.7), (0.46, 1)))),
        "step": mix((0, 0.8, tone(820, 640, 0.06)), (0.02, 1, _tremolo(air(1900, 500, 0.3, 0.1), 30, 0.6))),
        "string": mix(
            (0, 0.7, air(5200, 1700, 0.16, 0.12)), (0, 1, pluck(note(10), 1.1, 2)), (0, 0.6, pluck(note(5), 1.1))
        ),
    }


def _witch() -> dict[str, Samples]:
    return {
        "ember": mix((0, 1, air(300, 1100, 0.3, 0.15)), (0.03, 0.25, _clicks(6, 0.04, 3000, 1))),
        "fire": mix((0, 1, _tremolo(air(160, 700, 0.8, 0.08), 17, 0.4)), (0.05, 0.2, _clicks(15, 0.04, 2600, 1))),
        "bell": mix(
            *((at, gain, metal(note(16), 0.6, (1, 2.4, 3.1))) for at, gain in ((0, 1), (0.09, 0.5), (0.18, 0.7)))
        ),
        "chant": mix(
            *((at, 1, _voice(note(step), 0.8, (1, 0.5, 0.7, 0.2, 0.1))) for at, step in ((0, 3), (0.45, 4), (0.9, 2)))
        ),
        "inhale": _swell(mix((0, 1, air(1400, 250, 0.8)), (0, 0.4, metal(note(6), 0.8)))),
    }


def _moth() -> dict[str, Samples]:
    glass = (1, 2.32, 4.25)
    return {
        "wingbeat": mix((0, 1, air(140, 420, 0.3, 0.3)), (0.16, 0.7, air(330, 120, 0.35, 0.15))),
        "flutter": _tremolo(air(260, 700, 0.7, 0.2), 19),
        "scales": mix(
            *((index * 0.035, 1, metal(note(step), 0.4, glass)) for index, step in enumerate((21, 19, 22, 18)))
        ),
        "gather": _swell(mix(*((0, 1, metal(note(step), 0.9, glass)) for step in (10, 13, 17)))),
        "beam": mix((0, 1, _voice(note(5), 0.5, (1, 0.2, 0.6, 0, 0.4))), (0, 0.9, air(6000, 2500, 0.3))),
        "hum": _tremolo(_voice(note(0), 2.2, (1, 0.7, 0.5, 0.1, 0.3, 0, 0.2)), 7, 0.3),
        "cry": mix(
            (0, 1, _tremolo(flute(note(14), 0.7), 13, 0.6)), (0.2, 0.8, _tremolo(flute(note(12), 0.7), 13, 0.6))
        ),
        "tear": mix((0, 1, _tremolo(air(4200, 900, 0.45), 70)), (0.05, 0.6, metal(note(17) * 1.03, 0.9, glass))),
    }


def make(root: Path) -> None:
    for boss, sounds in {"spider": _spider(), "duellist": _duellist(), "witch": _witch(), "moth": _moth()}.items():
        for name, sound in sounds.items():
            count = np.arange(len(sound))
            faded = sound * np.minimum(1, np.minimum(count / 20, count[::-1] / 200))
            write(root / f"content/sounds/{boss}_{name}.wav", faded, PEAK)
