"""Paints like a Chinese brush: wet washes and dry strokes on a canvas that is measured in tiles, with y up."""

import math
import zlib
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter

Array = NDArray[Any]
Rgb = tuple[int, int, int]
PathPoints = str | Sequence[tuple[float, float]] | Array  # As text, "x,y x,y". A point given twice is a corner.

INK, SOOT, SLATE = (20, 20, 26), (44, 44, 54), (84, 84, 94)
WHITE, IVORY, STRAW = (255, 255, 255), (248, 243, 230), (188, 160, 104)
VERMILION, GOLD, WOOD = (212, 56, 34), (236, 178, 58), (74, 56, 44)
DEEP, TINT, PALE = (76, 76, 76), (128, 128, 128), (196, 196, 196)  # The game turns the middle grey into any colour.

SUPERSAMPLING = 3  # Samples along the side of a pixel.
SWELL = (0.55, 1.0, 0.85, 0.1)  # The pressure along a plain stroke.
LEAF = (0.1, 1.0, 0.7, 0.0)
EVEN = (1.0, 1.0)


@cache
def noise(across: float, down: float) -> Array:
    """A field that tiles, with a deviation of 1 and features of about this many pixels."""
    waves = np.fft.fftfreq(1024)
    falloff = (1 + (6 * across * waves[None, :]) ** 2 + (6 * down * waves[:, None]) ** 2) ** -0.95
    white = np.random.default_rng(int(across * 997 + down)).normal(size=(1024, 1024))
    field = np.fft.ifft2(np.fft.fft2(white) * falloff).real
    return np.asarray((field - field.mean()) / field.std(), dtype=np.float32)


def curve(points: PathPoints, closed: bool = False, steps: int = 12) -> Array:
    """A Catmull-Rom spline through the points."""
    knots = np.array([pair.split(",") for pair in points.split()] if isinstance(points, str) else points, dtype=float)
    knots = np.vstack([knots[-1], knots, knots[:2]] if closed else [knots[0], knots, knots[-1]])
    a, b, canvas, d = (knots[start : len(knots) - 3 + start, None] for start in range(4))
    leaves = np.where((a == b).all(axis=2, keepdims=True), 0, (canvas - a) / 2)
    arrives = np.where((canvas == d).all(axis=2, keepdims=True), 0, (d - b) / 2)
    t = np.linspace(0, 1, steps, endpoint=False)[None, :, None]
    path = b + (canvas - b) * t * t * (3 - 2 * t) + leaves * t * (1 - t) ** 2 - arrives * t * t * (1 - t)
    return np.vstack([path[(b != canvas).any(axis=2)[:, 0]].reshape(-1, 2), knots[-2]])


def arc(x: float, y: float, wide: float, tall: float, start: float = 0, end: float = 330) -> Array:
    """Points on an ellipse, between two angles in degrees."""
    turns = np.radians(np.linspace(start, end, max(5, round(abs(end - start) / 30) + 1)))
    return np.stack([x + wide * np.cos(turns), y + tall * np.sin(turns)], axis=1)


def toward(x: float, y: float, degrees: float, length: float) -> tuple[float, float]:
    return x + length * math.cos(math.radians(degrees)), y + length * math.sin(math.radians(degrees))


