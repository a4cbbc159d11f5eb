"""Composes a loop for each area and each boss. The three oldest loops are in `sounds.py`."""

import re
from pathlib import Path
from typing import NamedTuple

import numpy as np

from art import instruments as play
from art.instruments import STROKES, Instrument
from art.sounds import MUSIC_PEAK, Samples, in_a_hall, mix, write

LOUDNESS = 0.086  # The root mean square of a loop, before its peaks are rounded off.
# Five-note modes, in semitones. The first five are the Chinese ones, and the rest have half steps.
GONG, SHANG, JUE, ZHI, YU = (0, 2, 4, 7, 9), (0, 2, 5, 7, 10), (0, 3, 5, 8, 10), (0, 2, 5, 7, 9), (0, 3, 5, 7, 10)
FLAT_SECOND, FLAT_SIXTH, TRITONE = (0, 1, 5, 7, 8), (0, 2, 3, 7, 8), (0, 1, 5, 6, 10)
SHARP_FOURTH, MAJOR_SEVENTH, MAJOR_SIXTH = (0, 4, 6, 7, 11), (0, 4, 5, 7, 11), (0, 2, 3, 7, 9)
WIDE_SECOND = 0, 1, 4, 7, 8


class Voice(NamedTuple):
    """In a score, a number is a degree of the mode, a dash holds the note, and a dot is a rest. It repeats."""

    instrument: Instrument
    gain: float
    octave: int
    score: str
    steps: int = 1  # That each word of the score lasts.


class Piece(NamedTuple):
    root: float  # Hertz.
    mode: tuple[int, ...]
    step: float  # Seconds.
    echo: float
    voices: tuple[Voice, ...]  # The first gives the loop its length.
    rhythm: str = "."  # A letter of `STROKES`, or a dot, for each step.
    drums: float = 0.5


def _village() -> Piece:
    tune = """2 - 3 4 5 - 4 3  2 - 1 2 0 - - .  1 - 2 3 4 - 3 2  1 - - 2 1 - - .
              2 - 3 4 5 - 6 7  6 - 5 4 3 - - 4  3 2 1 2 -1 - 1 -  0 - - - - - . ."""
    answer = """5 - 7 - 6 5 4 -  5 - 4 3 2 - - -  4 - 5 4 3 - 2 3  1 - - - - - . .
                2 - 3 - 4 - 5 -  6 - 5 4 3 - 2 -  1 - 2 - -1 - -2 -  0 - - - - - . ."""
    strum = "0 3 5 7 . 5 3 5  -1 2 4 7 . 4 2 4  1 4 6 8 . 6 4 6  -2 1 3 6 . 3 1 3"
    voices = (
        Voice(play.bamboo_flute, 0.3, 1, tune + " ." * 64),
        Voice(play.fiddle, 0.3, 1, ". " * 64 + answer),
        Voice(play.dulcimer, 0.3, 0, strum + " 0 3 5 7 . 5 3 5  -1 2 4 7 . 4 2 4  1 4 6 8 -2 1 3 6  0 3 5 7 5 . . ."),
    )
    return Piece(196.0, GONG, 0.3, 0.3, voices, "d...w.k.", 0.25)


def _wind() -> Piece:
    tune = """3 - - 5 - 6  7 - - - 6 5  6 - - 3 - 4  3 - - - - -  3 - - 5 - 6  8 - - - 7 6  5 - 6 4 - 3  5 - - - - .
              8 - - 9 - 8  7 - 6 7 - -  6 - 5 4 - 5  3 - - - - -  2 - 3 4 - 5  6 - - 4 - 3  1 - - 3 - 1  0 - - - . ."""
    waves = "0 3 5 6 8 6  2 5 7 9 7 5  1 4 6 8 6 4  -2 1 3 6 3 1  0 3 5 6 8 6  -1 1 4 6 9 6  -2 1 3 6 8 6  0 3 5 8 5 3"
    voices = (
        Voice(play.bamboo_flute, 0.3, 1, tune),
        Voice(play.zither, 0.3, 0, waves),
        Voice(play.wind, 0.1, 1, "3 6 2 8", 24),
    )
    return Piece(220.0, ZHI, 0.33, 0.5, voices)


