"""The pictures of a map's visible layers, and what there is in them that the game does not draw."""

from collections.abc import Iterator

from game.loading.tiled.geometry import bounds, corners
from game.loading.tiled.layers import Plan, Sheet
from game.loading.tiled.tilesets import Item, Tile
from game.schema.level import MapLayer, PlacedImage, TileGrid


def backdrop_of(plan: Plan, sheet: Sheet, items: list[Item]) -> MapLayer | None:
    """A layer's tiles, its image and these of its objects; None if that is nothing."""
    tiled, layer = plan.map, sheet.own
    in_order = sorted(items, key=lambda item: item.own.y) if layer.draworder == "topdown" else items
    stamps = [_of_object(plan, sheet, item, item.tile) for item in in_order if item.tile and item.own.visible]
    if sheet.image:
        width, height = sheet.image.region[2:]
        middle = plan.place(width / 2, height / 2, sheet)
        stamps.append(PlacedImage(sheet.image, *middle, width / tiled.tilewidth, height / tiled.tileheight))
    if not stamps and not sheet.tiles:
        return None
    return MapLayer(
        tuple(stamps),
        tuple(TileGrid(*plan.corner(chunk, sheet), chunk.width, cells) for chunk, cells in sheet.chunks if any(cells)),
        {number: _in_cell(plan, tile) for number, tile in sheet.tiles.items()},
        sheet.tint,
        sheet.parallax,
        plan.place(tiled.parallaxoriginx, tiled.parallaxoriginy),
        (layer.repeatx, layer.repeaty) if sheet.image else (False, False),
        sheet.front,
    )


def not_drawn(plan: Plan, sheet: Sheet, items: list[Item]) -> Iterator[str]:
    if sheet.own.mode != "normal":
        yield f"Its blend mode {sheet.own.mode} is drawn as normal."
    for item in items:
        if item.own.text is not None and item.own.visible:
            yield f"{item}: Text is not drawn. An object of the class sign shows words."
    for tile in (*sheet.tiles.values(), *(item.tile for item in items if item.tile)):
        if tile.entry.animation:
            yield f"tileset {tile.tileset.name!r}: Tile {tile.entry.id} is animated, and only its first frame is drawn."
        if tile.tileset.fillmode != "stretch":
            yield f"tileset {tile.tileset.name!r}: Its fill mode {tile.tileset.fillmode} is drawn as stretch."
    sizes = (tile.size for tile in sheet.tiles.values())
    if plan.map.renderorder != "right-down" and any(
        w > plan.map.tilewidth or h > plan.map.tileheight for w, h in sizes
    ):
        yield f"Tiles that overlap are drawn right-down, and not {plan.map.renderorder}."


def _in_cell(plan: Plan, tile: Tile) -> PlacedImage:
    left, bottom, right, top = bounds(plan.in_cell(tile, corners(0, 0, 1, 1)))
    return PlacedImage(tile.look, (left + right) / 2, (bottom + top) / 2, right - left, top - bottom)


def _of_object(plan: Plan, sheet: Sheet, item: Item, tile: Tile) -> PlacedImage:
    (middle,), (width, height) = plan.placed(item.spread(((0.5, 0.5),)), sheet), item.size
    size = width / plan.map.tilewidth, height / plan.map.tileheight
    return PlacedImage(tile.look, *middle, *size, item.own.rotation, item.own.opacity)
