"""A canvas for large pictures: shapes with light and shade, and parts that can be placed, scaled and turned."""

import cmath
import math
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from art.canvas import EVEN, SUPERSAMPLING, Array, InkCanvas, PathPoints, Rgb, curve
from art.motifs import smooth

LINE = (62, 62, 70)  # Paler than the ink of ground and foes.
STONE = (190, 188, 180)
OUTLINE_STROKE = 40  # Points of an outline that one stroke of the brush covers.


def points_of(points: PathPoints) -> Array:
    return np.array([pair.split(",") for pair in points.split()] if isinstance(points, str) else points, dtype=float)


def sharp(points: PathPoints) -> Array:
    """The points, each as a corner."""
    return np.repeat(points_of(points), 2, axis=0)


def mirrored(points: PathPoints) -> Array:
    """The right half of an outline, and then its reflection."""
    half = points_of(points)
    return np.vstack([half, half[::-1] * (-1, 1)])


def rectangle(left: float, bottom: float, right: float, top: float) -> Array:
    return sharp([(left, bottom), (left, top), (right, top), (right, bottom)])


class Painting(InkCanvas):
    _origin_at, _factor, _is_flipped = 0j, 1 + 0j, False
    _last_form: tuple[Array, int, int]
    _clip: Array | None = None

    @contextmanager
    def placed(self, x: float, y: float, size: float = 1, turn: float = 0, flip: bool = False) -> Iterator[None]:
        """What is painted meanwhile has its origin at (x, y), is scaled, and is turned anticlockwise."""
        before = self._origin_at, self._factor, self._is_flipped
        self._origin_at += self._factor * complex(-x if self._is_flipped else x, y)
        self._factor *= cmath.rect(size, math.radians(-turn if self._is_flipped else turn))
        self._is_flipped ^= flip
        yield
        self._origin_at, self._factor, self._is_flipped = before

    @contextmanager
    def clipped(self) -> Iterator[None]:
        """What is painted meanwhile stays inside the last form."""
        cover, left, top = self._last_form
        full = Image.new("F", self.pixels.shape[1::-1])
        full.paste(Image.fromarray(cover), (left, top))
        before, self._clip = self._clip, np.asarray(full)
        yield
        self._clip = before

    def lay(self, cover: Array, colour: Rgb | Array, left: int = 0, top: int = 0) -> None:
        """Nothing comes back at the other side."""
        height, width = self.pixels.shape[:2]
        rows, columns = np.arange(cover.shape[0]) + top, np.arange(cover.shape[1]) + left
        cover = cover * ((columns >= 0) & (columns < width))
        if self._clip is not None:
            cover = cover * self._clip[np.ix_(rows.clip(0, height - 1), columns % width)]
        super().lay(cover, colour, left, top)

    def _moved(self, outline: Array) -> Array:
        places = self._origin_at + self._factor * (outline[:, 0] * (-1 if self._is_flipped else 1) + 1j * outline[:, 1])
        return np.stack([places.real, places.imag], axis=1)

    def _fill(self, outlines: list[Array], colour: Rgb, alpha: float, wet: float, bleed: float = 0) -> None:
        super()._fill([self._moved(outline) for outline in outlines], colour, alpha, wet, bleed * abs(self._factor))

    def form(
        self, points: PathPoints, colour: Rgb = STONE, line: float = 0.08, relief: float = 1, rough: float = 1
    ) -> None:
        """A solid shape, lit from the upper left. Its shadow is two wet washes, and its line is several strokes."""
        outline = curve(points, closed=True)
        pixels = self._moved(outline) * (self.scale, -self.scale) + self.origin
        blur = max(1.0, min(np.ptp(pixels, axis=0)) * 0.16)
        low = pixels.min(axis=0).astype(int) - int(blur * 2) - 2
        mask = Image.new("L", tuple((pixels.max(axis=0).astype(int) + int(blur * 2) + 2 - low) * SUPERSAMPLING))
        ImageDraw.Draw(mask).polygon(((pixels - low) * SUPERSAMPLING).ravel().tolist(), fill=255)
        mask = mask.reduce(SUPERSAMPLING)
        cover = np.asarray(mask, np.float32) / 255
        soft = np.asarray(mask.filter(ImageFilter.GaussianBlur(blur)), np.float32) / 255
        behind = np.roll(soft, (-max(1, round(blur * 0.7)), -max(1, round(blur))), axis=(0, 1))
        away = (soft - behind) * 2 + self.grain(cover.shape, 9, 16) * 0.1 * rough
        scrapes = smooth(self.grain(cover.shape, 2, 14) * 0.4 + self.grain(cover.shape, 18, 18) * 0.4 + away * 0.6)
        shadow = 0.17 * smooth(away * 7 - 0.4) + 0.15 * smooth(away * 5 - 2) + 0.1 * np.tanh(away * 2)
        shade = 1 - relief * shadow - 0.13 * rough * scrapes
        self.lay(cover, (np.multiply(colour, shade[..., None]) + (1 - shade[..., None]) * (0, 4, 18)), *map(int, low))
        self._last_form = cover, int(low[0]), int(low[1])
        for start in range(0, len(outline) - 2, OUTLINE_STROKE) if line else ():
            piece = outline[max(0, start - 2) : start + OUTLINE_STROKE + 2]
            pressure = self.rng.uniform(0.45, 1.3, 5).tolist()
            self._fill(self._bristles(piece, line / abs(self._factor) ** 0.6, pressure, 0), LINE, 0.9, 0.5)

    def line(self, points: PathPoints, width: float = 0.06, colour: Rgb = LINE, alpha: float = 0.85) -> None:
        self.stroke(points, width, colour, EVEN, alpha=alpha)

    def limb(self, points: PathPoints, width: float, end: float, colour: Rgb, line: float = 0.06) -> None:
        """A trunk or a pole along a path, which tapers to the width `end`."""
        path = curve(points, steps=3)
        heading = np.gradient(path, axis=0)
        across = heading[:, ::-1] * (1, -1) / np.linalg.norm(heading, axis=1, keepdims=True)
        across *= (end + (width - end) * np.linspace(1, 0, len(path)) ** 1.5)[:, None] / 2
        near, far = path + across, (path - across)[::-1]
        self.form(np.vstack([near, near[-1], far[0], far, far[-1], near[0]]), colour, line, relief=0.8)

    def glow(self, x: float, y: float, radius: float, colour: Rgb, alpha: float) -> None:
        """Smooth, where a large wet dot would be grainy."""
        xs, ys = self.grid()
        ((x, y),) = self._moved(np.array([(x, y)]))
        self.lay(smooth(1 - np.hypot(xs - x, ys - y) / (radius * abs(self._factor))) * alpha, colour)

    def weather(self) -> None:
        """Makes straight lines waver, and thins the colours unevenly, as a wash on wet paper does."""
        height, width = shape = self.pixels.shape[:2]
        rows, columns = np.indices(shape) + np.stack([self.grain(shape, 30, 30) for _ in range(2)]) * 0.6
        row, column = rows.clip(0, height - 1.001), columns.clip(0, width - 1.001)
        top, left, down, across = row.astype(int), column.astype(int), row[..., None] % 1, column[..., None] % 1
        upper, lower = (
            self.pixels[at, left] * (1 - across) + self.pixels[at, left + 1] * across for at in (top, top + 1)
        )
        pixels = upper * (1 - down) + lower * down
        colour, alpha = pixels[..., :3], pixels[..., 3:]
        colour += (colour.mean(axis=2, keepdims=True) - colour) * 0.1
        thinning = 0.02 + 0.14 * smooth(self.grain(shape, 90, 40) * 0.4 + 0.3) + 0.2 * smooth(1 - self.grid()[1] / 4)
        colour += (alpha * (0.97, 0.95, 0.9) - colour) * thinning[..., None]
        self.pixels = pixels.astype(np.float32)

    def fade(self, start: float, end: float, least: float = 0.0) -> None:
        """Thins all that is painted, from whole at the height `end` to `least` at `start`."""
        ys = self.grid()[1]
        share = smooth((ys - start + self.grain(ys.shape, 60, 14) * 0.2) / (end - start))
        self.pixels *= (least + (1 - least) * share)[..., None]
