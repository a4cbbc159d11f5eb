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

SHEETS = "content/art"
BACKDROPS = "content/art/backdrops"
SOUNDS = "content/sounds"
FOLDERS = SHEETS, BACKDROPS, SOUNDS
SHEET_VERSION = 1
MAX_SIDE = 4096  # Pixels.
MAX_SOUND_BYTES = 100_000_000

PixelOffset = Annotated[int, msgspec.Meta(ge=0)]
PixelSize = Annotated[int, msgspec.Meta(ge=1)]


class SheetIndex(msgspec.Struct, forbid_unknown_fields=True):
    """The JSON file of a sprite sheet.

    Each sprite is its left, top, width and height in the sheet, and then its pivot from its own top left.
    """

    version: Literal[1]
    pixels_per_tile: Annotated[float, msgspec.Meta(ge=1, le=MAX_SIDE)]
    sprites: dict[str, tuple[PixelOffset, PixelOffset, PixelSize, PixelSize, float, float]]


def read_image(root: Path, file: str) -> Image.Image:
    try:
        return read_rgba(root / file, MAX_SIDE)
    except BadInput as bad:
        raise _unusable_file(file, str(bad)) from None


def read_backdrop(root: Path, name: str) -> Image.Image:
    return read_image(root, f"{BACKDROPS}/{name}.png")


def sheet_names(root: Path) -> list[str]:
    return sorted(path.stem for path in (root / SHEETS).glob("[!.]*.json"))


def read_sheet(root: Path, name: str) -> tuple[SheetIndex, Image.Image]:
    file = f"{SHEETS}/{name}.json"
    try:
        index = msgspec.json.decode(read_text(root / file, file), type=SheetIndex)
    except msgspec.DecodeError as error:
        raise _unusable_file(file, f"This is not a sheet's index: {error}.") from None
    except BadInput as bad:
        raise _unusable_file(file, bad.problems[0].message) from None
    image = read_image(root, f"{SHEETS}/{name}.png")
    for sprite, (left, top, width, height, _, _) in index.sprites.items():
        if left + width > image.width or top + height > image.height:
            raise _unusable_file(file, f"The sprite {sprite!r} lies outside {name}.png. Mend its place.")
    return index, image


def read_sound(root: Path, name: str) -> bytes:
    file = f"{SOUNDS}/{name}.wav"
    try:
        if (root / file).stat().st_size > MAX_SOUND_BYTES:
            raise _unusable_file(file, f"The sound is over the limit of {MAX_SOUND_BYTES:,} bytes.")
        data = (root / file).read_bytes()
        with wave.open(BytesIO(data)) as sound:
            channels, width, rate, frames, _, _ = sound.getparams()
            samples = sound.readframes(frames)
            if width == 2 and channels <= 2 and rate and len(samples) == frames * channels * width > 0:
                return data
    except FileNotFoundError:
        raise _unusable_file(file, "This sound is missing. Add it.") from None
    except (OSError, EOFError, RuntimeError, wave.Error):
        pass
    raise _unusable_file(file, "This is not a whole WAV file of 16-bit mono or stereo. Export it again.")


def _unusable_file(file: str, message: str) -> BadInput:
    """The error for an unusable image or sound. It is only a warning: the game uses a placeholder or silence."""
    return BadInput([Problem(message, file=file, severity="warning")])
