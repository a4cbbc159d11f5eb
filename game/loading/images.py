"""The one reader of image files. Its errors do not name the file, which the caller knows best how to show."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image

from game.loading.problems import BadInput

# Told apart by their bytes. Without a list, Pillow tries every format, and runs Ghostscript for EPS.
FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF", "TGA")
MAX_SIDE = 8192  # Pixels.


def read_rgba(path: Path, max_side: int = MAX_SIDE) -> Image.Image:
    with _opened(path, max_side) as image:
        pixels: Image.Image = (_to_8_bits(image) if image.mode.startswith("I;16") else image).convert("RGBA")
        return pixels


def premultiplied(image: Image.Image) -> bytes:
    """The pixels as textures have them: each colour multiplied by its alpha."""
    return image.convert("RGBa").tobytes()


def read_size(path: Path) -> tuple[int, int]:
    """The size of an image that is whole. A PNG is checked by its checksums, which is faster than decoding it."""
    with _opened(path, MAX_SIDE) as image:
        size: tuple[int, int] = image.size
        if image.format == "PNG":
            image.verify()
        else:
            image.load()
        return size


def _to_8_bits(grey: Image.Image) -> Image.Image:
    """Scales 16-bit grey, which Pillow's `convert` would clip to white."""
    scaled: Image.Image = grey.convert("I").point(lambda value: value / 257).convert("L")
    if "transparency" in grey.info:
        scaled.info["transparency"] = grey.info["transparency"] // 257
    return scaled


@contextmanager
def _opened(path: Path, max_side: int) -> Iterator[Image.Image]:
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=FORMATS) as image:
            if max(image.size) > max_side:
                raise Image.DecompressionBombError
            yield image
    except FileNotFoundError:
        raise BadInput("This image is missing. Restore it.") from None
    except Image.DecompressionBombError:
        raise BadInput(f"The image is over the limit of {max_side:,} pixels a side.") from None
    except (OSError, SyntaxError, ValueError):
        raise BadInput(f"This is not a whole image in one of {', '.join(FORMATS)}. Export it again as PNG.") from None