class InkCanvas:
    """An image to paint on. Paint that leaves one side comes back at the other, so a backdrop tiles."""

    def __init__(self, name: str, size: tuple[int, int], origin: tuple[int, int], scale: float) -> None:
        self.origin = origin
        self.scale = scale
        self.rng = np.random.default_rng(zlib.crc32(name.encode()))
        self.pixels = np.zeros((size[1], size[0], 4), np.float32)  # Premultiplied.

    def uniform(self, low: float, high: float) -> float:
        return float(self.rng.uniform(low, high))

    def grain(self, shape: tuple[int, ...], across: float, down: float) -> Array:
        rows, columns = ((np.arange(size) + self.rng.integers(1024)) % 1024 for size in shape[:2])
        return np.asarray(noise(across, down)[np.ix_(rows, columns)])

    def grid(self) -> tuple[Array, Array]:
        """The x and y of every pixel."""
        rows, columns = np.indices(self.pixels.shape[:2], dtype=np.float32) + 0.5
        return (columns - self.origin[0]) / self.scale, (self.origin[1] - rows) / self.scale

    def lay(self, cover: Array, colour: Rgb | Array, left: int = 0, top: int = 0) -> None:
        height, width = self.pixels.shape[:2]
        paint = np.ones((*cover.shape, 4), np.float32)
        paint[..., :3] = np.asarray(colour) / 255
        paint *= np.clip(cover, 0, 1)[..., None]
        paint = paint[max(0, -top) : max(0, height - top)]
        place = np.ix_(np.arange(len(paint)) + max(0, top), (np.arange(cover.shape[1]) + left) % width)
        self.pixels[place] = paint + self.pixels[place] * (1 - paint[..., 3:])

    def _fill(self, outlines: list[Array], colour: Rgb, alpha: float, wet: float, bleed: float = 0) -> None:
        if not outlines:
            return
        outlines = [outline * (self.scale, -self.scale) + self.origin for outline in outlines]
        margin = 3 + int(bleed * self.scale * 3)
        corners = np.vstack(outlines)
        low, high = corners.min(axis=0).astype(int) - margin, corners.max(axis=0).astype(int) + margin
        mask = Image.new("L", tuple((high - low) * SUPERSAMPLING))
        for outline in outlines:
            ImageDraw.Draw(mask).polygon(((outline - low) * SUPERSAMPLING).ravel().tolist(), fill=255)
        cover = (
            np.asarray(mask.reduce(SUPERSAMPLING).filter(ImageFilter.GaussianBlur(bleed * self.scale)), np.float32)
            / 255
        )
        cover = cover + cover * (1 - cover) * self.grain(cover.shape, 1.5, 1.5) * 0.7
        pooling = np.clip(self.grain(cover.shape, 7, 14) * 0.4 + 0.3, 0, 1)[..., None] * wet
        thinned = np.add(colour, np.subtract(TINT if sum(colour) < 300 else np.multiply(colour, 0.8), colour) * pooling)
        self.lay(cover * alpha, thinned, int(low[0]), int(low[1]))

    def wash(
        self,
        points: PathPoints,
        colour: Rgb = INK,
        alpha: float = 1,
        line: float = 0,
        bleed: float = 0,
        wet: float = 0.3,
    ) -> None:
        """A closed shape, with an ink line round it if `line` gives that a width."""
        outline = curve(points, closed=True)
        self._fill([outline], colour, alpha, wet, bleed)
        if line:
            self._fill(self._bristles(outline, line, (0.8, 1.3, 0.7, 1.2, 0.6, 1.3, 0.8), 0), INK, alpha, 0)

    def dot(self, x: float, y: float, radius: float, colour: Rgb = INK, alpha: float = 1, bleed: float = 0) -> None:
        self._fill([curve(arc(x, y, radius, radius), closed=True)], colour, alpha, 0, bleed)

    def stroke(
        self,
        points: PathPoints,
        width: float,
        colour: Rgb = INK,
        pressure: Sequence[float] = SWELL,
        dry: float = 0,
        alpha: float = 1,
    ) -> None:
        """Paints a brush stroke. The drier the brush, the sooner its bristles part and let the paper through."""
        self._fill(self._bristles(curve(points, steps=24 if dry else 12), width, pressure, dry), colour, alpha, 0.2)

    def _bristles(self, path: Array, width: float, pressure: Sequence[float], dry: float) -> list[Array]:
        along = np.concatenate([[0], np.cumsum(np.linalg.norm(np.diff(path, axis=0), axis=1))])
        along /= along[-1]
        heading = np.gradient(path, axis=0)
        across = heading[:, ::-1] * (1, -1) / (np.linalg.norm(heading, axis=1, keepdims=True) + 1e-9)
        profile = curve(list(zip(np.linspace(0, 1, len(pressure)), pressure, strict=True)))
        across *= np.interp(along, profile[:, 0], profile[:, 1].clip(0))[:, None] * width
        count = max(3, round(width * self.scale / 1.7)) if dry else 1
        strips = []
        for bristle in range(count):
            near = path + across * (bristle / count - 0.5)
            far = path + across * ((bristle + 1) / count - 0.5)
            load = np.interp(along, np.linspace(0, 1, 9), self.rng.random(9)) * 0.6 + self.uniform(0, 0.4)
            inked = np.concatenate([[False], load >= dry * along**1.2, [False]])
            for start, end in np.flatnonzero(np.diff(inked)).reshape(-1, 2):
                strips.append(np.vstack([near[start:end], far[start:end][::-1]]))
        return strips

    def spatter(self, x: float, y: float, reach: float, count: int, size: float, colour: Rgb = INK) -> None:
        for _ in range(count):
            out = self.uniform(0.1, 1)
            self.dot(*toward(x, y, self.uniform(0, 360), out * reach), size * (1.2 - out), colour)

    def image(self) -> Image.Image:
        alpha = self.pixels[..., 3:]
        straight = np.concatenate([self.pixels[..., :3] / np.maximum(alpha, 1e-4), alpha], axis=2)
        return Image.fromarray((straight.clip(0, 1) * 255 + 0.5).astype(np.uint8) * (alpha > 0.004))
