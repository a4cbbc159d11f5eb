"""Builds the images of a map's visible layers, and reports the Tiled features that the game does not draw."""

from collections.abc import Iterator

from game.loading.tiled.geometry import bounds, corners
from game.loading.tiled.layers import ResolvedLayer, ResolvedMap
from game.loading.tiled.tilesets import ResolvedObject, Tile
from game.schema.level import MapLayer, PlacedImage, TileGrid


def build_map_layer(tilemap: ResolvedMap, layer: ResolvedLayer, objects: list[ResolvedObject]) -> MapLayer | None:
    """Builds a drawable layer from a layer's tiles, its image and the given objects. None if it would be empty."""
    source_map = tilemap.map
    source = layer.source
    in_order = sorted(objects, key=lambda obj: obj.source.y) if source.draworder == "topdown" else objects
    images = [_object_image(tilemap, layer, obj, obj.tile) for obj in in_order if obj.tile and obj.source.visible]
    if layer.image:
        width, height = layer.image.rect[2:]
        middle = tilemap.to_level(width / 2, height / 2, layer)
        images.append(PlacedImage(layer.image, *middle, width / source_map.tilewidth, height / source_map.tileheight))
    if not images and not layer.tiles:
        return None
    return MapLayer(
        tuple(images),
        tuple(
            TileGrid(*tilemap.chunk_top_left(chunk, layer), chunk.width, cells)
            for chunk, cells in layer.chunks
            if any(cells)
        ),
        {number: _tile_image(tilemap, tile) for number, tile in layer.tiles.items()},
        layer.tint,
        layer.parallax,
        tilemap.to_level(source_map.parallaxoriginx, source_map.parallaxoriginy),
        (source.repeatx, source.repeaty) if layer.image else (False, False),
        layer.front,
    )


def unsupported_features(tilemap: ResolvedMap, layer: ResolvedLayer, objects: list[ResolvedObject]) -> Iterator[str]:
    if layer.source.mode != "normal":
        yield f"Its blend mode {layer.source.mode} is drawn as normal."
    for obj in objects:
        if obj.source.text is not None and obj.source.visible:
            yield f"{obj}: Text is not drawn. An object of the class sign shows words."
    for tile in (*layer.tiles.values(), *(obj.tile for obj in objects if obj.tile)):
        if tile.tileset.fillmode != "stretch":
            yield f"tileset {tile.tileset.name!r}: Its fill mode {tile.tileset.fillmode} is drawn as stretch."
    sizes = (tile.size for tile in layer.tiles.values())
    if tilemap.map.renderorder != "right-down" and any(
        w > tilemap.map.tilewidth or h > tilemap.map.tileheight for w, h in sizes
    ):
        yield f"Tiles that overlap are drawn right-down, and not {tilemap.map.renderorder}."


def _tile_image(tilemap: ResolvedMap, tile: Tile) -> PlacedImage:
    left, bottom, right, top = bounds(tilemap.to_cell(tile, corners(0, 0, 1, 1)))
    return PlacedImage(
        tile.region, (left + right) / 2, (bottom + top) / 2, right - left, top - bottom, frames=tile.frames
    )


def _object_image(tilemap: ResolvedMap, layer: ResolvedLayer, obj: ResolvedObject, tile: Tile) -> PlacedImage:
    (middle,) = tilemap.outline_to_level(obj.to_pixels(((0.5, 0.5),)), layer)
    width, height = obj.size
    size = width / tilemap.map.tilewidth, height / tilemap.map.tileheight
    return PlacedImage(tile.region, *middle, *size, obj.source.rotation, obj.source.opacity, tile.frames)
