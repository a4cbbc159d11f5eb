"""Looks up the tile for each tile number, and completes objects from their templates and tiles."""

import math
import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from game.loading.problems import BadInput
from game.loading.tiled.formats import (
    Raw,
    TiledElement,
    TiledFrame,
    TiledObject,
    TiledTemplate,
    TiledTile,
    TiledTileset,
    TiledTilesetLink,
    convert_raw,
)
from game.loading.tiled.geometry import Outline, corners, rotated
from game.loading.tiled.map_files import MapFiles, errors_located_at
from game.schema.level import ImageRegion

FLIP_X = 1 << 31
FLIP_Y = 1 << 30
FLIP_DIAGONAL = 1 << 29
FLAG_BITS = 0xF << 28
ELLIPSE_CORNERS = 16
PIXEL_ART = "pixel_art"  # A tileset with this property set to false is drawn smooth.


@dataclass(frozen=True)
class Tile:
    """A tile with the flips of its number applied. Each shape is a class and points from 0 to 1 over the tile."""

    region: ImageRegion
    entry: TiledTile
    tileset: TiledTileset
    shapes: tuple[tuple[str, Outline], ...]
    frames: tuple[tuple[ImageRegion, float], ...] = ()  # If it is animated: each image, and its seconds.

    @property
    def size(self) -> tuple[int, int]:
        width, height = self.region.rect[2:]
        return (height, width) if self.region.flip_diagonal else (width, height)


@dataclass(frozen=True)
class ResolvedObject:
    """An object with what it inherits from its template and tile. `source` is the object as parsed.

    `classes` holds its own class, and then those of its class properties.
    """

    source: TiledObject
    tile: Tile | None
    classes: tuple[str, ...]
    properties: dict[str, Any]

    def __str__(self) -> str:
        return f"object {self.source.id} {self.source.name!r}" if self.source.name else f"object {self.source.id}"

    @property
    def size(self) -> tuple[float, float]:
        width, height = self.tile.size if self.tile else (0, 0)
        return self.source.width or width, self.source.height or height

    @property
    def outline(self) -> Outline:
        """The object's outline in pixels, with y down."""
        source = self.source
        if path := source.polygon or source.polyline:
            return rotated(((point.x, point.y) for point in path), source.rotation, source.x, source.y)
        if source.capsule and min(self.size) > 0:
            return self.to_pixels(_capsule(*self.size))
        angles = (math.tau * step / ELLIPSE_CORNERS for step in range(ELLIPSE_CORNERS))
        ring = tuple(((1 + math.cos(angle)) / 2, (1 + math.sin(angle)) / 2) for angle in angles if source.ellipse)
        return self.to_pixels(ring or corners(0, 0, 1, 1))

    def to_pixels(self, unit_points: Outline) -> Outline:
        """Converts points that run from 0 to 1 over the object to pixels."""
        source = self.source
        width, height = self.size
        left, top = 0.0, 0.0
        if self.tile:
            side = self.tile.tileset.objectalignment
            offset = self.tile.tileset.tileoffset
            side = "bottomleft" if side == "unspecified" else side
            left = offset.x / self.tile.size[0] - (0 if "left" in side else 1 if "right" in side else 0.5)
            top = offset.y / self.tile.size[1] - (0 if "top" in side else 1 if "bottom" in side else 0.5)
        return rotated(
            (((left + u) * width, (top + v) * height) for u, v in unit_points), source.rotation, source.x, source.y
        )


def _capsule(width: float, height: float) -> Outline:
    """A rectangle whose short sides are half circles, as points from 0 to 1 over its width and height."""
    radius = min(width, height) / 2
    steps = ELLIPSE_CORNERS // 4
    points = []
    for quarter, (x, y) in enumerate(corners(radius, radius, width - radius, height - radius)):
        for step in range(steps + 1):
            angle = math.pi + math.pi / 2 * (quarter + step / steps)
            points.append(((x + radius * math.cos(angle)) / width, (y + radius * math.sin(angle)) / height))
    return tuple(points)


def class_of(part: TiledElement) -> str:
    return part.class_ or part.type


def resolve_relative(folder: Path, name: str) -> Path:
    return Path(os.path.normpath(folder / name.replace("\\", "/")))


def load_image_region(files: MapFiles, folder: Path, name: str, transparent_colour: str = "") -> ImageRegion:
    with errors_located_at(f"image {name!r}"):
        size = files.image_size(resolve_relative(folder, name))
    return ImageRegion(
        str(resolve_relative(folder, name)), (0, 0, *size), transparent_colour and f"#{transparent_colour[-6:]}"
    )