def _river() -> Piece:
    tune = """5 - 6 5 3 - - -  4 - 3 2 1 - - -  2 - 3 - 5 - 4 3  3 - - - - - . .
              5 - 6 7 8 - - 7  6 - 5 4 3 - - -  2 - 3 2 1 - -1 -  0 - - - - - . ."""
    ripple = (
        "0 3 5 6 8 6 5 3 " * 2 + "-1 1 4 6 7 6 4 1 " * 2 + "2 4 5 7 9 7 5 4 " * 2 + "-2 1 3 5 6 5 3 1 0 3 5 6 8 10 8 5"
    )
    voices = (
        Voice(play.fiddle, 0.3, 1, tune, 2),
        Voice(play.zither, 0.24, 0, ripple),
        Voice(play.zither, 0.4, -1, "0 -1 2 3", 16),
    )
    return Piece(164.81, SHANG, 0.24, 0.4, voices, "s.s.t.s.", 0.14)


def _bells() -> Piece:
    peal = "5 . 3 . 4 3 2 .  3 . 1 . 0 . . .  5 . 6 . 7 6 5 .  4 . 3 . 3 . . .  8 . 7 . 6 . 5 4  3 . 2 1 0 . . ."
    voices = (
        Voice(play.chime, 0.5, 1, peal),
        Voice(play.bell, 0.55, 0, "0 -2 0 -2 2 0", 8),
        Voice(play.mouth_organ, 0.14, 0, "0 3 0 3 2 0", 8),
    )
    return Piece(174.61, MAJOR_SIXTH, 0.66, 0.55, voices, "D.......", 0.25)


def _cistern() -> Piece:
    voices = (
        Voice(
            play.zither,
            0.5,
            0,
            "5 . . 3 4 . . .  2 . 1 . . . . .  3 . . 5 6 . 7 .  6 . 5 . . . . .  4 . 3 . 2 . . 1  0 . . . . . . .",
        ),
        Voice(play.drip, 0.22, 2, ". . 5 . . . . 8 . . . 3 . . . . . 7 . . . 9 . ."),
        Voice(play.ocarina, 0.07, 0, "0 - 2 - 3 - 1 - -1 - 0 -", 4),
    )
    return Piece(185.0, MAJOR_SEVENTH, 0.72, 0.9, voices)


def _temple() -> Piece:
    voices = (
        Voice(play.chant, 0.34, -1, "0 - - 1 0 - -1 - 0 - 2 - 1 - 0 -", 4),
        Voice(
            play.lute,
            0.3,
            1,
            ". . . . 5 - - 4 3 - 2 3 1 - - . . . . . 3 - 4 5 6 - 5 4 5 - - . "
            + ". . 7 - 6 - 5 - 4 - 5 4 3 - - . . . 2 - 3 - 2 1 -1 - 1 - 0 - - .",
        ),
        Voice(play.bell, 0.4, 0, "0 3", 16),
    )
    return Piece(207.65, JUE, 0.5, 0.6, voices, "D.w.w.w.d.w.w.ww", 0.3)


def _quarry() -> Piece:
    song = "0 - 0 1 2 - 3 - 2 1  0 - -1 - 0 - - - . .  3 - 3 4 5 - 4 - 3 2  3 - 2 - 1 - - - . ."
    song += " 5 - 5 6 5 - 4 - 3 4  3 - 2 - 3 - - - . .  2 - 3 2 1 - -1 - 1 -  0 - - - - - . . . ."
    voices = (
        Voice(play.lute, 0.42, 1, song),
        Voice(play.stone, 0.4, 1, "0 . 3 0 . 5 . 3 . 2  0 . 3 0 . 4 . 3 . -1"),
        Voice(play.zither, 0.55, -1, "0 3 0 -1 0 3 -1 -2", 5),
    )
    return Piece(130.81, YU, 0.36, 0.35, voices, "D..a.d.a.k", 0.5)


