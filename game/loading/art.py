"""Reads a project's images and sounds, within limits. They are not content: the simulation never sees them."""

import wave
from io import BytesIO
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from PIL import Image

from game.loading.files import read_text
from game.loading.images import read_rgba
from game.loading.problems import BadInput, Problem

FOLDERS = SHEETS, BACKDROPS, SOUNDS = "content/art", "content/art/backdrops", "content/sounds"
SHEET_VERSION = 1
MAX_SIDE = 4096  # Pixels.
MAX_SOUND_BYTES = 100_000_000

Place = Annotated[int, msgspec.Meta(ge=0)]
Extent = Annotated[int, msgspec.Meta(ge=1)]


class Index(msgspec.Struct, forbid_unknown_fields=True):
    """A sprite is left, top, width and height in its sheet, and then its pivot from its own top left."""

    version: Literal[1]
    pixels_per_tile: Annotated[float, msgspec.Meta(ge=1, le=MAX_SIDE)]
    sprites: dict[str, tuple[Place, Place, Extent, Extent, float, float]]


def read_image(root: Path, file: str) -> Image.Image:
    try:
        return read_rgba(root / file, MAX_SIDE)
    except BadInput as bad:
        raise _unusable(file, str(bad)) from None


def read_backdrop(root: Path, name: str) -> Image.Image:
    return read_image(root, f"{BACKDROPS}/{name}.png")


def sheet_names(root: Path) -> list[str]:
    return sorted(path.stem for path in (root / SHEETS).glob("[!.]*.json"))


def read_sheet(root: Path, name: str) -> tuple[Index, Image.Image]:
    file = f"{SHEETS}/{name}.json"
    try:
        index = msgspec.json.decode(read_text(root / file, file), type=Index)
    except msgspec.DecodeError as error:
        raise _unusable(file, f"This is not a sheet's index: {error}.") from None
    except BadInput as bad:
        raise _unusable(file, bad.problems[0].message) from None
    image = read_image(root, f"{SHEETS}/{name}.png")
    for sprite, (left, top, width, height, _, _) in index.sprites.items():
        if left + width > image.width or top + height > image.height:
            raise _unusable(file, f"The sprite {sprite!r} lies outside {name}.png. Mend its place.")
    return index, image


def read_sound(root: Path, name: str) -> bytes:
    file = f"{SOUNDS}/{name}.wav"
    try:
        if (root / file).stat().st_size > MAX_SOUND_BYTES:
            raise _unusable(file, f"The sound is over the limit of {MAX_SOUND_BYTES:,} bytes.")
        data = (root / file).read_bytes()
        with wave.open(BytesIO(data)) as sound:
            channels, width, rate, frames, _, _ = sound.getparams()
            samples = sound.readframes(frames)
            if width == 2 and channels <= 2 and rate and len(samples) == frames * channels * width > 0:
                return data
    except FileNotFoundError:
        raise _unusable(file, "This sound is missing. Add it.") from None
    except (OSError, EOFError, RuntimeError, wave.Error):
        pass
    raise _unusable(file, "This is not a whole WAV file of 16-bit mono or stereo. Export it again.")


def _unusable(file: str, message: str) -> BadInput:
    """The game plays on with a placeholder or silence, so this is only ever a warning."""
    return BadInput([Problem(message, file=file, severity="warning")])
