"""Draws the pictures that a map brings with it: tile layers, tile objects and image layers."""

import itertools
import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

import arcade
import numpy as np
from arcade.types import Color
from PIL import Image, ImageColor
from pyglet.math import Mat4, Vec3

from game.loading.images import read_rgba
from game.loading.problems import BadInput
from game.schema.level import Backdrop, Grid, Level, Look, Point, Stamp
from game.sim.physics.shapes import Rect
from game.view.camera import Lens

BLOCK = 16  # Tiles. A tile layer becomes sprites a block at a time, as each comes into view.
MOST_REPEATS = 64  # Each way, in a batch and of batches. It bounds the cost of a tiny image or a distant camera.
STAND_IN = (110, 104, 96, 255)  # For an image that is gone, as it may be when a recording is shown elsewhere.

Sprites = arcade.SpriteList[arcade.BasicSprite]


class Scenery:
    def __init__(self, level: Level) -> None:
        self._level = level
        self._image = cache(_opened)
        self._textures: dict[Look, arcade.Texture] = {}
        self._built: dict[tuple[int, ...], Sprites | None] = {}
        self._overhang = [
            max((abs(t.x) + abs(t.y) + max(t.width, t.height) / 2 for t in backdrop.tiles.values()), default=0.0)
            for backdrop in level.backdrops
        ]

    def draw(self, lens: Lens, front: bool = False) -> None:
        """Draws the layers behind the actors, or those in front. Call it inside the world's camera."""
        if self._level.background and not front:
            whole = arcade.XYWH(lens.x, lens.y, lens.width * 2, lens.height * 2)
            arcade.draw_rect_filled(whole, _colour(self._level.background))
        for index, backdrop in enumerate(self._level.backdrops):
            if backdrop.front == front:
                self._draw_layer(index, backdrop, lens)

    def _draw_layer(self, index: int, backdrop: Backdrop, lens: Lens) -> None:
        dx = (lens.x - backdrop.anchor[0]) * (1 - backdrop.parallax[0])
        dy = (lens.y - backdrop.anchor[1]) * (1 - backdrop.parallax[1])
        x, y = lens.x - dx, lens.y - dy
        across, up = lens.width / 2 + self._overhang[index], lens.height / 2 + self._overhang[index]
        seen = x - across, y - up, x + across, y + up
        batches = [self._sprites((index,), backdrop, _stamps(backdrop))]
        for number, grid in enumerate(backdrop.grids):
            for row, column in _blocks(grid, seen):
                batches.append(
                    self._sprites((index, number, row, column), backdrop, _tiles(backdrop, grid, row, column))
                )
        context = arcade.get_window().ctx
        view = context.view_matrix
        for right, above in _copies(backdrop, seen):
            context.view_matrix = view @ Mat4.from_translation(Vec3(dx + right, dy + above, 0))
            for batch in filter(None, batches):
                batch.draw(pixelated=True)
        context.view_matrix = view

    def _sprites(self, key: tuple[int, ...], backdrop: Backdrop, stamps: Iterable[Stamp]) -> Sprites | None:
        if key not in self._built:
            sprites = [self._sprite(stamp, backdrop.tint) for stamp in stamps]
            batch = self._built[key] = arcade.SpriteList(capacity=len(sprites)) if sprites else None
            if batch is not None:
                batch.extend(sprites)
        return self._built[key]

    def _sprite(self, stamp: Stamp, tint: tuple[float, ...]) -> arcade.Sprite:
        if stamp.look not in self._textures:
            image = _cut(self._image(stamp.look.image), stamp.look)
            self._textures[stamp.look] = arcade.Texture(image, hit_box_algorithm=arcade.hitbox.algo_bounding_box)
        sprite = arcade.Sprite(self._textures[stamp.look], 1, stamp.x, stamp.y, stamp.clockwise)
        sprite.size = stamp.width, stamp.height
        sprite.color = _colour((*tint[:3], tint[3] * stamp.opacity))
        return sprite


def _colour(shares: tuple[float, ...]) -> Color:
    return Color(*(round(share * 255) for share in shares))


def _blocks(grid: Grid, seen: Rect) -> Iterator[tuple[int, int]]:
    """The first row and column of each block in view."""

    def starts(low: float, high: float, count: int) -> range:
        return range(max(0, int(low // BLOCK) * BLOCK), min(count, math.ceil(high)), BLOCK)

    rows = starts(grid.top - seen[3], grid.top - seen[1], len(grid.cells) // grid.columns)
    return itertools.product(rows, starts(seen[0] - grid.left, seen[2] - grid.left, grid.columns))


def _tiles(backdrop: Backdrop, grid: Grid, first_row: int, first_column: int) -> Iterator[Stamp]:
    for row in range(first_row, min(first_row + BLOCK, len(grid.cells) // grid.columns)):
        for column in range(first_column, min(first_column + BLOCK, grid.columns)):
            if tile := backdrop.tiles.get(grid.cells[row * grid.columns + column]):
                x, y = grid.left + column + tile.x, grid.top - row - 1 + tile.y
                yield Stamp(tile.look, x, y, tile.width, tile.height)


def _patch(backdrop: Backdrop) -> tuple[int, int]:
    """How many copies of a repeating image go into one batch, across and up, so that small ones take few draws."""
    image, (across, up) = backdrop.stamps[0], backdrop.repeats
    counts = [min(MOST_REPEATS, math.ceil(BLOCK / size)) for size in (image.width, image.height)]
    return counts[0] if across else 1, counts[1] if up else 1


def _stamps(backdrop: Backdrop) -> Iterator[Stamp]:
    for stamp in backdrop.stamps:
        for column, row in itertools.product(*map(range, _patch(backdrop))):
            yield replace(stamp, x=stamp.x + column * stamp.width, y=stamp.y + row * stamp.height)


def _copies(backdrop: Backdrop, seen: Rect) -> Iterable[Point]:
    """How far each copy of a layer lies from the original. Only an image that repeats has more than one."""
    if not any(backdrop.repeats):
        return [(0.0, 0.0)]

    def shifts(start: float, period: float, low: float, high: float) -> list[float]:
        steps = range(int((low - start) // period), int((high - start) // period) + 1)
        return [step * period for step in steps[:MOST_REPEATS]]

    image, (across, up), (columns, rows) = backdrop.stamps[0], backdrop.repeats, _patch(backdrop)
    return itertools.product(
        shifts(image.x - image.width / 2, columns * image.width, seen[0], seen[2]) if across else [0.0],
        shifts(image.y - image.height / 2, rows * image.height, seen[1], seen[3]) if up else [0.0],
    )


def _opened(path: str) -> Image.Image | None:
    try:
        return read_rgba(Path(path))
    except BadInput:
        return None


def _cut(sheet: Image.Image | None, look: Look) -> Image.Image:
    if sheet is None:
        return Image.new("RGBA", (1, 1), STAND_IN)
    left, top, width, height = look.region
    pixels = np.array(sheet.crop((left, top, left + width, top + height)))
    if look.clear:
        pixels[(pixels[..., :3] == ImageColor.getrgb(look.clear)).all(axis=-1)] = 0
    pixels = pixels.swapaxes(0, 1) if look.diagonal else pixels
    return Image.fromarray(pixels[:: -1 if look.down else 1, :: -1 if look.across else 1])
