"""Finds the tile behind each number, and completes objects from their templates and tiles."""

import math
import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from game.loading.problems import BadInput
from game.loading.tiled.formats import Object, Part, Raw, Template, TileEntry, Tileset, TilesetLink, typed
from game.loading.tiled.geometry import Outline, corners, turned
from game.loading.tiled.sources import Sources, within
from game.schema.level import ImageRegion

ACROSS, DOWN, DIAGONAL = 1 << 31, 1 << 30, 1 << 29
FLAGS = 0xF << 28
ELLIPSE_CORNERS = 16


@dataclass(frozen=True)
class Tile:
    """A tile as one number shows it, flips and all. Each shape has its class, and runs from 0 to 1 over the tile."""

    look: ImageRegion
    entry: TileEntry
    tileset: Tileset
    shapes: tuple[tuple[str, Outline], ...]

    @property
    def size(self) -> tuple[int, int]:
        width, height = self.look.region[2:]
        return (height, width) if self.look.diagonal else (width, height)


@dataclass(frozen=True)
class Item:
    """An object with all that it inherits. `classes` has its own class, and then those of its class properties."""

    own: Object
    tile: Tile | None
    classes: tuple[str, ...]
    properties: dict[str, Any]

    def __str__(self) -> str:
        return f"object {self.own.id} {self.own.name!r}" if self.own.name else f"object {self.own.id}"

    @property
    def size(self) -> tuple[float, float]:
        width, height = self.tile.size if self.tile else (0, 0)
        return self.own.width or width, self.own.height or height

    @property
    def outline(self) -> Outline:
        """In pixels, with y down."""
        own = self.own
        if path := own.polygon or own.polyline:
            return turned(((point.x, point.y) for point in path), own.rotation, own.x, own.y)
        if own.capsule and min(self.size) > 0:
            return self.spread(_capsule(*self.size))
        angles = (math.tau * step / ELLIPSE_CORNERS for step in range(ELLIPSE_CORNERS))
        ring = tuple(((1 + math.cos(angle)) / 2, (1 + math.sin(angle)) / 2) for angle in angles if own.ellipse)
        return self.spread(ring or corners(0, 0, 1, 1))

    def spread(self, shares: Outline) -> Outline:
        """Points that run from 0 to 1 over the object, in pixels."""
        own, (width, height), left, top = self.own, self.size, 0.0, 0.0
        if self.tile:
            side, offset = self.tile.tileset.objectalignment, self.tile.tileset.tileoffset
            side = "bottomleft" if side == "unspecified" else side
            left = offset.x / self.tile.size[0] - (0 if "left" in side else 1 if "right" in side else 0.5)
            top = offset.y / self.tile.size[1] - (0 if "top" in side else 1 if "bottom" in side else 0.5)
        return turned((((left + u) * width, (top + v) * height) for u, v in shares), own.rotation, own.x, own.y)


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


def class_of(part: Part) -> str:
    return part.class_ or part.type


def beside(folder: Path, name: str) -> Path:
    return Path(os.path.normpath(folder / name.replace("\\", "/")))


def whole_image(sources: Sources, folder: Path, name: str, clear: str = "") -> ImageRegion:
    with within(f"image {name!r}"):
        size = sources.image_size(beside(folder, name))
    return ImageRegion(str(beside(folder, name)), (0, 0, *size), clear and f"#{clear[-6:]}")


