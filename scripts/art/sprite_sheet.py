"""Packs painted sprites into an atlas: a PNG, and the JSON that says where each sprite is."""

import json
from pathlib import Path

from PIL import Image

from art.canvas import InkCanvas
from game.loading.sheets import SHEET_VERSION

PIXELS_PER_TILE = 80
GAP = 2


class SpriteSheet:
    def __init__(self, name: str, width: int = 512, scale: int = PIXELS_PER_TILE) -> None:
        self.name = name
        self.width = width
        self.scale = scale
        self._canvases: dict[str, InkCanvas] = {}

    def sprite(self, name: str, reach: float = 3.2) -> InkCanvas:
        """A canvas whose origin is the sprite's pivot, and which goes `reach` tiles from it each way."""
        half = round(reach * self.scale)
        self._canvases[name] = InkCanvas(f"{self.name}/{name}", (2 * half, 2 * half), (half, half), self.scale)
        return self._canvases[name]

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
        atlas.crop((0, 0, self.width, bottom)).save(folder / f"{self.name}.png", optimize=True)
        heading = f'{{"version": {SHEET_VERSION}, "pixels_per_tile": {self.scale}, "sprites": {{\n'
        (folder / f"{self.name}.json").write_text(heading + ",\n".join(sorted(rows)) + "\n}}\n", newline="\n")
