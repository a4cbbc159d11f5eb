"""A font of square pixels, and the logo that is set in it."""

from pathlib import Path

from fontTools.fontBuilder import FontBuilder  # type: ignore[import-untyped]
from fontTools.pens.ttGlyphPen import TTGlyphPen  # type: ignore[import-untyped]

from starter_art.pixels import Picture

PIXEL = 100  # Of the 1,000 units in an em.
CAP_HEIGHT = 7  # Pixels.
# Each letter is followed by its rows from the top. A row is a digit in base 32, with the leftmost pixel as 16.
LETTERS = """
    A ehhvhhh B uhhuhhu C ehggghe D uhhhhhu E vgguggv F vgguggg G ehgjhhe H hhhvhhh I s88888s J 1111hhe K hiksihh
    L ggggggv M hrllhhh N hpljhhh O ehhhhhe P uhhuggg Q ehhhlid R uhhuihh S fgge11u T v444444 U hhhhhhe V hhhhaa4
    W hhhllrh X hha4ahh Y hha4444 Z v1248gv a 00c2eie b ggsiiis c 00eggge d 22eiiie e 00ciuge f c8s8888 g 00eiiie2c
    h ggsiiii i g0ggggg j 80888888g k ggikoki l gggggg8 m 00ullll n 00siiii o 00ciiic p 00siiisgg q 00eiiie22
    r 00koggg s 00egc2s t 88s8884 u 00iiiie v 00hhaa4 w 00hllla x 00ha4ah y 00iiiie2c z 00u2cgu 0 ciiiiic 1 8o8888s
    2 ci248gu 3 s22c22s 4 iiiu222 5 ugs222s 6 cggsiic 7 u224888 8 ciiciic 9 ciie22c . 000000g , 0000008g ! ggggg0g
    ? ci24808 ' gg00000 " kk00000 : 00g000g ; 0080008g - 000s000 + 008s800 / 44888gg ( 8ggggg8 ) g88888g % pq248bj
"""


def glyphs() -> dict[str, list[tuple[int, int]]]:
    """The pixels of each letter, from its top left."""
    words = LETTERS.split()
    return {
        letter: [(x, y) for y, row in enumerate(rows) for x in range(5) if int(row, 32) & 16 >> x]
        for letter, rows in zip(words[::2], words[1::2], strict=True)
    }


def logo() -> Picture:
    picture, left = Picture(98, 32), 3
    for index, letter in enumerate("Brolly"):
        pixels = glyphs()[letter]
        for colour, drop in (("r", 2), ("R" if index % 2 else "Y", 0)):
            for x, y in pixels:
                picture.box(colour, left + x * 3, 2 + y * 3 + drop - index % 2, 4, 3)
        left += 3 * max(x for x, _ in pixels) + 7
    return Picture(left, 34).paste(picture, 0, 1).outlined("W").outlined()


def make(starter: Path) -> None:
    shapes, metrics = {}, {}
    letters = {".notdef": [], " ": [], **glyphs()}
    names = {letter: letter if len(letter) > 1 else f"uni{ord(letter):04X}" for letter in letters}
    for letter, pixels in letters.items():
        pen = TTGlyphPen(None)
        for x, y in pixels:
            left, top = x * PIXEL, (CAP_HEIGHT - y) * PIXEL
            # Each pixel also covers its neighbours, since hinting would open a seam between squares that only touch.
            for across, down in ((1 + ((x + 1, y) in pixels), 1), (1, 1 + ((x, y + 1) in pixels))):
                right, bottom = left + across * PIXEL, top - down * PIXEL
                pen.moveTo((left, top))
                for corner in ((right, top), (right, bottom), (left, bottom)):
                    pen.lineTo(corner)
                pen.closePath()
        shapes[names[letter]] = pen.glyph()
        metrics[names[letter]] = (max((x for x, _ in pixels), default=1) + 2) * PIXEL, 0
    font = FontBuilder(10 * PIXEL, isTTF=True)
    font.setupGlyphOrder(list(shapes))
    font.setupCharacterMap({ord(letter): name for letter, name in names.items() if len(letter) == 1})
    font.setupGlyf(shapes)
    font.setupHorizontalMetrics(metrics)
    font.setupHorizontalHeader(ascent=10 * PIXEL, descent=-3 * PIXEL)
    font.setupNameTable({"familyName": "Puddle", "styleName": "Regular"})
    font.setupOS2()
    font.setupPost()
    (folder := starter / "content/fonts").mkdir(exist_ok=True)
    font.save(folder / "puddle.ttf")
