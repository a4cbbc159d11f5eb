"""Loads the project's images as textures, and reloads those whose files have changed."""

from collections.abc import Collection, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from arcade import ArcadeContext, gl
from PIL import Image, ImageDraw

from game.loading import art
from game.loading.images import premultiplied
from game.loading.problems import BadInput, Problem
from game.loading.sheets import (
    DEFAULT_SETTINGS,
    Sheet,
    SheetFiles,
    SheetIndex,
    cut_sheet,
    read_sheet_files,
    sheet_files,
)
from game.schema.sheets import SheetSettings
from game.view.sprite_batch import PIXEL_ART_SHIFT, Sprite, sub_sprite

ATLAS_WIDTH = 2048  # Pixels. A wider sheet widens the atlas.
PLACEHOLDER_SIZE = 32  # The side of the placeholder, in pixels.
INSET = 0.004  # Pixels. It keeps the very edge of a frame from showing the next frame.


class TextureCache:
    """Packs all sprite sheets into one atlas. Index it by `sheet/name`; a missing sprite gives a placeholder."""

    def __init__(self, gl_context: ArcadeContext, root: Path) -> None:
        self.root = root
        self._gl_context = gl_context
        self.sheets: dict[str, Sheet] = {}
        self.broken: dict[str, Problem] = {}  # By sheet.
        self.problems: dict[str, Problem] = {}  # By the sprite, backdrop or sound that was wanted.
        self._settings: dict[str, SheetSettings] = {}
        self._files: dict[str, SheetFiles] = {}  # By sheet.
        self._places: dict[str, tuple[int, int]] = {}  # The top left of each sheet in the atlas.
        self._sprites: dict[str, Sprite] = {}
        self._backdrops: dict[str, gl.Texture2D] = {}
        self._reader = ThreadPoolExecutor(1)
        self._decoding = dict[str, Future[tuple[tuple[int, int], bytes]]]()
        self._load_sheets()

    def __getitem__(self, name: str) -> Sprite:
        sprite = self._sprites.get(name)
        if sprite is None:
            sheet, _, sprite_name = name.partition("/")
            sprite = self._sprites[name] = self.placeholder
            if sheet not in self.broken:
                message = f"There is no sprite {sprite_name!r}. A placeholder shows until it is added."
                file = self._files[sheet].file if sheet in self._files else f"{art.SHEETS}/{sheet}.json"
                self.problems[name] = Problem(message, file=file, severity="warning")
        return sprite

    def preload_backdrops(self, names: Iterable[str]) -> None:
        """Decodes these backdrops in the background, since each would take more than a frame."""
        for name in set(names) - self._backdrops.keys() - self._decoding.keys():
            self._decoding[name] = self._reader.submit(self._decode_backdrop, name)

    def _decode_backdrop(self, name: str) -> tuple[tuple[int, int], bytes]:
        image = art.read_backdrop(self.root, name)
        return image.size, premultiplied(image)

    def backdrop(self, name: str) -> gl.Texture2D:
        """A backdrop's repeating texture, which is transparent if its file cannot be read."""
        if name not in self._backdrops:
            try:
                decoding = self._decoding.pop(name, None)
                size, pixels = decoding.result() if decoding else self._decode_backdrop(name)
            except BadInput as error:
                self.problems[f"backdrop {name}"] = error.problems[0]
                size, pixels = (1, 1), bytes(4)
            self._backdrops[name] = self._gl_context.texture(size, data=pixels)
        return self._backdrops[name]

    def forget_missing(self) -> None:
        """Forgets the missing sprites and backdrops. Each is reported again if it is asked for again."""
        self._sprites = {name: sprite for name, sprite in self._sprites.items() if name not in self.problems}
        self._backdrops = {
            name: texture for name, texture in self._backdrops.items() if f"backdrop {name}" not in self.problems
        }
        self.problems.clear()

    def use_settings(self, settings: dict[str, SheetSettings]) -> bool:
        """Returns whether they differ from the last, in which case all sprites are new."""
        if has_changed := settings != self._settings:
            self._settings = settings
            self._load_sheets()
        return has_changed

    def reload(self, changed: Collection[str]) -> None:
        """Takes the paths in the project of the files that have changed."""
        self.forget_missing()
        if any(file.startswith(f"{art.BACKDROPS}/") for file in changed):
            self._backdrops.clear()
            self._decoding.clear()
        self._load_sheets(changed)
        self._gl_context.gc()  # Frees the old textures.

    def _load_sheets(self, changed: Collection[str] = ()) -> None:
        before, self._files = self._files, {"": self._files.get("") or _placeholder_sheet()}
        self.sheets, self.broken = {"": cut_sheet(self._files[""], DEFAULT_SETTINGS)}, {}
        for name, file in sheet_files(self.root, self._settings).items():
            files = before.get(name)
            try:
                if files is None or files.file != file or file in changed or files.image_file in changed:
                    files = read_sheet_files(self.root, file)
                self.sheets[name] = cut_sheet(files, self._settings.get(name, DEFAULT_SETTINGS))
                self._files[name] = files
            except BadInput as error:
                self.broken[name] = error.problems[0]
        self._fill_atlas(before)
        self._sprites = {}
        for name, corner in self._places.items():
            self._add_sprites(name, *corner)
        self.placeholder = self._sprites["/placeholder"]
        self.fill = sub_sprite(self._sprites["/fill"], 0.4, 0.4, 0.6, 0.6)

    def _fill_atlas(self, before: dict[str, SheetFiles]) -> None:
        """Lays the sheets out in rows. Only those that are new are sent to the graphics card, unless one has moved."""
        width = max(ATLAS_WIDTH, *(files.image.width for files in self._files.values()))
        places = {}
        left = top = height = 0
        for name, files in sorted(self._files.items(), key=lambda item: item[1].image.height):
            if left + files.image.width > width:
                left, top = 0, height
            if top + files.image.height > self._gl_context.info.MAX_TEXTURE_SIZE:
                message = "The graphics card has no room for this sheet. Make the sheets smaller."
                self.broken[name] = Problem(message, file=files.image_file, severity="warning")
                continue
            places[name] = (left, top)
            left += files.image.width
            height = max(height, top + files.image.height)
        if places != self._places or self.atlas.size != (width, height):
            self.atlas: gl.Texture2D = self._gl_context.texture((width, height), data=bytes(width * height * 4))
            self._places, before = places, {}
        for name, corner in places.items():
            if (files := self._files[name]) is not before.get(name):
                self.atlas.write(premultiplied(files.image), viewport=(*corner, *files.image.size))

    def _add_sprites(self, name: str, left: int, top: int) -> None:
        sheet, (width, height) = self.sheets[name], self.atlas.size
        tile = sheet.pixels_per_tile
        shift, inset = (PIXEL_ART_SHIFT, INSET) if sheet.pixel_art else (0.0, 0.0)
        for sprite_name, (x, y, sprite_width, sprite_height, pivot_x, pivot_y) in sheet.sprites.items():
            box = -pivot_x / tile, (pivot_y - sprite_height) / tile, sprite_width / tile, sprite_height / tile
            u0, u1 = (shift + (left + x + offset) / width for offset in (inset, sprite_width - inset))
            v0, v1 = ((top + y + offset) / height for offset in (sprite_height - inset, inset))
            self._sprites[f"{name}/{sprite_name}"] = Sprite(*box, u0, v0, u1, v1)


def _placeholder_sheet() -> SheetFiles:
    """The sprites that need no files: a crossed magenta box, and a plain fill."""
    image = Image.new("RGBA", (2 * PLACEHOLDER_SIZE, PLACEHOLDER_SIZE), "#808080")
    last = PLACEHOLDER_SIZE - 1
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, last, last), "#ff40e0b0", "black", 2)
    pen.line((0, 0, last, last, last, 0, 0, last), "black", 2)
    size = PLACEHOLDER_SIZE, PLACEHOLDER_SIZE, PLACEHOLDER_SIZE / 2, PLACEHOLDER_SIZE / 2
    index = SheetIndex(1, 2 * PLACEHOLDER_SIZE, {"placeholder": (0, 0, *size), "fill": (PLACEHOLDER_SIZE, 0, *size)})
    return SheetFiles("", "", image, index)
