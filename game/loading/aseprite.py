"""Reads Aseprite's JSON exports, and its own files, into one description of frames, tags and slices."""

import math
import sys
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Struct
from PIL import Image

from game.loading.problems import BadInput
from game.schema.sheets import MAX_SIDE

SUFFIXES = ".aseprite", ".ase"
MAX_FRAMES = 2_000
MAX_FILE_BYTES = 100_000_000
MAX_REPEATS = 20  # A tag that repeats more often is taken to loop.
NEEDS_NEWER_PYTHON = (
    "Aseprite's own files need Python 3.12 or later. In Aseprite, use File > Export Sprite Sheet with JSON Data."
)

Direction = Literal["forward", "reverse", "pingpong", "pingpong_reverse"]
DIRECTIONS: tuple[Direction, ...] = "forward", "reverse", "pingpong", "pingpong_reverse"  # As its files number them.
Coordinate = Annotated[int, msgspec.Meta(ge=-(10**6), le=10**6)]
Length = Annotated[int, msgspec.Meta(ge=0, le=10**6)]


class PixelRect(Struct, frozen=True):
    w: Length
    h: Length
    x: Coordinate = 0
    y: Coordinate = 0


class PixelPoint(Struct):
    x: Coordinate
    y: Coordinate


class Frame(Struct, rename="camel"):
    frame: PixelRect  # Its place in the image.
    sprite_source_size: PixelRect | None = None  # Its place on the canvas, if it was trimmed.
    source_size: PixelRect | None = None  # The canvas.
    duration: Length = 100  # Milliseconds.
    rotated: bool = False


class Tag(Struct):
    name: str
    first: Length = msgspec.field(name="from")
    last: Length = msgspec.field(name="to")
    direction: Direction = "forward"
    repeat: Length = 0  # Passes through its frames. With 0 it loops.

    @property
    def loops(self) -> bool:
        return not 0 < self.repeat <= MAX_REPEATS

    def frame_numbers(self) -> list[int]:
        """Its frames in the order of play: all of its passes, or one turn of its loop."""
        one_way = list(range(self.first, self.last + 1))[:: -1 if self.direction.endswith("reverse") else 1]
        if not self.direction.startswith("pingpong") or len(one_way) == 1:
            return one_way * (1 if self.loops else self.repeat)
        if self.loops:
            return one_way + one_way[-2:0:-1]
        return one_way[:1] + [number for lap in range(self.repeat) for number in one_way[:: (-1) ** lap][1:]]


class SliceKey(Struct):
    frame: Length
    bounds: PixelRect
    pivot: PixelPoint | None = None  # From the top left of the bounds.


class Slice(Struct):
    name: str
    keys: list[SliceKey]

    def key_at(self, frame: int) -> SliceKey | None:
        """A key holds until the next. One with no area hides the slice."""
        key = max((key for key in self.keys if key.frame <= frame), key=lambda key: key.frame, default=None)
        return key if key and key.bounds.w and key.bounds.h else None


class Meta(Struct, rename="camel"):
    image: str = ""
    frame_tags: list[Tag] = []
    slices: list[Slice] = []


class Export(Struct):
    frames: list[Frame] | dict[str, Frame]
    meta: Meta = msgspec.field(default_factory=Meta)

    def frame_list(self) -> list[Frame]:
        return self.frames if isinstance(self.frames, list) else list(self.frames.values())


def is_export(document: object) -> bool:
    return isinstance(document, dict) and "frames" in document


def parse_export(document: object) -> Export:
    try:
        return msgspec.convert(document, Export, strict=False)  # Aseprite writes `repeat` as text.
    except msgspec.ValidationError as error:
        raise BadInput(f"This is not an export of Aseprite's: {error}. Export it again.") from None


def read_native(path: Path) -> tuple[Export, Image.Image]:
    """Flattens the visible layers of each frame, and lays the frames out as an export would."""
    if sys.version_info < (3, 12):
        raise BadInput(NEEDS_NEWER_PYTHON)
    import aseprite

    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise BadInput(f"The file is over the limit of {MAX_FILE_BYTES:,} bytes.")
        sprite = aseprite.Sprite.open(path)
        (width, height), count = sprite.size, len(sprite.frames)
        columns = max(1, min(math.ceil(math.sqrt(count * height / width)), MAX_SIDE // width))
        size = columns * width, math.ceil(count / columns) * height
        if count > MAX_FRAMES or max(size) > MAX_SIDE:
            raise BadInput(f"Its {count:,} frames do not fit a sheet of {MAX_SIDE:,} pixels a side. Split it.")
        image, frames = Image.new("RGBA", size), []
        for number, frame in enumerate(sprite.frames):
            place = PixelRect(width, height, number % columns * width, number // columns * height)
            image.paste(Image.frombytes("RGBA", sprite.size, sprite.flatten(number)), (place.x, place.y))
            frames.append(Frame(place, duration=frame.duration_ms))
    except (aseprite.AsepriteError, OSError, ValueError) as error:
        raise BadInput(f"This is not a whole Aseprite file: {error}. Save it again.") from None
    tags = [Tag(it.name, it.from_frame, it.to_frame, DIRECTIONS[it.direction % 4], it.repeat) for it in sprite.tags]
    slices = [
        Slice(
            each.name,
            [
                SliceKey(it.frame, PixelRect(it.width, it.height, it.x, it.y), it.pivot and PixelPoint(*it.pivot))
                for it in each.keys
            ],
        )
        for each in sprite.slices
    ]
    return Export(frames, Meta(frame_tags=tags, slices=slices)), image
