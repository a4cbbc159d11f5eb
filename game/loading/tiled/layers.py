"""Opens a map into a flat list of layers, each with what its groups hand down, and fixes where its origin is."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from game.loading.problems import BadInput
from game.loading.tiled.cells import unpack
from game.loading.tiled.formats import LDTK, LDTK_ADVICE, Chunk, Layer, Map, Raw, rgba, typed
from game.loading.tiled.geometry import Outline, bounds, tidy
from game.loading.tiled.sources import Sources, within
from game.loading.tiled.tilesets import Item, Palette, Tile, whole_image
from game.schema.level import ImageRegion, Point

MAX_SIDE = 10_000  # Tiles.
MAX_CELLS = 4_000_000  # In all tile layers together.
MAX_OBJECTS = 20_000
MAX_DEPTH = 64  # Of groups.


@dataclass
class Sheet:
    """A layer with its contents looked up. `offset` is in pixels."""

    own: Layer
    offset: Point = (0.0, 0.0)
    parallax: Point = (1.0, 1.0)
    tint: tuple[float, ...] = (1.0, 1.0, 1.0, 1.0)
    visible: bool = True
    front: bool = False
    chunks: list[tuple[Chunk, tuple[int, ...]]] = field(default_factory=list)
    tiles: dict[int, Tile] = field(default_factory=dict)
    items: list[Item] = field(default_factory=list)
    image: ImageRegion | None = None

    def __str__(self) -> str:
        return f"layer {self.own.name!r}"

    def holding(self, layer: Layer) -> "Sheet":
        """A layer inside this group."""
        tint = zip(self.tint, rgba(layer.tintcolor), (1, 1, 1, layer.opacity), strict=True)
        return Sheet(
            layer,
            (self.offset[0] + layer.offsetx, self.offset[1] + layer.offsety),
            (self.parallax[0] * layer.parallaxx, self.parallax[1] * layer.parallaxy),
            tuple(a * b * c for a, b, c in tint),
            self.visible and layer.visible and layer.opacity > 0,
            next((each.value is True for each in layer.properties if each.name.lower() == "front"), self.front),
        )


class Plan:
    """A whole map, opened."""

    def __init__(self, path: Path, sources: Sources) -> None:
        raw = sources.document(path)
        if raw.get("type") == LDTK:
            raise BadInput(f"This is an LDtk file, not a Tiled map. {LDTK_ADVICE}")
        if not is_map(raw):
            raise BadInput(
                f"This is {'a ' + str(raw['type']) if 'type' in raw else 'something else'}, not a Tiled map."
            )
        self.map = tiled = typed(raw, Map)
        if tiled.orientation != "orthogonal":
            raise BadInput(f"The map is {tiled.orientation}. Set its orientation to orthogonal in Map Properties.")
        self.sheets = list(_flattened(tiled.layers, Sheet(Layer())))
        self._refuse_if_huge()
        palette = Palette(tiled.tilesets, path.parent, sources)
        for sheet in self.sheets:
            with within(str(sheet)):
                layer = sheet.own
                sheet.chunks = [(chunk, unpack(chunk, layer)) for chunk in self._chunks(layer)]
                numbers = {number for _, cells in sheet.chunks for number in set(cells)} - {0}
                sheet.tiles = {number: palette.tile(number) for number in sorted(numbers)}
                sheet.items = [palette.item(raw) for raw in layer.objects]
                if layer.image:
                    sheet.image = whole_image(sources, path.parent, layer.image, layer.transparentcolor)
        used = list(self._used()) if tiled.infinite else []
        left, top, right, bottom = bounds(used) if used else (0, 0, tiled.width, tiled.height)
        self.left, self.bottom = math.floor(left), math.ceil(bottom)
        self.width, self.height = max(1, math.ceil(right) - self.left), max(1, self.bottom - math.floor(top))
        _refuse_if_long(self.width, self.height)

    def place(self, x: float, y: float, sheet: Sheet | None = None) -> Point:
        """A pixel of a layer, or of the map itself, in the level's units."""
        dx, dy = sheet.offset if sheet else (0, 0)
        return tidy((x + dx) / self.map.tilewidth - self.left), tidy(self.bottom - (y + dy) / self.map.tileheight)

    def placed(self, outline: Outline, sheet: Sheet) -> Outline:
        return tuple(self.place(x, y, sheet) for x, y in outline)

    def corner(self, chunk: Chunk, sheet: Sheet) -> Point:
        """The top left of a chunk."""
        return self.place(chunk.x * self.map.tilewidth, chunk.y * self.map.tileheight, sheet)

    def in_cell(self, tile: Tile, shares: Outline) -> Outline:
        """Points that run from 0 to 1 over a tile, from the lower left corner of its cell."""
        across, up, offset = self.map.tilewidth, self.map.tileheight, tile.tileset.tileoffset
        width, height = (across, up) if tile.tileset.tilerendersize == "grid" else tile.size
        return tuple(
            (tidy((offset.x + u * width) / across), tidy(((1 - v) * height - offset.y) / up)) for u, v in shares
        )

    def _chunks(self, layer: Layer) -> list[Chunk]:
        if layer.type != "tilelayer":
            return []
        whole = Chunk(0, 0, layer.width or self.map.width, layer.height or self.map.height, layer.data)
        chunks = layer.chunks if self.map.infinite or layer.chunks else [whole]
        return [chunk for chunk in chunks if chunk.width and chunk.height]

    def _refuse_if_huge(self) -> None:
        _refuse_if_long(self.map.width, self.map.height)
        cells = objects = 0
        for sheet in self.sheets:
            cells += sum(chunk.width * chunk.height for chunk in self._chunks(sheet.own))
            objects += len(sheet.own.objects)
            for count, limit, what in (cells, MAX_CELLS, "cells"), (objects, MAX_OBJECTS, "objects"):
                if count > limit:
                    raise BadInput(f"{sheet}: It takes the map over the limit of {limit:,} {what}. Split the map.")

    def _used(self) -> Iterator[Point]:
        """The ends of each row of tiles and the corners of each object, in tiles with y down."""
        across, down = self.map.tilewidth, self.map.tileheight
        for sheet in self.sheets:
            dx, dy = sheet.offset[0] / across, sheet.offset[1] / down
            for chunk, cells in sheet.chunks:
                for row, line in enumerate(rows(chunk, cells)):
                    if filled := [column for column, number in enumerate(line) if number]:
                        yield dx + chunk.x + filled[0], dy + chunk.y + row
                        yield dx + chunk.x + filled[-1] + 1, dy + chunk.y + row + 1
            yield from ((dx + x / across, dy + y / down) for item in sheet.items for x, y in item.outline)


def is_map(raw: Raw) -> bool:
    return bool(raw.get("type", "map" if "layers" in raw else "") == "map")


def rows(chunk: Chunk, cells: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    return (cells[start : start + chunk.width] for start in range(0, len(cells), chunk.width))


def _refuse_if_long(width: int, height: int) -> None:
    if max(width, height) > MAX_SIDE:
        raise BadInput(f"The map is {width:,} × {height:,} tiles, and the limit is {MAX_SIDE:,} a side. Split it.")


def _flattened(layers: list[Raw], group: Sheet, depth: int = 0) -> Iterator[Sheet]:
    if depth > MAX_DEPTH:
        raise BadInput(f"{group}: Groups are nested over the limit of {MAX_DEPTH} deep.")
    for raw in layers:
        with within(f"layer {raw.get('name', '')!r}"):
            sheet = group.holding(typed(raw, Layer))
        yield from _flattened(sheet.own.layers, sheet, depth + 1) if sheet.own.type == "group" else [sheet]