class TileResolver:
    """Resolves tile numbers and objects against the tilesets of one map or template, which is in `folder`."""

    def __init__(self, tilesets: list[Raw], folder: Path, files: MapFiles) -> None:
        self._folder = folder
        self._files = files
        self._tilesets = sorted(
            (_LoadedTileset(raw, folder, files) for raw in tilesets), key=lambda each: -each.first_gid
        )
        self._tiles: dict[int, Tile] = {}
        self._templates: dict[str, tuple[Raw, TileResolver]] = {}

    def tile(self, number: int) -> Tile:
        if number not in self._tiles:
            plain = number & ~FLAG_BITS if 0 <= number < 2**32 else number
            owner = next((each for each in self._tilesets if each.first_gid <= plain), None)
            if owner is None:
                raise BadInput(f"Tile {plain} is in no tileset. Erase it, or add its tileset to the map.")
            with errors_located_at(owner.name):
                self._tiles[number] = owner.tile(plain, number & FLAG_BITS)
        return self._tiles[number]

    def resolve_object(self, raw: Raw, with_tile: bool = True) -> ResolvedObject:
        with errors_located_at(f"object {raw.get('id', 0)}"):
            base, resolver = self._template(str(raw["template"])) if raw.get("template") else ({}, self)
            source = convert_raw(base | raw, TiledObject)
            tile = (self if "gid" in raw else resolver).tile(source.gid) if source.gid and with_tile else None
            inherited = [*(tile.entry.properties if tile else ()), *convert_raw(base, TiledObject).properties]
        classes = [class_of(source) or (class_of(tile.entry) if tile else "")]
        properties: dict[str, Any] = {}
        for each in (*inherited, *source.properties):
            if isinstance(each.value, dict):
                classes.append(each.propertytype)
                properties |= each.value
            else:
                properties[each.name] = each.value
        return ResolvedObject(source, tile, tuple(classes), properties)

    def _template(self, name: str) -> tuple[Raw, "TileResolver"]:
        if name not in self._templates:
            with errors_located_at(f"template {name!r}"):
                path = resolve_relative(self._folder, name)
                template = convert_raw(self._files.document(path), TiledTemplate)
                tilesets = [template.tileset] if template.tileset else []
                self._templates[name] = template.object, TileResolver(tilesets, path.parent, self._files)
        return self._templates[name]


class _LoadedTileset:
    """One tileset: a sheet that is cut into tiles, or a collection of images."""

    def __init__(self, raw: Raw, folder: Path, files: MapFiles) -> None:
        self.name = f"tileset {raw.get('source') or raw.get('name', '')!r}"
        with errors_located_at(self.name):
            link = convert_raw(raw, TiledTilesetLink)
            if link.source:
                path = resolve_relative(folder, link.source)
                raw = files.document(path)
                folder = path.parent
            self._tileset = tileset = convert_raw(raw, TiledTileset)
            self._atlas = tileset.image and load_image_region(files, folder, tileset.image, tileset.transparentcolor)
            if self._atlas and not (tileset.tilewidth and tileset.tileheight):
                raise BadInput("Its tiles have no size. Save it again from Tiled.")
        self.first_gid = link.firstgid
        self._is_smooth = any(it.name == PIXEL_ART and it.value in (False, "false") for it in tileset.properties)
        self._folder = folder
        self._files = files
        self._entries = {entry.id: entry for entry in tileset.tiles}
        self._resolver = TileResolver([], folder, files)

    def tile(self, number: int, flags: int) -> Tile:
        index = number - self.first_gid
        entry = self._entries.get(index, TiledTile())
        flips = {"flip_diagonal": flags & FLIP_DIAGONAL, "flip_x": flags & FLIP_X, "flip_y": flags & FLIP_Y}
        frames = []
        for frame in entry.animation or [TiledFrame(index)]:
            if (image := self._image_of(frame.tileid)) is None:
                remedy = "Erase that tile, or restore it."
                raise BadInput(f"It has no tile {frame.tileid}, which the map calls {number}. {remedy}")
            flipped: dict[str, Any] = {name: bool(bit) for name, bit in flips.items()}
            frames.append((replace(image, is_smooth=self._is_smooth, **flipped), max(1, frame.duration) / 1000))
        region = frames[0][0]
        with errors_located_at(f"tile {index}"):
            drawn = entry.objectgroup.objects if entry.objectgroup else []
            objects = [self._resolver.resolve_object(raw, with_tile=False) for raw in drawn]
        areas = [obj for obj in objects if not obj.source.polyline and not obj.source.point]
        shapes = tuple((obj.classes[0], _to_unit_points(obj.outline, region)) for obj in areas)
        return Tile(
            region,
            entry,
            self._tileset,
            shapes or (("", corners(0, 0, 1, 1)),),
            tuple(frames) if entry.animation else (),
        )

    def _image_of(self, index: int) -> ImageRegion | None:
        if self._atlas:
            tiles = self._tileset
            width, height = self._atlas.rect[2:]
            across, down = tiles.tilewidth + tiles.spacing, tiles.tileheight + tiles.spacing
            columns = max(0, width - tiles.margin + tiles.spacing) // across
            if index >= columns * ((height - tiles.margin + tiles.spacing) // down):
                return None
            left, top = tiles.margin + index % columns * across, tiles.margin + index // columns * down
            return replace(self._atlas, rect=(left, top, tiles.tilewidth, tiles.tileheight))
        entry = self._entries.get(index)
        if entry is None or not entry.image:
            return None
        region = load_image_region(self._files, self._folder, entry.image)
        width, height = region.rect[2:]
        return replace(
            region, rect=(entry.x, entry.y, min(entry.width or width, width), min(entry.height or height, height))
        )


def _to_unit_points(outline: Outline, region: ImageRegion) -> Outline:
    points = [(x / region.rect[2], y / region.rect[3]) for x, y in outline]
    points = [(v, u) for u, v in points] if region.flip_diagonal else points
    return tuple((1 - u if region.flip_x else u, 1 - v if region.flip_y else v) for u, v in points)
