"""The project's images as textures, read again when their files change."""

import math
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path

from arcade import ArcadeContext, gl
from PIL import Image, ImageDraw

from game.loading import art
from game.loading.problems import BadInput, Problem
from game.view.sprite_batch import Sprite, sub_sprite

ATLAS_WIDTH = 2048  # Or that of the widest sheet.
PLACEHOLDER_SIZE = 32  # The side of the placeholder, in pixels.
SUFFIXES = ".png", ".json", ".wav"

FileStamp = tuple[int, int] | None


class TextureCache:
    """All sheets share one texture. A sprite goes by `sheet/name`, and one that is not there is a placeholder."""

    def __init__(self, ctx: ArcadeContext, root: Path) -> None:
        self.root, self._ctx = root, ctx
        self.broken: dict[str, Problem] = {}  # By sheet.
        self.problems: dict[str, Problem] = {}  # By the sprite, backdrop or sound that was wanted.
        self._sprites: dict[str, Sprite] = {}
        self._backdrops: dict[str, gl.Texture2D] = {}
        self._reader, self._coming = ThreadPoolExecutor(1), dict[str, Future[Image.Image]]()
        self._survey()
        self._load()

    def __getitem__(self, name: str) -> Sprite:
        sprite = self._sprites.get(name)
        if sprite is None:
            sheet, _, short = name.partition("/")
            sprite = self._sprites[name] = self.placeholder
            if sheet not in self.broken:
                message = f"There is no sprite {short!r}. A placeholder shows until it is added."
                self.problems[name] = Problem(message, file=f"{art.SHEETS}/{sheet}.json", severity="warning")
        return sprite

    def expect(self, names: Iterable[str]) -> None:
        """Decodes these backdrops in the background, since each would take more than a frame."""
        for name in set(names) - self._backdrops.keys() - self._coming.keys():
            self._coming[name] = self._reader.submit(self._decoded, name)

    def _decoded(self, name: str) -> Image.Image:
        return art.read_backdrop(self.root, name).convert("RGBa")

    def backdrop(self, name: str) -> gl.Texture2D:
        """It repeats, and is clear if its file cannot be read."""
        if name not in self._backdrops:
            try:
                image = self._coming.pop(name).result() if name in self._coming else self._decoded(name)
            except BadInput as bad:
                self.problems[f"backdrop {name}"], image = bad.problems[0], Image.new("RGBa", (1, 1))
            self._backdrops[name] = self._ctx.texture(image.size, data=image.tobytes())
        return self._backdrops[name]

    def forgive(self) -> None:
        """Forgets what was asked for in vain. Whatever is still wanted will be missed again."""
        self._sprites = {name: each for name, each in self._sprites.items() if name not in self.problems}
        self._backdrops = {
            name: each for name, each in self._backdrops.items() if f"backdrop {name}" not in self.problems
        }
        self.problems.clear()

    def glance(self, share: float) -> bool:
        """Looks at the next few files and folders in turn, a share of them all, and says whether one has changed."""
        count = math.ceil(len(self._stamps) * min(1.0, share))
        return any(_stamp(path) != stamp for path, stamp in islice(self._rounds, count))

    def refresh(self) -> bool:
        """Reads everything again if any image or sound has changed, and says whether one had."""
        before = self._files
        self._survey()
        if changed := before != self._files:
            self._load()
            self._ctx.gc()  # Frees the textures of the last reading.
        return changed

    def _survey(self) -> None:
        """A folder's own stamp tells of files that come."""
        folders = {self.root / folder: _stamp(self.root / folder) for folder in art.FOLDERS}
        self._files: dict[Path, FileStamp] = {}
        for folder in folders:
            with suppress(OSError):
                self._files |= {path: _stamp(path) for path in folder.iterdir() if path.suffix in SUFFIXES}
        self._stamps = folders | self._files
        self._rounds = cycle(self._stamps.items())

    def _load(self) -> None:
        self.problems.clear()
        self.broken.clear()
        self._backdrops.clear()
        self._coming.clear()
        sheets = {"": _placeholder_sheet()}
        for name in art.sheet_names(self.root):
            try:
                sheets[name] = art.read_sheet(self.root, name)
            except BadInput as bad:
                self.broken[name] = bad.problems[0]
        width, places = max(ATLAS_WIDTH, *(image.width for _, image in sheets.values())), {}
        left = top = height = 0
        for name, (_, image) in sorted(sheets.items(), key=lambda each: each[1][1].height):
            if left + image.width > width:
                left, top = 0, height
            if top + image.height > self._ctx.info.MAX_TEXTURE_SIZE:
                message = "The graphics card has no room for this sheet. Make the sheets smaller."
                self.broken[name] = Problem(message, file=f"{art.SHEETS}/{name}.png", severity="warning")
                continue
            places[name], left, height = (left, top), left + image.width, max(height, top + image.height)
        atlas, self._sprites = Image.new("RGBA", (width, height)), {}
        for name, (left, top) in places.items():
            index, image = sheets[name]
            atlas.paste(image, (left, top))
            for short, (x, y, wide, tall, pivot_x, pivot_y) in index.sprites.items():
                x, y = x + left, y + top
                tile = index.pixels_per_tile
                box = -pivot_x / tile, (pivot_y - tall) / tile, wide / tile, tall / tile
                region = x / width, (y + tall) / height, (x + wide) / width, y / height
                self._sprites[f"{name}/{short}"] = Sprite(*box, *region)
        self.texture = self._ctx.texture(atlas.size, data=atlas.convert("RGBa").tobytes())
        self.placeholder = self._sprites["/placeholder"]
        self.fill = sub_sprite(self._sprites["/fill"], 0.4, 0.4, 0.6, 0.6)


def _stamp(path: Path) -> FileStamp:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def _placeholder_sheet() -> tuple[art.Index, Image.Image]:
    """A crossed magenta box, and a plain fill: what the game can draw with no files at all."""
    image, last = Image.new("RGBA", (2 * PLACEHOLDER_SIZE, PLACEHOLDER_SIZE), "#808080"), PLACEHOLDER_SIZE - 1
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, last, last), "#ff40e0b0", "black", 2)
    pen.line((0, 0, last, last, last, 0, 0, last), "black", 2)
    size = PLACEHOLDER_SIZE, PLACEHOLDER_SIZE, PLACEHOLDER_SIZE / 2, PLACEHOLDER_SIZE / 2
    return art.Index(
        1, 2 * PLACEHOLDER_SIZE, {"placeholder": (0, 0, *size), "fill": (PLACEHOLDER_SIZE, 0, *size)}
    ), image
