"""Renders lines of text into a texture as sprites, each at exactly the size at which it is shown."""

import math
from functools import lru_cache

from arcade import ArcadeContext
from PIL import Image, ImageDraw

from game.loading.fonts import FontStack
from game.view.sprite_batch import Sprite

TEXTURE_SIZE = 2048, 1024  # Pixels.
MAX_CHARACTERS = 400  # A longer line is cut off.


@lru_cache(maxsize=4096)
def width_of(fonts: FontStack, text: str, size: int) -> float:
    return sum(font.getlength(run) for run, font in fonts.runs(text[:MAX_CHARACTERS], size))


class TextCache:
    def __init__(self, gl_context: ArcadeContext) -> None:
        self.texture = gl_context.texture(TEXTURE_SIZE)
        self.fonts = FontStack()
        self.generation = 0  # Goes up whenever the cache is cleared, which invalidates its sprites.
        self._lines: dict[tuple[str, int], Sprite] = {}
        self._left = self._top = self._bottom = 0

    def use_fonts(self, fonts: FontStack) -> None:
        """Call this only between draws."""
        self.fonts = fonts
        width_of.cache_clear()  # Frees the old fonts.
        self._clear()

    def line(self, text: str, size: int) -> Sprite:
        """The sprite of a line of text, in pixels. Its pivot is at the left, half way up a capital letter."""
        if (text, size) not in self._lines:
            width, height = (
                min(TEXTURE_SIZE[0], math.ceil(width_of(self.fonts, text, size)) + 4),
                min(TEXTURE_SIZE[1], size * 3 // 2 + 2),
            )
            mask = Image.new("L", (width, height))
            pen_x = 2.0
            baseline = round(size * 1.1)
            for run, font in self.fonts.runs(text[:MAX_CHARACTERS], size):
                ImageDraw.Draw(mask).text((pen_x, baseline), run, 255, font, "ls")
                pen_x += font.getlength(run)
            if self._left + width > TEXTURE_SIZE[0]:
                self._left, self._top = 0, self._bottom
            if self._top + height > TEXTURE_SIZE[1]:
                self._clear()
            left, top = self._left, self._top
            grey = mask.point([level // 2 for level in range(256)])
            pixels = Image.merge("RGBA", (grey, grey, grey, mask)).tobytes()
            self.texture.write(pixels, viewport=(left, top, width, height))
            region = (
                left / TEXTURE_SIZE[0],
                (top + height) / TEXTURE_SIZE[1],
                (left + width) / TEXTURE_SIZE[0],
                top / TEXTURE_SIZE[1],
            )
            self._lines[text, size] = Sprite(-2, baseline - height - round(size * 0.36), width, height, *region)
            self._left, self._bottom = left + width, max(self._bottom, top + height)
        return self._lines[text, size]

    def clear_if_nearly_full(self) -> None:
        """Call this only between draws, so that no line that is waiting to be drawn is overwritten."""
        if self._bottom > TEXTURE_SIZE[1] * 3 // 4:
            self._clear()

    def _clear(self) -> None:
        self._lines.clear()
        self.generation += 1
        self._left = self._top = self._bottom = 0
