"""Paints the dressing that moods scatter over a level. All is paler than terrain and foes, and none is vermilion."""

from collections.abc import Iterator

import numpy as np

from art.canvas import EVEN, LEAF, WHITE, InkCanvas, Rgb, arc, toward
from art.motifs import bell, blossom, bough, smooth
from art.props import box, roof
from art.sprite_sheet import SpriteSheet

BARK, LINE, STONE, BONE = (92, 82, 80), (88, 88, 94), (166, 166, 160), (232, 228, 210)
GREEN, SAGE, TEAL, BRONZE = (86, 116, 92), (136, 160, 122), (84, 140, 138), (122, 138, 122)
PINK, BLUSH, AMBER, HONEY = (226, 150, 168), (248, 214, 218), (214, 158, 66), (244, 212, 124)


def _stone(canvas: InkCanvas, outline: str, colour: Rgb = STONE) -> None:
    canvas.wash(outline, colour, wet=1)
    canvas.stroke(outline, 0.06, LINE, (0.5, 1.2, 0.5, 1.1, 0.4), dry=0.35)


def _tuft(canvas: InkCanvas, x: float, y: float, reach: float, colour: Rgb, count: int, width: float = 0.07) -> None:
    for turn in np.linspace(35, 145, count) + canvas.rng.uniform(-9, 9, count):
        length = reach * canvas.uniform(0.65, 1)
        blade = [(x, y), toward(x, y, 90 + (turn - 90) * 0.55, length * 0.65), toward(x, y, turn, length)]
        canvas.stroke(blade, width, colour, LEAF)


def _pad(canvas: InkCanvas, x: float, y: float, half: float) -> None:
    """A flat cloud of pine needles."""
    canvas.wash(arc(x, y + 0.08, half, half * 0.24), SAGE, 0.7, bleed=0.05)
    for _ in range(round(half * 16)):
        _tuft(canvas, x + canvas.uniform(-0.9, 0.9) * half, y + canvas.uniform(-0.1, 0.12), 0.28, GREEN, 5, 0.03)


def _trees(sheet: SpriteSheet) -> None:
    canvas = sheet.sprite("plum", 7)
    for x, y in bough(canvas, 0, -0.2, 80, 1.7, 0.4, BARK):
        canvas.dot(x, y, 0.3, BLUSH, 0.35, bleed=0.1)
        for petal in (PINK, BLUSH, BLUSH):
            blossom(
                canvas,
                x + canvas.uniform(-0.3, 0.3),
                y + canvas.uniform(-0.25, 0.25),
                canvas.uniform(0.06, 0.1),
                petal,
                PINK,
            )
    canvas = sheet.sprite("maple", 7)
    for x, y in bough(canvas, 0, -0.2, 95, 1.8, 0.38, BARK):
        canvas.wash(arc(x, y, 0.55, 0.26), HONEY, 0.45, bleed=0.07)
        for _ in range(7):
            leaf = x + canvas.uniform(-0.5, 0.5), y + canvas.uniform(-0.22, 0.25)
            _tuft(canvas, *leaf, -0.17, AMBER if canvas.uniform(0, 1) < 0.7 else HONEY, 3, 0.07)
    canvas = sheet.sprite("willow", 7)
    for x, y in bough(canvas, 0, -0.2, 84, 1.9, 0.4, BARK)[::2]:
        out = np.sign(x) * canvas.uniform(0.2, 0.5)
        drop = canvas.uniform(0.4, 0.7) * y
        canvas.stroke([(x, y), (x + out * 0.6, y + 0.1), (x + out, y - 0.6), (x + out, y - drop)], 0.025, GREEN)
        for down in np.arange(0.1, drop, 0.13):
            canvas.stroke(
                [(x + out, y - down), toward(x + out, y - down, canvas.uniform(235, 305), 0.26)], 0.06, SAGE, LEAF
            )
    canvas = sheet.sprite("pine", 7)
    canvas.stroke("0,-.2 .3,1 -.1,2.1 .5,3.2 .7,4", 0.4, BARK, (1, 0.7, 0.5, 0.2), dry=0.4)
    for x, y, reach, half in (
        (0.1, 1.6, 1.6, 0.9),
        (0, 2.3, -1.3, 0.95),
        (0.45, 3.1, 1.1, 0.75),
        (0.6, 3.7, -0.3, 0.9),
    ):
        canvas.stroke([(x, y), (x + reach / 2, y + 0.3), (x + reach, y + 0.25)], 0.12, BARK)
        _pad(canvas, x + reach, y + 0.3, half)
    canvas = sheet.sprite("snag", 7)
    twigs = bough(canvas, 0, -0.2, 98, 1.6, 0.36, BARK)
    for x, y in twigs[::3]:
        canvas.stroke([(x, y), (x + 0.04, y - 0.4), (x, y - canvas.uniform(0.6, 1.5))], 0.08, BONE, dry=0.7)
    canvas = sheet.sprite("canes", 7)
    for x, lean, tall, colour in ((-0.35, -0.1, 4.2, SAGE), (0.4, 0.13, 3.5, SAGE), (0, 0.02, 5.6, GREEN)):
        for y in np.arange(-0.1, tall, 0.7):
            top = x + lean * (y + 0.65), y + 0.65
            canvas.stroke([(x + lean * y, y), top], 0.15 - y * 0.016, colour, (1.25, 0.9, 0.9, 1.25), dry=0.25)
            if y > 1.6:
                tip = toward(*top, canvas.rng.choice((35, 145)), 0.55)
                canvas.stroke([top, tip], 0.025, colour)
                _tuft(canvas, *tip, -0.7, colour, 4, 0.11)


