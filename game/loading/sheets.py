"""Reads a sprite sheet: our own index, an export or a file of Aseprite's, or a plain image that is cut by a grid."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path, PureWindowsPath
from typing import Annotated, Literal

import msgspec
from PIL import Image

from game.loading import aseprite
from game.loading.art import SHEETS, files_in, read_image, unusable_file
from game.loading.aseprite import Export, Frame, PixelRect, Slice, Tag
from game.loading.files import parse_toml, read_text
from game.loading.problems import BadInput
from game.loading.stand_ins import STAND_IN_SHEETS, stand_ins_for, with_stand_ins
from game.schema.level import Point
from game.schema.sheets import MAX_SIDE, Grid, SheetSettings

SHEET_VERSION = 1
DEFAULT_SETTINGS = SheetSettings()
DEFAULT_PIXELS_PER_TILE = 16.0
STAND_IN_PIXELS_PER_TILE = 48.0  # Of a sheet that is made of stand-ins alone.
PIVOT_SLICE = "pivot"
SUFFIXES = ".json", *aseprite.SUFFIXES  # Of two files with one name, the first here is used.

PixelOffset = Annotated[int, msgspec.Meta(ge=0)]
PixelSize = Annotated[int, msgspec.Meta(ge=1)]
SpritePlace = tuple[int, int, int, int, float, float]  # Left, top, width, height, and the pivot from its top left.


class SheetIndex(msgspec.Struct, forbid_unknown_fields=True):
    """The JSON file of a sheet in our own format."""

    version: Literal[1]
    pixels_per_tile: Annotated[float, msgspec.Meta(ge=1, le=MAX_SIDE)]
    sprites: dict[str, tuple[PixelOffset, PixelOffset, PixelSize, PixelSize, float, float]]


@dataclass(frozen=True)
class SheetFiles:
    """What a sheet's files hold. A plain image has no `index`."""

    file: str
    image_file: str
    image: Image.Image
    index: SheetIndex | Export | None
    stand_ins: dict[str, SpritePlace] = field(default_factory=dict)  # `image` has them under the file's own pixels.
    own_size: tuple[int, int] | None = None  # Of the image without them.


@dataclass(frozen=True)
class Sheet:
    """A frame is the sprite that is named by its number, from 0. A slice is a sprite too."""

    sprites: dict[str, SpritePlace]
    pixels_per_tile: float
    pixel_art: bool
    durations: list[int] = field(default_factory=list)  # Of each frame, in milliseconds.
    pivots: list[Point] = field(default_factory=list)  # Of each frame, on its canvas.
    tags: dict[str, Tag] = field(default_factory=dict)
    slices: list[Slice] = field(default_factory=list)


def sheet_files(root: Path, settings: dict[str, SheetSettings]) -> dict[str, str]:
    """The main file of each sheet, by the sheet's name. That of a sheet of stand-ins does not exist."""
    plain = {name: f"{SHEETS}/{name}.json" for name in STAND_IN_SHEETS}
    grids = {name: f"{SHEETS}/{name}.png" for name, each in settings.items() if each.grid}
    return dict(sorted((plain | files_in(root, SHEETS, SUFFIXES) | grids).items()))


def read_sheet_files(root: Path, file: str) -> SheetFiles:
    """A sheet that the game draws from by itself gets a stand-in for each of those sprites that it lacks."""
    name = Path(file).stem
    if name not in STAND_IN_SHEETS or not file.startswith(f"{SHEETS}/"):
        return _read_own_files(root, file)
    if (root / file).exists() or (root / file).with_suffix(".png").exists():
        files = _read_own_files(root, file)
    else:
        files = SheetFiles(file, file, Image.new("RGBA", (1, 1)), SheetIndex(1, STAND_IN_PIXELS_PER_TILE, {}))
    own = cut_sheet(files, DEFAULT_SETTINGS)
    if not (lacking := [sprite for sprite in stand_ins_for(name) if sprite not in own.sprites]):
        return files
    image, places = with_stand_ins(files.image, name, lacking, _saved_scale(root, name) or own.pixels_per_tile)
    return replace(files, image=image, stand_ins=places, own_size=files.image.size)


def _saved_scale(root: Path, name: str) -> float | None:
    file = f"{SHEETS}/{name}.toml"
    with suppress(BadInput, TypeError, ValueError):  # Loading reports what is wrong with that file.
        return max(1.0, float(parse_toml(read_text(root / file, file), file).get("pixels_per_tile", "")))
    return None


def _read_own_files(root: Path, file: str) -> SheetFiles:
    path = root / file
    try:
        if path.suffix.lower() in aseprite.SUFFIXES:
            export, image = aseprite.read_native(path)
            return SheetFiles(file, file, image, export)
        index = _parse_index(read_text(path, file)) if path.suffix.lower() == ".json" else None
    except BadInput as bad:
        raise unusable_file(file, bad.problems[0].message) from None
    name = path.with_suffix(".png").name if index else path.name
    named = PureWindowsPath(index.meta.image).name if isinstance(index, Export) else ""  # Its folder is the artist's.
    image_file = Path(file).with_name(named if named and (path.parent / named).is_file() else name).as_posix()
    return SheetFiles(file, image_file, read_image(root, image_file), index)


def _parse_index(text: str) -> SheetIndex | Export:
    try:
        document = msgspec.json.decode(text)
        return (
            aseprite.parse_export(document) if aseprite.is_export(document) else msgspec.convert(document, SheetIndex)
        )
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadInput(f"This is not a sheet's index: {error}.") from None


