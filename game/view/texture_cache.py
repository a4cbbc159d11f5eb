"""Loads the project's images as textures, and reloads them when their files change."""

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

ATLAS_WIDTH = 2048  # Pixels. A wider sheet widens the atlas.
PLACEHOLDER_SIZE = 32  # The side of the placeholder, in pixels.
SUFFIXES = ".png", ".json", ".wav"

FileStamp = tuple[int, int] | None


class TextureCache:
    """Packs all sprite sheets into one atlas. Index it by `sheet/name`; a missing sprite gives a placeholder."""

    def __init__(self, gl_context: ArcadeContext, root: Path) -> None:
        self.root = root
        self._gl_context = gl_context
        self.broken: dict[str, Problem] = {}  # By sheet.
        self.problems: dict[str, Problem] = {}  # By the sprite, backdrop or sound that was wanted.
        self._sprites: dict[str, Sprite] = {}
        self._backdrops: dict[str, gl.Texture2D] = {}
        self._reader = ThreadPoolExecutor(1)
        self._decoding = dict[str, Future[Image.Image]]()
        self._scan_files()
        self._load()

    def __getitem__(self, name: str) -> Sprite:
        sprite = self._sprites.get(name)
        if sprite is None:
            sheet, _, sprite_name = name.partition("/")
            sprite = self._sprites[name] = self.placeholder
            if sheet not in self.broken:
                message = f"There is no sprite {sprite_name!r}. A placeholder shows until it is added."
                self.problems[name] = Problem(message, file=f"{art.SHEETS}/{sheet}.json", severity="warning")
        return sprite

    def preload_backdrops(self, names: Iterable[str]) -> None:
        """Decodes these backdrops in the background, since each would take more than a frame."""
        for name in set(names) - self._backdrops.keys() - self._decoding.keys():
            self._decoding[name] = self._reader.submit(self._decode_backdrop, name)

    def _decode_backdrop(self, name: str) -> Image.Image:
        return art.read_backdrop(self.root, name).convert("RGBa")

    def backdrop(self, name: str) -> gl.Texture2D:
        """A backdrop's repeating texture, which is transparent if its file cannot be read."""
        if name not in self._backdrops:
            try:
                image = self._decoding.pop(name).result() if name in self._decoding else self._decode_backdrop(name)
            except BadInput as error:
                self.problems[f"backdrop {name}"] = error.problems[0]
                image = Image.new("RGBa", (1, 1))
            self._backdrops[name] = self._gl_context.texture(image.size, data=image.tobytes())
        return self._backdrops[name]

    def forget_missing(self) -> None:
        """Forgets the missing sprites and backdrops. Each is reported again if it is asked for again."""
        self._sprites = {name: sprite for name, sprite in self._sprites.items() if name not in self.problems}
        self._backdrops = {
            name: texture for name, texture in self._backdrops.items() if f"backdrop {name}" not in self.problems
        }
        self.problems.clear()

    def poll_for_changes(self, share: float) -> bool:
        """Checks the next `share` of the files and folders in turn, and returns whether one has changed."""
        count = math.ceil(len(self._stamps) * min(1.0, share))
        return any(_stamp(path) != stamp for path, stamp in islice(self._poll_order, count))

    def reload_if_changed(self) -> bool:
        """Reloads everything if any image or sound has changed, and returns whether one had."""
        before = self._files
        self._scan_files()
        if changed := before != self._files:
            self._load()
            self._gl_context.gc()  # Frees the old textures.
        return changed

    def _scan_files(self) -> None:
        """Notes each file's and folder's stamp. A folder's stamp changes when a file is added to it."""
        folders = {self.root / folder: _stamp(self.root / folder) for folder in art.FOLDERS}
        self._files: dict[Path, FileStamp] = {}
        for folder in folders:
            with suppress(OSError):
                self._files |= {path: _stamp(path) for path in folder.iterdir() if path.suffix in SUFFIXES}
        self._stamps = folders | self._files
        self._poll_order = cycle(self._stamps.items())

    def _load(self) -> None:
        self.problems.clear()
        self.broken.clear()
        self._backdrops.clear()
        self._decoding.clear()
        sheets = {"": _placeholder_sheet()}
        for name in art.sheet_names(self.root):
            try:
                sheets[name] = art.read_sheet(self.root, name)
            except BadInput as error:
                self.broken[name] = error.problems[0]
        width = max(ATLAS_WIDTH, *(image.width for _, image in sheets.values()))
        places = {}
        left = top = height = 0
        for name, (_, image) in sorted(sheets.items(), key=lambda item: item[1][1].height):
            if left + image.width > width:
                left, top = 0, height
            if top + image.height > self._gl_context.info.MAX_TEXTURE_SIZE:
                message = "The graphics card has no room for this sheet. Make the sheets smaller."
                self.broken[name] = Problem(message, file=f"{art.SHEETS}/{name}.png", severity="warning")
                continue
            places[name] = (left, top)
            left += image.width
            height = max(height, top + image.height)
        atlas = Image.new("RGBA", (width, height))
        self._sprites = {}
        for name, (left, top) in places.items():
            index, image = sheets[name]
            atlas.paste(image, (left, top))
            for sprite_name, (x, y, sprite_width, sprite_height, pivot_x, pivot_y) in index.sprites.items():
                x, y = x + left, y + top
                tile = index.pixels_per_tile
                box = -pivot_x / tile, (pivot_y - sprite_height) / tile, sprite_width / tile, sprite_height / tile
                region = x / width, (y + sprite_height) / height, (x + sprite_width) / width, y / height
                self._sprites[f"{name}/{sprite_name}"] = Sprite(*box, *region)
        self.atlas = self._gl_context.texture(atlas.size, data=atlas.convert("RGBa").tobytes())
        self.placeholder = self._sprites["/placeholder"]
        self.fill = sub_sprite(self._sprites["/fill"], 0.4, 0.4, 0.6, 0.6)


def _stamp(path: Path) -> FileStamp:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def _placeholder_sheet() -> tuple[art.SheetIndex, Image.Image]:
    """The sprites that need no files: a crossed magenta box, and a plain fill."""
    image = Image.new("RGBA", (2 * PLACEHOLDER_SIZE, PLACEHOLDER_SIZE), "#808080")
    last = PLACEHOLDER_SIZE - 1
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, last, last), "#ff40e0b0", "black", 2)
    pen.line((0, 0, last, last, last, 0, 0, last), "black", 2)
    size = PLACEHOLDER_SIZE, PLACEHOLDER_SIZE, PLACEHOLDER_SIZE / 2, PLACEHOLDER_SIZE / 2
    index = art.SheetIndex(
        1, 2 * PLACEHOLDER_SIZE, {"placeholder": (0, 0, *size), "fill": (PLACEHOLDER_SIZE, 0, *size)}
    )
    return index, image