def _graves() -> Piece:
    lament = "3 - - 4 3 - 2 -  1 - 0 - - - . .  2 - 3 - 5 - 6 5  4 - 3 - - - . .  2 - 1 - -1 - 1 -  0 - - - - - 1 2"
    voices = (
        Voice(play.ocarina, 0.3, 1, lament),
        Voice(play.zither, 0.55, -1, "0 . . 3 . . 5 .  -1 . . 2 . . 3 ."),
        Voice(play.wind, 0.08, 1, "0 2 1", 16),
        Voice(play.bell, 0.16, 1, ". . . 6 . . . 5 . . . 3", 4),
    )
    return Piece(155.56, FLAT_SECOND, 0.78, 0.7, voices)


MOON_TUNE = "4 - - 3 1 -  2 - - 3 - -  4 - 5 6 - 5  3 - - - - -  8 - - 7 6 -  4 - 5 3 - -  2 - 3 1 - -1  0 - - - - ."


def _moonrise() -> Piece:
    voices = (
        Voice(play.chime, 0.45, 1, MOON_TUNE + " ." * 48),
        Voice(play.ocarina, 0.2, 1, ". " * 48 + MOON_TUNE),
        Voice(play.mouth_organ, 0.13, -1, "0 1 3 0", 12),
        Voice(play.dulcimer, 0.2, 0, "0 3 4 6 4 3  -1 1 3 4 3 1"),
    )
    return Piece(246.94, SHARP_FOURTH, 0.42, 0.8, voices)


def _spider_guard() -> Piece:
    """It scuttles in seven."""
    legs = "0 0 1 0 3 2 1 " * 2 + "0 0 1 0 4 3 2 -1 -1 0 -1 2 1 -1"
    cry = "5 - 6 - 5 - . .  8 - 7 6 5 - . .  9 - 8 - 7 8 6 -  5 - - - . . . ."
    voices = (
        Voice(play.shawm, 0.17, 1, cry, 7),
        Voice(play.lute, 0.55, 0, legs),
        Voice(play.stone, 0.22, 2, ". " * 21 + "5 6 8 6 5 3 1"),
        Voice(play.chant, 0.2, -1, "0 0 1 0", 28),
    )
    return Piece(123.47, TRITONE, 0.15, 0.25, voices, "DkkDkdk" * 3 + "DkdDddd", 0.7)


def _duellist() -> Piece:
    """A lute calls and a fiddle answers, over a gallop."""
    call = "5 - - - 4 3 4 5 3 - - - 2 1 2 3  0 1 2 3 5 6 7 6 5 - - - - - . . "
    answer = "7 - - 6 5 - 6 - 8 - - - 7 6 5 -  4 - 5 4 3 - 2 - 3 - - - - - . . "
    close = "8 - 9 - 10 - - - 9 8 7 6 7 - 5 -  4 - 3 - 2 3 1 - 0 - - - - - . . "
    rest = ". " * 32
    voices = (
        Voice(play.lute, 0.5, 1, call + rest + call + rest + answer + close),
        Voice(play.fiddle, 0.3, 1, rest + answer + rest + close + call + close),
        Voice(play.zither, 0.36, -1, "0 . 0 3 0 . 5 3 " * 2 + "-1 . -1 2 -1 . 4 2 -2 . -2 1 3 . 1 -2"),
    )
    return Piece(164.81, FLAT_SIXTH, 0.17, 0.22, voices, "D.ttd.tt" * 3 + "D.dtddc.", 0.65)


