"""Draws the images that a Tiled map brings with it: tile layers, tile objects and image layers."""

import bisect
import itertools
import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

import arcade
import numpy as np
from arcade.types import Color
from PIL import Image, ImageColor
from pyglet.math import Mat4, Vec3

from game.loading.images import read_rgba
from game.loading.problems import BadInput
from game.schema.level import ImageRegion, Level, MapLayer, PlacedImage, Point, TileGrid
from game.sim.physics.shapes import Rect
from game.view.camera import Camera

BLOCK_SIZE = 16  # Tiles. A tile layer becomes sprites a block at a time, as each comes into view.
MAX_REPEATS = 64  # Each way, in a batch and of batches. It bounds the cost of a tiny image or a distant camera.
PLACEHOLDER_COLOUR = (110, 104, 96, 255)  # For a missing image, as when a recording is shown on another machine.


class Batch(NamedTuple):
    """Sprites that are drawn in one call."""

    sprites: arcade.SpriteList[arcade.BasicSprite]
    is_smooth: bool
    animated: dict[tuple[tuple[ImageRegion, float], ...], list[arcade.Sprite]]  # By the frames that they share.


class MapLayerRenderer:
    def __init__(self, level: Level, before: "MapLayerRenderer | None" = None) -> None:
        """`before` drew the level as it was before an edit. What it made of the unchanged layers is kept."""
        self.level = level
        self._image: Callable[[str], Image.Image | None] = cache(_opened)
        self._textures: dict[ImageRegion, arcade.Texture] = {}
        self._batches: dict[tuple[int, ...], list[Batch]] = {}
        pairs = zip(level.map_layers, before.level.map_layers if before else (), strict=False)
        if before and (unchanged := {index for index, (new, old) in enumerate(pairs) if new is old}):
            self._image, self._textures = before._image, before._textures
            self._batches = {key: it for key, it in before._batches.items() if key[0] in unchanged}
        self._overhang = [
            max(
                (abs(tile.x) + abs(tile.y) + max(tile.width, tile.height) / 2 for tile in layer.tiles.values()),
                default=0.0,
            )
            for layer in level.map_layers
        ]

    def draw(self, camera: Camera, front: bool = False, clock: float = 0.0) -> None:
        """Draws the layers behind the actors, or those in front. Call it inside the world's camera."""
        if self.level.background and not front:
            whole = arcade.XYWH(camera.x, camera.y, camera.width * 2, camera.height * 2)
            arcade.draw_rect_filled(whole, _colour(self.level.background))
        for index, layer in enumerate(self.level.map_layers):
            if layer.front == front:
                self._draw_layer(index, layer, camera, clock)

    def _draw_layer(self, index: int, layer: MapLayer, camera: Camera, clock: float) -> None:
        dx = (camera.x - layer.anchor[0]) * (1 - layer.parallax[0])
        dy = (camera.y - layer.anchor[1]) * (1 - layer.parallax[1])
        x, y = camera.x - dx, camera.y - dy
        half_width, half_height = camera.width / 2 + self._overhang[index], camera.height / 2 + self._overhang[index]
        visible = x - half_width, y - half_height, x + half_width, y + half_height
        batches = [*self._batches_of((index,), layer, _placed_images(layer))]
        for number, grid in enumerate(layer.grids):
            for row, column in _visible_blocks(grid, visible):
                batches += self._batches_of((index, number, row, column), layer, _tiles(layer, grid, row, column))
        for batch in batches:
            self._animate(batch, clock)
        gl_context = arcade.get_window().ctx
        view = gl_context.view_matrix
        for right, above in _repeat_offsets(layer, visible):
            gl_context.view_matrix = view @ Mat4.from_translation(Vec3(dx + right, dy + above, 0))
            for batch in batches:
                batch.sprites.draw(pixelated=not batch.is_smooth)
        gl_context.view_matrix = view

    def _batches_of(self, key: tuple[int, ...], layer: MapLayer, placed_images: Iterable[PlacedImage]) -> list[Batch]:
        if key not in self._batches:
            self._batches[key] = []
            for is_smooth, run in itertools.groupby(placed_images, lambda placed: placed.region.is_smooth):
                group = list(run)
                self._batches[key].append(batch := Batch(arcade.SpriteList(capacity=len(group)), is_smooth, {}))
                for placed in group:
                    batch.sprites.append(sprite := self._sprite(placed, layer.tint))
                    if placed.frames:
                        batch.animated.setdefault(placed.frames, []).append(sprite)
        return self._batches[key]

    def _animate(self, batch: Batch, clock: float) -> None:
        """Gives each animated tile of a batch the frame for this time."""
        for frames, sprites in batch.animated.items():
            ends = list(itertools.accumulate(seconds for _, seconds in frames))
            texture = self._texture(frames[min(len(frames) - 1, bisect.bisect(ends, clock % ends[-1]))][0])
            for sprite in sprites if sprites[0].texture is not texture else ():
                size = sprite.width, sprite.height
                sprite.texture = texture
                sprite.size = size

    def _texture(self, region: ImageRegion) -> arcade.Texture:
        if region not in self._textures:
            image = _crop_region(self._image(region.image), region)
            self._textures[region] = arcade.Texture(image, hit_box_algorithm=arcade.hitbox.algo_bounding_box)
        return self._textures[region]

    def _sprite(self, placed: PlacedImage, tint: tuple[float, ...]) -> arcade.Sprite:
        sprite = arcade.Sprite(self._texture(placed.region), 1, placed.x, placed.y, placed.angle)
        sprite.size = placed.width, placed.height
        sprite.color = _colour((*tint[:3], tint[3] * placed.opacity))
        return sprite


