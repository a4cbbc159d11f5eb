"""The fixed geometry of a map: its colliding tiles and objects, as convex shapes."""

from collections import defaultdict
from itertools import groupby

from game.loading.problems import BadInput
from game.loading.tiled.classes import material_of
from game.loading.tiled.geometry import Box, Outline, bounds, convex_pieces, corners, is_box, merge_boxes, snap
from game.loading.tiled.layers import ResolvedLayer, ResolvedMap, rows
from game.loading.tiled.map_files import errors_located_at
from game.loading.tiled.tilesets import ResolvedObject, Tile, class_of
from game.schema.level import Material, TerrainShape

MAX_SHAPES = 200_000
Footprint = tuple[tuple[Material, Outline, Box | None], ...]  # A tile's pieces in its cell, with the box that each is.


def tile_shapes(
    tilemap: ResolvedMap, layer: ResolvedLayer, material: Material, drawn_by_map: bool
) -> list[TerrainShape]:
    """The shapes of a colliding tile layer. Boxes that meet become one."""
    footprint_indexes: dict[Footprint, int] = {(): 0}
    index_by_tile = {0: 0}
    for number, tile in layer.tiles.items():
        index_by_tile[number] = footprint_indexes.setdefault(
            _footprint(tilemap, tile, material), len(footprint_indexes)
        )
    footprints = list(footprint_indexes)
    boxes: dict[Material, list[Box]] = defaultdict(list)
    shapes: list[TerrainShape] = []
    for chunk, cells in layer.chunks:
        left, y = tilemap.chunk_top_left(chunk, layer)
        for line in rows(chunk, cells):
            x, y = left, y - 1
            for index, run in groupby(map(index_by_tile.__getitem__, line)):
                length = len(list(run))
                for piece_material, piece, box in footprints[index]:
                    if box and box[2] - box[0] >= 1:
                        boxes[piece_material].append(_translated(box, x, y, length - 1))
                    elif box:
                        boxes[piece_material] += [_translated(box, x + step, y) for step in range(length)]
                    else:
                        copies = (tuple((snap(x + n + a), snap(y + b)) for a, b in piece) for n in range(length))
                        shapes += [TerrainShape(piece_material, points, drawn_by_map) for points in copies]
                x += length
            if len(shapes) + sum(map(len, boxes.values())) > MAX_SHAPES:
                raise BadInput(f"Its tiles make over {MAX_SHAPES:,} separate shapes. Simplify them, or split the map.")
    return [
        TerrainShape(kind, corners(*box), drawn_by_map) for kind, found in boxes.items() for box in merge_boxes(found)
    ] + shapes


def object_shapes(
    tilemap: ResolvedMap, layer: ResolvedLayer, obj: ResolvedObject, material: Material, drawn_by_map: bool
) -> list[TerrainShape]:
    """The shapes of a colliding object: none for a point or a line."""
    if obj.source.polyline or obj.source.text is not None:
        return []
    parts = (
        [(name, obj.to_pixels(unit_points)) for name, unit_points in obj.tile.shapes]
        if obj.tile
        else [("", obj.outline)]
    )
    return [
        TerrainShape(material_of(name) or material, piece, drawn_by_map)
        for name, outline in parts
        for piece in convex_pieces(tilemap.outline_to_level(outline, layer))
    ]


def _footprint(tilemap: ResolvedMap, tile: Tile, material: Material) -> Footprint:
    with errors_located_at(f"tileset {tile.tileset.name!r}: tile {tile.entry.id}"):
        pieces = [
            (name, piece)
            for name, unit_points in tile.shapes
            for piece in convex_pieces(tilemap.to_cell(tile, unit_points))
        ]
    return tuple(
        (material_of(name, class_of(tile.entry)) or material, piece, bounds(piece) if is_box(piece) else None)
        for name, piece in pieces
    )


def _translated(box: Box, x: float, y: float, wider: int = 0) -> Box:
    return snap(x + box[0]), snap(y + box[1]), snap(x + box[2] + wider), snap(y + box[3])