def _lantern_witch() -> Piece:
    """A procession that whirls in three."""
    tune = """0 - 3 5 - -  6 - 5 4 - 3  4 - - 3 - 2  3 - - - - -  0 - 3 5 - -  7 - 6 5 - 6  8 - - 7 - 6  5 - - - - -
              9 - - 8 - 7  8 - - 6 - 5  7 - 6 5 - 4  3 - - - - -  4 - 5 6 - 5  4 - 3 2 - 3  1 - - 2 - 1  0 - - - - ."""
    sparks = "5 8 10 8 10 8  4 7 9 7 9 7  4 6 9 6 9 6  3 6 8 6 8 6"
    voices = (
        Voice(play.shawm, 0.22, 1, tune + " ." * 96),
        Voice(play.bamboo_flute, 0.26, 1, ". " * 96 + tune),
        Voice(play.dulcimer, 0.26, 0, sparks),
        Voice(play.chant, 0.3, -1, "0 -1 -1 -2", 6),
        Voice(play.bell, 0.4, 0, "0 3", 24),
    )
    return Piece(196.0, WIDE_SECOND, 0.19, 0.4, voices, "D.td.t" * 3 + "D.dddc", 0.6)


def _moon_moth() -> Piece:
    """The tune of the summit, over beating wings."""
    voices = (
        Voice(play.fiddle, 0.26, 1, MOON_TUNE + " ." * 48, 3),
        Voice(play.bamboo_flute, 0.28, 1, ". " * 48 + MOON_TUNE, 3),
        Voice(play.chime, 0.24, 1, "0 3 4 5 6 8 6 5 3 " * 2 + "-1 1 3 4 6 7 6 4 1 " * 2),
        Voice(play.lute, 0.5, -1, "0 . 0 3 . 0 5 . 3 " * 2 + "1 . 1 4 . 1 6 . 4 3 . 3 -1 . 3 4 . 3"),
        Voice(play.mouth_organ, 0.13, -1, "0 1 3 0", 36),
    )
    return Piece(233.08, SHARP_FOURTH, 0.125, 0.45, voices, "D.sd.sd.s" * 3 + "D.sddtdtc", 0.6)


AREAS = _village, _wind, _river, _bells, _cistern, _temple, _quarry, _graves, _moonrise
BOSSES = _spider_guard, _duellist, _lantern_witch, _moon_moth


def render(piece: Piece) -> Samples:
    length = len(piece.voices[0].score.split()) * piece.voices[0].steps
    rng = np.random.default_rng(length)
    parts = []
    for instrument, gain, octave, score, steps in piece.voices:
        words = score.split()
        assert length % (len(words) * steps) == 0, f"{score} does not divide a loop of {length} steps"
        words *= length // (len(words) * steps)
        marks = "".join(word if word in "-." else "n" for word in words)
        for note in re.finditer("n-*", marks):
            degree = int(words[note.start()])
            pitch = piece.root * 2 ** (octave + degree // 5 + piece.mode[degree % 5] / 12)
            sound = instrument(pitch, len(note[0]) * steps * piece.step)
            parts.append((note.start() * steps * piece.step + rng.uniform(0, 0.012), gain * rng.uniform(0.8, 1), sound))
    assert length % len(piece.rhythm) == 0, f"{piece.rhythm} does not divide a loop of {length} steps"
    for index, stroke in enumerate(piece.rhythm * (length // len(piece.rhythm))):
        if stroke != ".":
            parts.append((index * piece.step, piece.drums * rng.uniform(0.8, 1), STROKES[stroke]))
    loop = in_a_hall(mix(*parts, loop=length * piece.step), piece.echo)
    return np.asarray(np.tanh((loop - loop.mean()) / loop.std() * LOUDNESS / MUSIC_PEAK) * MUSIC_PEAK)


def make(root: Path) -> None:
    for compose in (*AREAS, *BOSSES):
        name = compose.__name__.lstrip("_") + "_theme" * (compose in BOSSES)
        loop = render(compose())
        write(root / f"content/sounds/{name}.ogg", loop, np.abs(loop).max())