def _colour(shares: tuple[float, ...]) -> Color:
    return Color(*(round(share * 255) for share in shares))


def _visible_blocks(grid: TileGrid, visible: Rect) -> Iterator[tuple[int, int]]:
    """Yields the first row and column of each block in view."""

    def starts(low: float, high: float, count: int) -> range:
        return range(max(0, int(low // BLOCK_SIZE) * BLOCK_SIZE), min(count, math.ceil(high)), BLOCK_SIZE)

    rows = starts(grid.top - visible[3], grid.top - visible[1], len(grid.cells) // grid.columns)
    return itertools.product(rows, starts(visible[0] - grid.left, visible[2] - grid.left, grid.columns))


def _tiles(layer: MapLayer, grid: TileGrid, first_row: int, first_column: int) -> Iterator[PlacedImage]:
    for row in range(first_row, min(first_row + BLOCK_SIZE, len(grid.cells) // grid.columns)):
        for column in range(first_column, min(first_column + BLOCK_SIZE, grid.columns)):
            if tile := layer.tiles.get(grid.cells[row * grid.columns + column]):
                x, y = grid.left + column + tile.x, grid.top - row - 1 + tile.y
                yield PlacedImage(tile.region, x, y, tile.width, tile.height, frames=tile.frames)


def _copies_per_batch(layer: MapLayer) -> tuple[int, int]:
    """How many copies of a repeating image go into one batch, across and up, so that small ones take few draws."""
    image = layer.images[0]
    repeats_x, repeats_y = layer.repeats
    counts = [min(MAX_REPEATS, math.ceil(BLOCK_SIZE / size)) for size in (image.width, image.height)]
    return counts[0] if repeats_x else 1, counts[1] if repeats_y else 1


def _placed_images(layer: MapLayer) -> Iterator[PlacedImage]:
    for placed in layer.images:
        for column, row in itertools.product(*map(range, _copies_per_batch(layer))):
            yield replace(placed, x=placed.x + column * placed.width, y=placed.y + row * placed.height)


def _repeat_offsets(layer: MapLayer, visible: Rect) -> Iterable[Point]:
    """The offset of each copy of a layer from the original. Only a repeating image has more than one copy."""
    if not any(layer.repeats):
        return [(0.0, 0.0)]

    def shifts(start: float, period: float, low: float, high: float) -> list[float]:
        steps = range(int((low - start) // period), int((high - start) // period) + 1)
        return [step * period for step in steps[:MAX_REPEATS]]

    image = layer.images[0]
    repeats_x, repeats_y = layer.repeats
    columns, rows = _copies_per_batch(layer)
    return itertools.product(
        shifts(image.x - image.width / 2, columns * image.width, visible[0], visible[2]) if repeats_x else [0.0],
        shifts(image.y - image.height / 2, rows * image.height, visible[1], visible[3]) if repeats_y else [0.0],
    )


def _opened(path: str) -> Image.Image | None:
    try:
        return read_rgba(Path(path))
    except BadInput:
        return None


def _crop_region(sheet: Image.Image | None, source: ImageRegion) -> Image.Image:
    if sheet is None:
        return Image.new("RGBA", (1, 1), PLACEHOLDER_COLOUR)
    left, top, width, height = source.rect
    pixels = np.array(sheet.crop((left, top, left + width, top + height)))
    if source.transparent_colour:
        pixels[(pixels[..., :3] == ImageColor.getrgb(source.transparent_colour)).all(axis=-1)] = 0
    pixels = pixels.swapaxes(0, 1) if source.flip_diagonal else pixels
    return Image.fromarray(pixels[:: -1 if source.flip_y else 1, :: -1 if source.flip_x else 1])
