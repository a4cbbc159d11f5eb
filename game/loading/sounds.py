"""Decodes a project's sounds and music, within limits."""

import re
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.loading.art import SOUNDS, files_in, unusable_file

SUFFIXES = ".wav", ".ogg", ".flac", ".mp3"  # Of two files with one name, the first here is used.
MAX_BYTES = 100_000_000
MAX_SAMPLES = 50_000_000  # Over all channels: nine minutes of stereo at 44.1 kHz.
# libsndfile reads what there is of a WAV or an OGG that is cut off, and says so only in its log. A WAV that was
# written to a pipe claims 2 or 4 GB, and is whole.
CUT_OFF = re.compile(
    r"^data : \d{1,9} \(should be|ended unexpectedly|lacks an end-of-stream|Junk after the last page", re.MULTILINE
)


class Sound(NamedTuple):
    samples: NDArray[np.float32]  # A row for each moment, with one channel or two.
    rate: int


def sound_files(root: Path) -> dict[str, str]:
    return files_in(root, SOUNDS, SUFFIXES)


def read_sound(root: Path, name: str) -> Sound:
    import soundfile  # It loads a library, which commands that open no sound do without.

    files = sound_files(root)
    in_any_case = (file for own, file in files.items() if own.casefold() == name.casefold())  # As Windows finds it.
    if (file := files.get(name) or next(in_any_case, None)) is None:
        raise unusable_file(f"{SOUNDS}/{name}.wav", "This sound is missing. Add it, as WAV, OGG, FLAC or MP3.")
    try:
        if (root / file).stat().st_size > MAX_BYTES:
            raise unusable_file(file, f"The sound is over the limit of {MAX_BYTES:,} bytes.")
        with soundfile.SoundFile(BytesIO((root / file).read_bytes())) as sound:
            if MAX_SAMPLES < sound.frames * sound.channels < 2**62:  # A greater length means that it is not known.
                raise unusable_file(file, f"The sound is over the limit of {MAX_SAMPLES:,} samples. Shorten it.")
            samples = sound.read(min(sound.frames, MAX_SAMPLES // sound.channels), "float32", always_2d=True)
            is_whole = len(samples) >= 0.98 * sound.frames  # The length of an MP3 may be an estimate.
            if len(samples) and is_whole and not CUT_OFF.search(sound.extra_info):
                samples = np.nan_to_num(samples, copy=False)
                return Sound(samples if sound.channels <= 2 else samples.mean(axis=1, keepdims=True), sound.samplerate)
    except (OSError, soundfile.SoundFileError):
        pass
    raise unusable_file(file, "This is not a whole WAV, OGG, FLAC or MP3 file. Export it again.")