def cut_sheet(files: SheetFiles, settings: SheetSettings) -> Sheet:
    """Finds the sprites in a sheet's image."""
    index, size = files.index, files.own_size or files.image.size
    try:
        if isinstance(index, SheetIndex):
            sheet = Sheet(index.sprites, settings.pixels_per_tile or index.pixels_per_tile, bool(settings.pixel_art))
        else:
            sheet = _sheet_of_frames(index or Export(_grid_frames(*size, settings.grid)), settings)
        for name, (left, top, width, height, _, _) in sheet.sprites.items():
            if min(left, top) < 0 or left + width > size[0] or top + height > size[1]:
                what = f"frame {name}" if name.isdigit() else f"sprite {name!r}"
                raise BadInput(f"The {what} lies outside {Path(files.image_file).name}. Mend its place.")
    except BadInput as bad:
        raise unusable_file(files.file, bad.problems[0].message) from None
    return replace(sheet, sprites=files.stand_ins | sheet.sprites)


def _grid_frames(width: int, height: int, grid: Grid | None) -> list[Frame]:
    """With no grid the whole image is one frame."""
    grid = grid or Grid(width=width, height=height)
    lefts = range(grid.margin, width - grid.width + 1, grid.width + grid.spacing)
    tops = range(grid.margin, height - grid.height + 1, grid.height + grid.spacing)
    if not 0 < len(lefts) * len(tops) <= aseprite.MAX_FRAMES:
        cut = f"A grid of {grid.width} × {grid.height} cuts it into {len(lefts) * len(tops):,} frames"
        raise BadInput(f"{cut}, and there must be 1 to {aseprite.MAX_FRAMES:,}. Change the grid.")
    return [Frame(PixelRect(grid.width, grid.height, left, top)) for top in tops for left in lefts]


def _sheet_of_frames(export: Export, settings: SheetSettings) -> Sheet:
    frames, meta = export.frame_list(), export.meta
    if not 0 < len(frames) <= aseprite.MAX_FRAMES:
        raise BadInput(f"It has {len(frames):,} frames, and must have 1 to {aseprite.MAX_FRAMES:,}.")
    if any(frame.rotated for frame in frames):
        raise BadInput("It has rotated frames. Export it again without rotation.")
    for tag in meta.frame_tags:
        if not tag.first <= tag.last < len(frames):
            span = f"The tag {tag.name!r} runs from frame {tag.first} to {tag.last}"
            raise BadInput(f"{span}, and the last frame is {len(frames) - 1}. Export all frames.")
    pivots = [_pivot(number, frame, meta.slices, settings) for number, frame in enumerate(frames)]
    sprites = dict(_slice_sprites(frames, meta.slices))
    for number, (frame, (x, y)) in enumerate(zip(frames, pivots, strict=True)):
        place, trim = frame.frame, frame.sprite_source_size or PixelRect(0, 0)
        sprites[str(number)] = place.x, place.y, place.w, place.h, x - trim.x, y - trim.y
    return Sheet(
        sprites,
        settings.pixels_per_tile or DEFAULT_PIXELS_PER_TILE,
        settings.pixel_art is not False,
        [max(1, frame.duration) for frame in frames],
        pivots,
        dict(_named_tags(meta.frame_tags)),
        meta.slices,
    )


def _named_tags(tags: list[Tag]) -> Iterator[tuple[str, Tag]]:
    """The second tag that is called Attack becomes Attack 2."""
    seen: Counter[str] = Counter()
    for tag in tags:
        seen[tag.name] += 1
        name = tag.name if seen[tag.name] == 1 else f"{tag.name} {seen[tag.name]}"
        yield name, msgspec.structs.replace(tag, name=name)


def _pivot(number: int, frame: Frame, slices: list[Slice], settings: SheetSettings) -> Point:
    """That of the slice called `pivot`, or of the first slice that has one, or the settings', or the bottom middle."""
    for each in sorted(slices, key=lambda each: each.name.lower() != PIVOT_SLICE):
        if (key := each.key_at(number)) and (key.pivot or each.name.lower() == PIVOT_SLICE):
            x, y = (key.pivot.x, key.pivot.y) if key.pivot else (key.bounds.w // 2, key.bounds.h)
            return key.bounds.x + x, key.bounds.y + y
    canvas = frame.source_size or frame.frame
    return (settings.pivot.x, settings.pivot.y) if settings.pivot else (canvas.w // 2, canvas.h)


def _slice_sprites(frames: list[Frame], slices: list[Slice]) -> Iterator[tuple[str, SpritePlace]]:
    """The part of its first frame that each slice covers, which can be a bone's sprite or an icon."""
    for each in slices:
        for key in each.keys[:1] if each.keys and each.keys[0].frame < len(frames) else ():
            frame, bounds = frames[key.frame], key.bounds
            place, trim = frame.frame, frame.sprite_source_size or PixelRect(0, 0)
            left, top = max(bounds.x, trim.x), max(bounds.y, trim.y)
            width = min(bounds.x + bounds.w, trim.x + place.w) - left
            height = min(bounds.y + bounds.h, trim.y + place.h) - top
            x, y = (key.pivot.x, key.pivot.y) if key.pivot else (bounds.w // 2, bounds.h // 2)
            if min(width, height) > 0:
                corner = place.x + left - trim.x, place.y + top - trim.y
                yield each.name, (*corner, width, height, bounds.x + x - left, bounds.y + y - top)
