"""Cuts the shipped fonts from those of Debian's `fonts-noto-cjk`."""

from pathlib import Path

from fontTools import subset  # type: ignore[import-untyped]
from fontTools.ttLib import TTFont  # type: ignore[import-untyped]

SOURCE = Path("/usr/share/fonts/opentype/noto")
COPYRIGHT = Path("/usr/share/doc/fonts-noto-cjk/copyright")
SIMPLIFIED_CHINESE = 2  # The face's place in each collection.
LATIN = [*range(0x20, 0x7F), *range(0xA0, 0x180), *range(0x2010, 0x2040)]


def common_chinese() -> list[int]:
    """GB 2312's punctuation and symbols, and its 6,763 characters."""
    rows = [0xA1, 0xA3, 0xA6, *range(0xB0, 0xF8)]
    text = "".join(bytes((row, cell)).decode("gb2312", "ignore") for row in rows for cell in range(0xA1, 0xFF))
    return [*map(ord, text + "−↔↕▶◀▼✓")]


def common_traditional() -> list[int]:
    """The 5,401 characters that Big5 lists as frequently used."""
    codes = (code.to_bytes(2) for code in range(0xA440, 0xC67F))
    return [ord(letter) for code in codes for letter in code.decode("big5", "ignore") if not letter.isascii()]


def _cut(source: str, characters: list[int], path: Path) -> None:
    font = TTFont(SOURCE / source, fontNumber=SIMPLIFIED_CHINESE, recalcTimestamp=False)
    cutter = subset.Subsetter(subset.Options(layout_features=[], hinting=False, name_IDs=["*"]))
    cutter.populate(unicodes=characters)
    cutter.subset(font)
    font.save(path)


def make(root: Path) -> None:
    folder = root / "game/view/fonts"
    _cut("NotoSansCJK-Regular.ttc", LATIN + common_chinese() + common_traditional(), folder / "NotoSansSC-subset.otf")
    _cut("NotoSerifCJK-Bold.ttc", LATIN, folder / "NotoSerifSC-Bold-latin.otf")
    notices = [TTFont(path)["name"].getDebugName(0) for path in sorted(folder.glob("*.otf"))]
    terms = COPYRIGHT.read_text().split("License: SIL-1.1\n")[-1].split("\n\n")[0]
    lines = [line.strip().removeprefix(".") for line in terms.splitlines()]
    heading = "Subsets of Noto Sans CJK SC and Noto Serif CJK SC, under the SIL Open Font License, version 1.1."
    (folder / "LICENSE.txt").write_text("\n".join([heading, "", *notices, "", *lines, ""]), encoding="utf-8")