class Palette:
    """The tilesets of one map or template, which is in `folder`."""

    def __init__(self, tilesets: list[Raw], folder: Path, sources: Sources) -> None:
        self._folder, self._sources = folder, sources
        self._sets = sorted((_Set(raw, folder, sources) for raw in tilesets), key=lambda each: -each.first)
        self._tiles: dict[int, Tile] = {}
        self._templates: dict[str, tuple[Raw, Palette]] = {}

    def tile(self, number: int) -> Tile:
        if number not in self._tiles:
            plain = number & ~FLAGS if 0 <= number < 2**32 else number
            owner = next((each for each in self._sets if each.first <= plain), None)
            if owner is None:
                raise BadInput(f"Tile {plain} is in no tileset. Erase it, or add its tileset to the map.")
            with within(owner.name):
                self._tiles[number] = owner.tile(plain, number & FLAGS)
        return self._tiles[number]

    def item(self, raw: Raw, with_tile: bool = True) -> Item:
        with within(f"object {raw.get('id', 0)}"):
            base, palette = self._template(str(raw["template"])) if raw.get("template") else ({}, self)
            own = typed(base | raw, Object)
            tile = (self if "gid" in raw else palette).tile(own.gid) if own.gid and with_tile else None
            inherited = [*(tile.entry.properties if tile else ()), *typed(base, Object).properties]
        classes = [class_of(own) or (class_of(tile.entry) if tile else "")]
        properties: dict[str, Any] = {}
        for each in (*inherited, *own.properties):
            if isinstance(each.value, dict):
                classes.append(each.propertytype)
                properties |= each.value
            else:
                properties[each.name] = each.value
        return Item(own, tile, tuple(classes), properties)

    def _template(self, name: str) -> tuple[Raw, "Palette"]:
        if name not in self._templates:
            with within(f"template {name!r}"):
                path = beside(self._folder, name)
                template = typed(self._sources.document(path), Template)
                tilesets = [template.tileset] if template.tileset else []
                self._templates[name] = template.object, Palette(tilesets, path.parent, self._sources)
        return self._templates[name]


class _Set:
    """One tileset: a sheet that is cut into tiles, or a collection of images."""

    def __init__(self, raw: Raw, folder: Path, sources: Sources) -> None:
        self.name = f"tileset {raw.get('source') or raw.get('name', '')!r}"
        with within(self.name):
            link = typed(raw, TilesetLink)
            if link.source:
                path = beside(folder, link.source)
                raw, folder = sources.document(path), path.parent
            self._set = tileset = typed(raw, Tileset)
            self._sheet = tileset.image and whole_image(sources, folder, tileset.image, tileset.transparentcolor)
            if self._sheet and not (tileset.tilewidth and tileset.tileheight):
                raise BadInput("Its tiles have no size. Save it again from Tiled.")
        self.first, self._folder, self._sources = link.firstgid, folder, sources
        self._entries = {entry.id: entry for entry in tileset.tiles}
        self._templates = Palette([], folder, sources)

    def tile(self, number: int, flags: int) -> Tile:
        index = number - self.first
        entry = self._entries.get(index, TileEntry())
        look = self._look(entry.animation[0].tileid if entry.animation else index)
        if look is None:
            raise BadInput(f"It has no tile {index}, which the map calls {number}. Erase that tile, or restore it.")
        look = replace(look, diagonal=bool(flags & DIAGONAL), across=bool(flags & ACROSS), down=bool(flags & DOWN))
        with within(f"tile {index}"):
            drawn = entry.objectgroup.objects if entry.objectgroup else []
            items = [self._templates.item(raw, with_tile=False) for raw in drawn]
        areas = [item for item in items if not item.own.polyline and not item.own.point]
        shapes = tuple((item.classes[0], _shares(item.outline, look)) for item in areas)
        return Tile(look, entry, self._set, shapes or (("", corners(0, 0, 1, 1)),))

    def _look(self, index: int) -> ImageRegion | None:
        if self._sheet:
            tiles, (width, height) = self._set, self._sheet.region[2:]
            across, down = tiles.tilewidth + tiles.spacing, tiles.tileheight + tiles.spacing
            columns = max(0, width - tiles.margin + tiles.spacing) // across
            if index >= columns * ((height - tiles.margin + tiles.spacing) // down):
                return None
            left, top = tiles.margin + index % columns * across, tiles.margin + index // columns * down
            return replace(self._sheet, region=(left, top, tiles.tilewidth, tiles.tileheight))
        entry = self._entries.get(index)
        if entry is None or not entry.image:
            return None
        look = whole_image(self._sources, self._folder, entry.image)
        width, height = look.region[2:]
        return replace(
            look, region=(entry.x, entry.y, min(entry.width or width, width), min(entry.height or height, height))
        )


def _shares(outline: Outline, look: ImageRegion) -> Outline:
    points = [(x / look.region[2], y / look.region[3]) for x, y in outline]
    points = [(v, u) for u, v in points] if look.diagonal else points
    return tuple((1 - u if look.across else u, 1 - v if look.down else v) for u, v in points)
