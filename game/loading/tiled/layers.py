"""Resolves a map into a flat list of layers with their inherited group properties, and finds the map's origin."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from game.loading.problems import BadInput
from game.loading.tiled.formats import LDTK, LDTK_ADVICE, Raw, TiledChunk, TiledLayer, TiledMap, convert_raw, rgba
from game.loading.tiled.geometry import Outline, bounds, snap
from game.loading.tiled.map_files import MapFiles, errors_located_at
from game.loading.tiled.tile_data import decode_cells
from game.loading.tiled.tilesets import ResolvedObject, Tile, TileResolver, load_image_region
from game.schema.level import ImageRegion, Point

MAX_SIDE = 10_000  # Tiles.
MAX_CELLS = 4_000_000  # In all tile layers together.
MAX_OBJECTS = 20_000
MAX_DEPTH = 64  # Of groups.


@dataclass
class ResolvedLayer:
    """A layer with its tiles and objects looked up. `source` is the layer as parsed, and `offset` is in pixels."""

    source: TiledLayer
    offset: Point = (0.0, 0.0)
    parallax: Point = (1.0, 1.0)
    tint: tuple[float, ...] = (1.0, 1.0, 1.0, 1.0)
    visible: bool = True
    front: bool = False
    chunks: list[tuple[TiledChunk, tuple[int, ...]]] = field(default_factory=list)
    tiles: dict[int, Tile] = field(default_factory=dict)
    objects: list[ResolvedObject] = field(default_factory=list)
    image: ImageRegion | None = None

    def __str__(self) -> str:
        return f"layer {self.source.name!r}"

    def child(self, source: TiledLayer) -> "ResolvedLayer":
        """Makes a layer of this group, which inherits its offset, parallax, tint, visibility and `front`."""
        tint = zip(self.tint, rgba(source.tintcolor), (1, 1, 1, source.opacity), strict=True)
        return ResolvedLayer(
            source,
            (self.offset[0] + source.offsetx, self.offset[1] + source.offsety),
            (self.parallax[0] * source.parallaxx, self.parallax[1] * source.parallaxy),
            tuple(a * b * c for a, b, c in tint),
            self.visible and source.visible and source.opacity > 0,
            next((each.value is True for each in source.properties if each.name.lower() == "front"), self.front),
        )


class ResolvedMap:
    """A map with its groups flattened and its tiles and objects looked up. It converts pixels to level units."""

    def __init__(self, path: Path, files: MapFiles) -> None:
        self.raw = raw = files.document(path)
        if raw.get("type") == LDTK:
            raise BadInput(f"This is an LDtk file, not a Tiled map. {LDTK_ADVICE}")
        if not is_map(raw):
            raise BadInput(
                f"This is {'a ' + str(raw['type']) if 'type' in raw else 'something else'}, not a Tiled map."
            )
        self.map = source_map = convert_raw(raw, TiledMap)
        if source_map.orientation != "orthogonal":
            raise BadInput(f"The map is {source_map.orientation}. Set its orientation to orthogonal in Map Properties.")
        self.layers = list(_flattened(source_map.layers, ResolvedLayer(TiledLayer())))
        self._check_limits()
        self.resolver = resolver = TileResolver(source_map.tilesets, path.parent, files)
        for layer in self.layers:
            with errors_located_at(str(layer)):
                source = layer.source
                layer.chunks = [(chunk, decode_cells(chunk, source)) for chunk in self._chunks(source)]
                numbers = {number for _, cells in layer.chunks for number in set(cells)} - {0}
                layer.tiles = {number: resolver.tile(number) for number in sorted(numbers)}
                layer.objects = [resolver.resolve_object(raw) for raw in source.objects]
                if source.image:
                    layer.image = load_image_region(files, path.parent, source.image, source.transparentcolor)
        used = list(self._occupied_points()) if source_map.infinite else []
        left, top, right, bottom = bounds(used) if used else (0, 0, source_map.width, source_map.height)
        self.left, self.bottom = math.floor(left), math.ceil(bottom)
        self.width, self.height = max(1, math.ceil(right) - self.left), max(1, self.bottom - math.floor(top))
        _check_side_limit(self.width, self.height)

    def to_level(self, x: float, y: float, layer: ResolvedLayer | None = None) -> Point:
        """Converts a pixel position in a layer, or in the map itself, to level units."""
        dx, dy = layer.offset if layer else (0, 0)
        return snap((x + dx) / self.map.tilewidth - self.left), snap(self.bottom - (y + dy) / self.map.tileheight)

    def outline_to_level(self, outline: Outline, layer: ResolvedLayer) -> Outline:
        return tuple(self.to_level(x, y, layer) for x, y in outline)

    def chunk_top_left(self, chunk: TiledChunk, layer: ResolvedLayer) -> Point:
        """The top left of a chunk."""
        return self.to_level(chunk.x * self.map.tilewidth, chunk.y * self.map.tileheight, layer)

    def to_cell(self, tile: Tile, unit_points: Outline) -> Outline:
        """Converts points that run from 0 to 1 over a tile to level units, from the lower left corner of its cell."""
        across = self.map.tilewidth
        up = self.map.tileheight
        offset = tile.tileset.tileoffset
        width, height = (across, up) if tile.tileset.tilerendersize == "grid" else tile.size
        return tuple(
            (snap((offset.x + u * width) / across), snap(((1 - v) * height - offset.y) / up)) for u, v in unit_points
        )

    def _chunks(self, source: TiledLayer) -> list[TiledChunk]:
        if source.type != "tilelayer":
            return []
        whole = TiledChunk(0, 0, source.width or self.map.width, source.height or self.map.height, source.data)
        chunks = source.chunks if self.map.infinite or source.chunks else [whole]
        return [chunk for chunk in chunks if chunk.width and chunk.height]

    def _check_limits(self) -> None:
        _check_side_limit(self.map.width, self.map.height)
        cell_count = object_count = 0
        for layer in self.layers:
            cell_count += sum(chunk.width * chunk.height for chunk in self._chunks(layer.source))
            object_count += len(layer.source.objects)
            for count, limit, what in (cell_count, MAX_CELLS, "cells"), (object_count, MAX_OBJECTS, "objects"):
                if count > limit:
                    raise BadInput(f"{layer}: It takes the map over the limit of {limit:,} {what}. Split the map.")

    def _occupied_points(self) -> Iterator[Point]:
        """The ends of each row of tiles and the corners of each object, in tiles with y down."""
        across, down = self.map.tilewidth, self.map.tileheight
        for layer in self.layers:
            dx, dy = layer.offset[0] / across, layer.offset[1] / down
            for chunk, cells in layer.chunks:
                for row, line in enumerate(rows(chunk, cells)):
                    if filled := [column for column, number in enumerate(line) if number]:
                        yield dx + chunk.x + filled[0], dy + chunk.y + row
                        yield dx + chunk.x + filled[-1] + 1, dy + chunk.y + row + 1
            yield from ((dx + x / across, dy + y / down) for obj in layer.objects for x, y in obj.outline)


def is_map(raw: Raw) -> bool:
    return bool(raw.get("type", "map" if "layers" in raw else "") == "map")


def rows(chunk: TiledChunk, cells: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    return (cells[start : start + chunk.width] for start in range(0, len(cells), chunk.width))


def _check_side_limit(width: int, height: int) -> None:
    if max(width, height) > MAX_SIDE:
        raise BadInput(f"The map is {width:,} × {height:,} tiles, and the limit is {MAX_SIDE:,} a side. Split it.")


def _flattened(layers: list[Raw], group: ResolvedLayer, depth: int = 0) -> Iterator[ResolvedLayer]:
    if depth > MAX_DEPTH:
        raise BadInput(f"{group}: Groups are nested over the limit of {MAX_DEPTH} deep.")
    for raw in layers:
        with errors_located_at(f"layer {raw.get('name', '')!r}"):
            layer = group.child(convert_raw(raw, TiledLayer))
        yield from _flattened(layer.source.layers, layer, depth + 1) if layer.source.type == "group" else [layer]