def _undergrowth(sheet: SpriteSheet) -> None:
    canvas = sheet.sprite("orchid")
    _tuft(canvas, 0, -0.05, 0.9, GREEN, 8)
    for x, y in ((-0.2, 0.7), (0.1, 0.85), (0.3, 0.55)):
        blossom(canvas, x, y, 0.085, WHITE, AMBER)
    canvas = sheet.sprite("reeds")
    _tuft(canvas, 0, -0.05, 0.9, SAGE, 7, 0.05)
    for x in np.linspace(-0.35, 0.35, 5):
        tip = x * 1.5 + 0.2, canvas.uniform(1, 1.7)
        canvas.stroke([(x / 2, -0.05), (x, tip[1] * 0.6), tip], 0.025, BARK, EVEN)
        canvas.stroke([tip, (tip[0] + 0.15, tip[1] + 0.17), (tip[0] + 0.45, tip[1] + 0.14)], 0.17, BONE, LEAF, dry=0.5)
    canvas = sheet.sprite("fern")
    for turn in (25, 55, 85, 120, 152):
        for share in np.linspace(0.15, 1, 8):
            x, y = toward(0, 0, 90 + (turn - 90) * (0.55 + 0.45 * share), share * 0.95)
            for side in (-65, 65):
                canvas.stroke([(x, y), toward(x, y, turn + side, 0.25 - share * 0.16)], 0.06, GREEN, LEAF)
    canvas = sheet.sprite("rocks")
    _stone(canvas, "-.7,-.1 -.62,.35 -.3,.62 -.3,.62 .1,.56 .3,.2 .35,-.1")
    _stone(canvas, ".1,-.1 .25,.26 .6,.3 .8,-.1", (186, 184, 174))
    canvas.spatter(-0.3, 0.5, 0.25, 9, 0.08, GREEN)
    canvas = sheet.sprite("mushrooms")
    for x, tall, half in ((-0.35, 0.45, 0.2), (0.3, 0.6, 0.26), (0, 0.95, 0.36)):
        canvas.dot(x, tall, half * 1.3, (220, 255, 230), 0.5, bleed=0.12)
        canvas.stroke([(x / 2, -0.05), (x - 0.05, tall / 2), (x, tall)], half * 0.35, BONE, EVEN)
        canvas.wash(arc(x, tall, half, half * 0.7, 0, 180), TEAL)
        canvas.spatter(x, tall + half * 0.3, half * 0.4, 4, 0.05, BONE)
    canvas = sheet.sprite("eggs")
    for x, y, radius in ((0.05, 0.62, 0.27), (-0.4, 0.22, 0.3), (0.45, 0.18, 0.25), (0.02, 0.2, 0.33)):
        canvas.wash(arc(x, y, radius * 0.85, radius), BONE, wet=1)
        canvas.stroke(arc(x, y, radius * 0.85, radius, -40, 250), 0.04, LINE, dry=0.4)
        canvas.dot(x, y - 0.04, radius * 0.35, SAGE, 0.6, bleed=0.04)
    canvas = sheet.sprite("weed")
    for x in (-0.3, -0.1, 0.1, 0.3):
        canvas.stroke(
            [(x + 0.13 * (-1) ** n, n * canvas.uniform(0.45, 0.55) - 0.1) for n in range(canvas.rng.integers(3, 7))],
            0.13,
            GREEN,
        )
    canvas = sheet.sprite("lotus")
    for x, y, half in ((-0.55, 0.05, 0.4), (0.45, 0.5, 0.36)):
        canvas.stroke([(x * 0.7, -0.5), (x, y)], 0.035, GREEN, (0.2, 1))
        canvas.wash(arc(x, y, half, 0.11), GREEN, wet=1)
    canvas.stroke("0,-.5 -.05,.2 0,.7", 0.035, GREEN, (0.2, 1))
    _tuft(canvas, 0, 0.68, 0.45, PINK, 5, 0.17)
    _tuft(canvas, 0, 0.68, 0.32, BLUSH, 3, 0.15)


