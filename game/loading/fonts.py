"""Reads a project's fonts, and chooses a font for each letter."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from io import BytesIO
from itertools import groupby
from pathlib import Path

from PIL import ImageFont

from game.loading.listing import list_files
from game.loading.problems import Problem, suggest
from game.loading.project import PACKAGE

FONTS = "content/fonts"
OWN_FONTS = "NotoSerifSC-Bold-latin.otf", "NotoSansSC-subset.otf"
MAX_FONT_BYTES = 30_000_000
MAX_OPEN_SIZES = 12  # Of one font. Each holds a copy of a project's font.
PROBE_SIZE = 23  # Pixels. No font of fixed sizes is likely to have this one, so such a font is refused.
NO_LETTER = "\U0010ffff"


class Font:
    """A project's font is held as bytes, so that its file can be replaced while it is in use."""

    def __init__(self, source: Path | bytes) -> None:
        self._source = source
        self.at_size = lru_cache(MAX_OPEN_SIZES)(self._open)
        self.has = cache(self._has)
        self._missing_glyph = self._glyph(NO_LETTER)

    def _open(self, size: int) -> ImageFont.FreeTypeFont:
        source = BytesIO(self._source) if isinstance(self._source, bytes) else self._source
        return ImageFont.FreeTypeFont(source, size, layout_engine=ImageFont.Layout.BASIC)

    def _glyph(self, letter: str) -> tuple[bytes, float]:
        font = self.at_size(PROBE_SIZE)
        return bytes(font.getmask(letter)), font.getlength(letter)

    def _has(self, letter: str) -> bool:
        """Pillow does not list a font's letters, but it draws the same mark for each that is missing."""
        try:
            return self._glyph(letter) != self._missing_glyph
        except OSError:  # The glyph is damaged.
            return False


@cache
def _own_fonts() -> list[Font]:
    return [Font(PACKAGE / "view/fonts" / name) for name in OWN_FONTS]


class FontStack:
    """Some fonts, and then the game's own. Each letter comes from the first that has it."""

    def __init__(self, fonts: Iterable[Font] = ()) -> None:
        self._fonts = [*fonts, *_own_fonts()]
        self._font_for = cache(self._first_with)

    def _first_with(self, letter: str) -> Font | None:
        return next((font for font in self._fonts if font.has(letter)), None)

    def runs(self, text: str, size: int) -> list[tuple[str, ImageFont.FreeTypeFont]]:
        """The text in pieces, each with its font."""
        runs = groupby(text, lambda letter: self._font_for(letter) or self._fonts[-1])
        return [("".join(letters), font.at_size(size)) for font, letters in runs]

    def missing_letters(self, text: str) -> list[str]:
        return [letter for letter in dict.fromkeys(text) if letter not in "\r\n" and not self._font_for(letter)]


def read_fonts(root: Path, names: Sequence[str]) -> tuple[FontStack, list[Problem]]:
    """The fonts that `hud.fonts` names, and a warning for each that cannot be used."""
    files = {path.relative_to(root / FONTS).as_posix(): path for path in list_files(root / FONTS).files}
    fonts = []
    problems = []
    for index, name in enumerate(names):
        if name not in files:
            message = f"There is no font {name!r} in {FONTS}. {suggest(name, files)}"
            problems.append(Problem(message, f"hud.fonts.{index}", severity="warning"))
            continue
        try:
            if files[name].stat().st_size <= MAX_FONT_BYTES:
                fonts.append(Font(files[name].read_bytes()))
                continue
            message = f"The font is over the limit of {MAX_FONT_BYTES:,} bytes."
        except OSError as error:
            message = f"This cannot be read as a TrueType or OpenType font: {error.strerror or error}. Replace it."
        problems.append(Problem(message, file=f"{FONTS}/{name}", severity="warning"))
    return FontStack(fonts), problems
