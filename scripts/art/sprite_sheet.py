"""Packs painted sprites into an atlas: a PNG, and the JSON that says where each sprite is."""

import json
from pathlib import Path

import numpy as np
from PIL import Image

from art.canvas import Array, InkCanvas
from game.loading.sheets import SHEET_VERSION

PIXELS_PER_TILE = 80
GAP = 2


def _nearest(colours: Array, palette: Array) -> Array:
    parts = np.array_split(colours, len(colours) // 50_000 + 1)
    return np.concatenate([((palette**2).sum(axis=1) - 2 * part @ palette.T).argmin(axis=1) for part in parts])


def _with_palette(image: Image.Image) -> Image.Image:
    """Picks the colours by k-means. Pillow's own quantiser makes bands in soft edges."""
    pixels = np.asarray(image.convert("RGBa"), np.float32).reshape(-1, 4)
    painted = pixels[:, 3] > 0
    sample = np.random.default_rng(0).choice(pixels[painted], 60_000)
    palette = np.random.default_rng(0).choice(np.unique(sample // 12, axis=0) * 12 + 6, 255, replace=False)
    for _ in range(12):
        nearest = _nearest(sample, palette)
        for index in np.unique(nearest):
            palette[index] = sample[nearest == index].mean(axis=0)
    palette = palette[np.argsort(palette.sum(axis=1))]
    indices = np.zeros(len(pixels), np.uint8)
    indices[painted] = _nearest(pixels[painted], palette) + 1
    palette[:, :3] *= 255 / palette[:, 3:]
    result = Image.frombytes("P", image.size, indices.tobytes())
    result.putpalette(bytes(4) + palette.round().clip(0, 255).astype(np.uint8).tobytes(), "RGBA")
    return result


class SpriteSheet:
    def __init__(self, name: str, width: int = 512, scale: int = PIXELS_PER_TILE, has_palette: bool = False) -> None:
        """A sheet with a palette has 256 colours, and a much smaller file."""
        self.has_palette = has_palette
        self.name = name
        self.width = width
        self.scale = scale
        self._canvases: dict[str, InkCanvas] = {}

    def sprite(self, name: str, reach: float = 3.2) -> InkCanvas:
        """A canvas whose origin is the sprite's pivot, and which goes `reach` tiles from it each way."""
        half = round(reach * self.scale)
        self._canvases[name] = InkCanvas(f"{self.name}/{name}", (2 * half, 2 * half), (half, half), self.scale)
        return self._canvases[name]

    def add(self, name: str, canvas: InkCanvas) -> None:
        self._canvases[name] = canvas

    def save(self, folder: Path) -> None:
        cropped = []
        for name, canvas in self._canvases.items():
            image = canvas.image()
            box = image.getbbox()
            assert box, f"{self.name}/{name} is blank"
            cropped.append((name, image.crop(box), canvas.origin[0] - box[0], canvas.origin[1] - box[1]))
        atlas = Image.new("RGBA", (self.width, 4096))
        rows = []
        left, top, bottom = GAP, GAP, GAP
        for name, image, x, y in sorted(cropped, key=lambda item: -item[1].height):
            if left + image.width + GAP > self.width:
                left, top = GAP, bottom
            atlas.paste(image, (left, top))
            rows.append(f'  "{name}": {json.dumps([left, top, *image.size, x, y])}')
            left, bottom = left + image.width + GAP, max(bottom, top + image.height + GAP)
        assert bottom <= atlas.height, f"{self.name} is too large"
        atlas = atlas.crop((0, 0, self.width, bottom))
        (_with_palette(atlas) if self.has_palette else atlas).save(folder / f"{self.name}.png", optimize=True)
        heading = f'{{"version": {SHEET_VERSION}, "pixels_per_tile": {self.scale}, "sprites": {{\n'
        (folder / f"{self.name}.json").write_text(heading + ",\n".join(sorted(rows)) + "\n}}\n", newline="\n")
