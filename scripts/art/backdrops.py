"""Writes the backdrops, and the images that solid ground is filled with."""

from pathlib import Path

import numpy as np
from PIL import Image

from art import buildings, landscapes
from art.canvas import Array, InkCanvas, noise
from art.motifs import SIZE, WIDTH

SIDE = 1024  # Of a ground image, which tiles both ways, before it is halved.


def _weathered(shade: Array, joint: Array) -> Array:
    """`joint` is how many pixels away the nearest crack is."""
    crack = np.exp(-((joint / (3 + noise(40, 40)).clip(0.5)) ** 2)) * (0.7 + 0.3 * noise(50, 50)).clip(0, 1)
    return np.asarray((shade + 0.04 * noise(90, 60) + 0.028 * noise(2, 14) + 0.018 * noise(1, 1)) * (1 - 0.6 * crack))


def stone() -> Array:
    """Slabs, each lit from above."""
    rng = np.random.default_rng(3)
    ys, xs = np.indices((SIDE, SIDE)) + np.stack([noise(30, 30), noise(31, 31)]) * 4
    nearest, second, shade = np.full((3, SIDE, SIDE), 1e9)
    for x, y, tone in rng.random((64, 3)) * (SIDE, SIDE, 0.09):
        across, down = ((gap + SIDE / 2) % SIDE - SIDE / 2 for gap in (xs - x, ys - y))
        away = np.hypot(across * 0.55, down + across * 0.12)
        shade = np.where(away < nearest, 0.42 + tone - np.tanh(down / 60) * 0.075, shade)
        second = np.minimum(second, np.maximum(nearest, away))
        nearest = np.minimum(nearest, away)
    return _weathered(shade, (second - nearest) / 1.5)


def masonry() -> Array:
    ys, xs = np.indices((SIDE, SIDE)) + np.stack([noise(20, 20), noise(21, 21)]) * 1.3
    course, down = np.divmod(ys % SIDE, 64)
    block, across = np.divmod((xs + course**2 * 47) % SIDE, 128)
    tones = np.random.default_rng(4).random((17, 9))[course.astype(int), block.astype(int)]
    return _weathered(0.46 + tones * 0.1 - down / 700, np.minimum.reduce([down, 64 - down, across, 128 - across]))


def make(root: Path) -> None:
    folder = root / "content/art/backdrops"
    for paint in (*landscapes.LAYERS, *buildings.LAYERS):
        canvas = InkCanvas(paint.__name__, SIZE, (0, SIZE[1]), SIZE[0] / WIDTH)
        paint(canvas)
        coarse = canvas.image().convert("LA").point(lambda value: min(255, (value + 2) // 4 * 4))  # Packs smaller.
        coarse.save(folder / f"{paint.__name__}.png", optimize=True)
    for fill in (stone, masonry):
        image = Image.fromarray((fill().clip(0.05, 1) * 255).astype(np.uint8)).reduce(2)
        image.point(lambda value: value // 4 * 4).save(folder / f"{fill.__name__}.png", optimize=True)