def _relics(sheet: SpriteSheet) -> None:
    canvas = sheet.sprite("stele")
    _stone(canvas, "-.36,0 -.36,0 -.34,1.5 0,1.8 .34,1.5 .36,0 .36,0")
    _stone(canvas, "-.6,-.1 -.55,.22 -.55,.22 .55,.22 .55,.22 .6,-.1")
    for x in (-0.12, 0.12):
        for y in np.arange(0.5, 1.5, 0.2):
            canvas.stroke([(x - 0.06, y), (x + 0.06, y + canvas.uniform(-0.03, 0.05)), (x - 0.02, y - 0.1)], 0.03, LINE)
    canvas = sheet.sprite("statue")
    _stone(canvas, "-.8,-.1 -.75,.3 -.75,.3 .75,.3 .75,.3 .8,-.1")
    canvas.stroke(arc(0, 1.72, 0.48, 0.48, -40, 220), 0.06, STONE, EVEN, dry=0.3)
    _stone(canvas, "-.7,.32 -.62,.62 -.42,.8 -.38,1.3 0,1.48 .38,1.3 .42,.8 .62,.62 .7,.32")
    _stone(canvas, "0,1.4 -.22,1.55 -.22,1.84 -.08,1.96 0,2.1 .08,1.96 .22,1.84 .22,1.55 0,1.4")
    for fold in ("-.3,1.3 0,1 .3,1.3", "-.4,.8 0,.62 .4,.8", "-.15,1.7 -.04,1.68", ".04,1.68 .15,1.7"):
        canvas.stroke(fold, 0.04, LINE, LEAF)
    canvas.spatter(-0.5, 0.4, 0.3, 10, 0.08, GREEN)
    canvas = sheet.sprite("censer")
    for x in (-0.08, 0.1):
        canvas.stroke(
            [(x, 0.8), (x + 0.15, 1.3), (x - 0.15, 1.9), (x + 0.3, 2.6)], 0.13, WHITE, (0.2, 1, 0), dry=0.6, alpha=0.7
        )
    for side in (-1, 1):
        canvas.stroke([(side * 0.25, 0.35), (side * 0.36, -0.05)], 0.1, LINE, EVEN)
        canvas.stroke(arc(side * 0.42, 0.78, 0.09, 0.14, 0, 360), 0.05, LINE, EVEN)
    _stone(canvas, "-.45,.75 -.45,.75 -.4,.35 0,.22 .4,.35 .45,.75 .45,.75", BRONZE)
    canvas = sheet.sprite("fence")
    for x in np.linspace(-1.2, 1.2, 7):
        canvas.stroke(
            [(x, -0.1), (x + canvas.uniform(-0.08, 0.08), canvas.uniform(0.7, 1))], 0.08, (150, 136, 104), EVEN, dry=0.3
        )
    for y in (0.28, 0.58):
        canvas.stroke([(-1.4, y), (1.4, y + canvas.uniform(-0.06, 0.06))], 0.055, BARK, EVEN, dry=0.3)
    canvas = sheet.sprite("banner", 5)
    canvas.wash(
        ".08,3.7 .08,3.7 .7,3.7 .7,3.7 .76,2.7 .95,1.5 .95,1.5 .6,1.75 .3,1.5 .3,1.5 .14,2.6", (126, 136, 170), wet=1
    )
    canvas.stroke(arc(0.42, 3.15, 0.17, 0.17, 100, 440), 0.06, BONE, dry=0.4)
    canvas.stroke(".44,2.8 .48,2.4 .56,2", 0.07, BONE, dry=0.8)
    canvas.stroke("0,-.1 0,4", 0.07, BARK, EVEN)
    canvas.stroke("-.15,3.72 .85,3.72", 0.05, BARK, EVEN)
    canvas = sheet.sprite("pavilion", 5)
    for x in (-1.3, -0.6, 0.6, 1.3):
        canvas.stroke([(x, -0.1), (x, 2.6)], 0.13, (140, 116, 104), EVEN, dry=0.2)
    for y in (0.35, 0.65):
        for side in (-1, 1):
            canvas.stroke([(side * 0.6, y), (side * 1.3, y)], 0.06, (140, 116, 104), EVEN)
    box(canvas, -1.4, 2.2, 1.4, 2.32, (140, 116, 104))
    roof(canvas, 0, 2.5, 2.1, 0.75, (116, 124, 130))
    roof(canvas, 0, 3.25, 1.2, 0.6, (104, 112, 120))
    canvas.stroke("0,3.8 0,4.3", 0.14, LINE, (1, 0))


