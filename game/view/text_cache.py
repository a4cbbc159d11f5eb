"""Turns lines of text into sprites, each at the very size that it is shown."""

import math
from functools import lru_cache
from itertools import groupby
from pathlib import Path

from arcade import ArcadeContext
from PIL import Image, ImageDraw, ImageFont

from game.view.sprite_batch import Sprite

FONTS = Path(__file__).parent / "fonts"
SERIF, SANS = "NotoSerifSC-Bold-latin.otf", "NotoSansSC-subset.otf"
TEXTURE_SIZE = 2048, 1024  # Pixels.
MAX_CHARACTERS = 400  # Characters of a line that are shown.


@lru_cache(maxsize=64)
def _font(name: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONTS / name, size, layout_engine=ImageFont.Layout.BASIC)


def _font_runs(text: str, size: int) -> list[tuple[str, ImageFont.FreeTypeFont]]:
    runs = groupby(text[:MAX_CHARACTERS], lambda letter: SERIF if letter < "ƀ" or "‐" <= letter <= "‿" else SANS)
    return [("".join(letters), _font(name, size)) for name, letters in runs]


@lru_cache(maxsize=4096)
def width_of(text: str, size: int) -> float:
    return sum(font.getlength(run) for run, font in _font_runs(text, size))


class TextCache:
    def __init__(self, ctx: ArcadeContext) -> None:
        self.texture = ctx.texture(TEXTURE_SIZE)
        self.page = 0  # Goes up whenever the lines in the texture are given up.
        self._lines: dict[tuple[str, int], Sprite] = {}
        self._left = self._top = self._bottom = 0

    def line(self, text: str, size: int) -> Sprite:
        """In pixels, with its pivot at the left, half way up a capital."""
        if (text, size) not in self._lines:
            width, height = (
                min(TEXTURE_SIZE[0], math.ceil(width_of(text, size)) + 4),
                min(TEXTURE_SIZE[1], size * 3 // 2 + 2),
            )
            mask, across, baseline = Image.new("L", (width, height)), 2.0, round(size * 1.1)
            for run, font in _font_runs(text, size):
                ImageDraw.Draw(mask).text((across, baseline), run, 255, font, "ls")
                across += font.getlength(run)
            if self._left + width > TEXTURE_SIZE[0]:
                self._left, self._top = 0, self._bottom
            if self._top + height > TEXTURE_SIZE[1]:
                self._start_again()
            left, top, grey = self._left, self._top, mask.point([level // 2 for level in range(256)])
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

    def make_room(self) -> None:
        """Between draws, so that no line that is waiting to be drawn is written over."""
        if self._bottom > TEXTURE_SIZE[1] * 3 // 4:
            self._start_again()

    def _start_again(self) -> None:
        self._lines.clear()
        self.page += 1
        self._left = self._top = self._bottom = 0
