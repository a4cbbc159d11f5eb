"""The fixed geometry of a map: its colliding tiles and objects, as convex shapes."""

from collections import defaultdict
from itertools import groupby

from game.loading.problems import BadInput
from game.loading.tiled.classes import material_of
from game.loading.tiled.geometry import Box, Outline, bounds, convex_pieces, corners, is_box, merged, tidy
from game.loading.tiled.layers import Plan, Sheet, rows
from game.loading.tiled.sources import within
from game.loading.tiled.tilesets import Item, Tile, class_of
from game.schema.level import Material, TerrainShape

MAX_SHAPES = 200_000
Footprint = tuple[tuple[Material, Outline, Box | None], ...]  # A tile's pieces in its cell, with the box that each is.


def tile_shapes(plan: Plan, sheet: Sheet, material: Material, tiled: bool) -> list[TerrainShape]:
    """The shapes of a colliding tile layer. Boxes that meet become one."""
    prints: dict[Footprint, int] = {(): 0}
    print_of = {0: 0}
    for number, tile in sheet.tiles.items():
        print_of[number] = prints.setdefault(_footprint(plan, tile, material), len(prints))
    footprints = list(prints)
    boxes: dict[Material, list[Box]] = defaultdict(list)
    shapes: list[TerrainShape] = []
    for chunk, cells in sheet.chunks:
        left, y = plan.corner(chunk, sheet)
        for line in rows(chunk, cells):
            x, y = left, y - 1
            for index, run in groupby(map(print_of.__getitem__, line)):
                length = len(list(run))
                for made_of, piece, box in footprints[index]:
                    if box and box[2] - box[0] >= 1:
                        boxes[made_of].append(_moved(box, x, y, length - 1))
                    elif box:
                        boxes[made_of] += [_moved(box, x + step, y) for step in range(length)]
                    else:
                        copies = (tuple((tidy(x + n + a), tidy(y + b)) for a, b in piece) for n in range(length))
                        shapes += [TerrainShape(made_of, points, tiled) for points in copies]
                x += length
            if len(shapes) + sum(map(len, boxes.values())) > MAX_SHAPES:
                raise BadInput(f"Its tiles make over {MAX_SHAPES:,} separate shapes. Simplify them, or split the map.")
    return [TerrainShape(kind, corners(*box), tiled) for kind, found in boxes.items() for box in merged(found)] + shapes


def item_shapes(plan: Plan, sheet: Sheet, item: Item, material: Material, tiled: bool) -> list[TerrainShape]:
    """The shapes of a colliding object: none for a point or a line."""
    if item.own.polyline or item.own.text is not None:
        return []
    parts = [(name, item.spread(shares)) for name, shares in item.tile.shapes] if item.tile else [("", item.outline)]
    return [
        TerrainShape(material_of(name) or material, piece, tiled)
        for name, outline in parts
        for piece in convex_pieces(plan.placed(outline, sheet))
    ]


def _footprint(plan: Plan, tile: Tile, material: Material) -> Footprint:
    with within(f"tileset {tile.tileset.name!r}: tile {tile.entry.id}"):
        pieces = [(name, piece) for name, shares in tile.shapes for piece in convex_pieces(plan.in_cell(tile, shares))]
    return tuple(
        (material_of(name, class_of(tile.entry)) or material, piece, bounds(piece) if is_box(piece) else None)
        for name, piece in pieces
    )


def _moved(box: Box, x: float, y: float, wider: int = 0) -> Box:
    return tidy(x + box[0]), tidy(y + box[1]), tidy(x + box[2] + wider), tidy(y + box[3])