def _hangings(sheet: SpriteSheet) -> None:
    canvas = sheet.sprite("vines")
    for x in (-0.4, -0.1, 0.2, 0.45):
        drop = canvas.uniform(0.6, 2)
        canvas.stroke([(x, 0.05), (x + 0.04, -drop / 2), (x - 0.02, -drop)], 0.03, GREEN, (1, 0.5))
        for y in np.arange(0.08, drop, 0.12):
            canvas.stroke(
                [(x, -y), toward(x, -y, canvas.uniform(200, 340), 0.2)], 0.08, GREEN if y < 0.8 else SAGE, LEAF
            )
    canvas = sheet.sprite("cocoon")
    canvas.stroke("0,.05 0,-1.1", 0.03, LINE, EVEN)
    _stone(canvas, "0,-1 -.26,-1.4 -.2,-2 0,-2.3 .22,-1.9 .24,-1.35 0,-1", BONE)
    for y in np.arange(1.3, 2.1, 0.16):
        canvas.stroke([(-0.23, -y), (0.23, -y + canvas.uniform(-0.15, 0.15))], 0.03, LINE, LEAF)
    canvas = sheet.sprite("lantern")
    xs, ys = canvas.grid()
    canvas.lay(smooth(1 - np.hypot(xs, ys + 1.2)) * 0.7, HONEY)
    canvas.stroke("0,.05 0,-.9", 0.025, LINE, EVEN)
    canvas.wash(arc(0, -1.2, 0.27, 0.32), HONEY)
    canvas.dot(0, -1.2, 0.13, WHITE, bleed=0.06)
    for x in (-0.27, -0.1, 0.1, 0.27):
        canvas.stroke([(x / 2.5, -0.89), (x, -1.2), (x / 2.5, -1.51)], 0.022, BARK, EVEN)
    canvas.stroke("0,-1.5 0,-1.9", 0.09, AMBER, dry=0.5)
    canvas = sheet.sprite("chime")
    canvas.stroke("0,.05 0,-1.7", 0.025, LINE, EVEN)
    bell(canvas, 0, -0.5, 0.6, BRONZE, LINE)
    canvas.stroke("0,-1.35 .04,-1.6 .14,-1.9", 0.13, BONE, EVEN)
    canvas = sheet.sprite("sprig")
    canvas.stroke("-.2,0 .5,-.1 1,.25 1.6,.3", 0.17, BARK, (1, 0.7, 0.3))
    _pad(canvas, 1.5, 0.35, 0.6)
    _pad(canvas, 0.6, 0.2, 0.35)


def sheets() -> Iterator[SpriteSheet]:
    sheet = SpriteSheet("dressing", 2048, 64)
    for paint in (_trees, _undergrowth, _relics, _hangings):
        paint(sheet)
    yield sheet
