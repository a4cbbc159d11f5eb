"""The parts of the people whom the player can talk to. They wear no vermilion, so none looks like a foe."""

from collections.abc import Iterator

from art.canvas import EVEN, GOLD, INK, IVORY, LEAF, PALE, SLATE, SOOT, STRAW, WHITE, WOOD, InkCanvas, Rgb, arc
from art.props import JADE, box
from art.sprite_sheet import SpriteSheet

SKIN, INDIGO, TEA, HEMP = (240, 218, 188), (70, 92, 132), (150, 112, 70), (176, 170, 152)
PLUM, PEACH, SKY = (112, 88, 112), (236, 168, 150), (120, 176, 206)


def _face(canvas: InkCanvas, radius: float) -> None:
    canvas.wash(arc(0.03, radius * 0.9, radius, radius * 1.05), SKIN, line=0.028, wet=0)
    canvas.stroke(arc(radius * 0.65, radius * 0.85, 0.04, 0.03, 10, 170), 0.028, INK, EVEN)
    canvas.dot(radius * 0.4, radius * 0.5, 0.035, PEACH, 0.8)


def _legs(canvas: InkCanvas, length: float, apart: float, cloth: Rgb) -> None:
    for x in (-apart, apart):
        canvas.stroke([(x * 0.6, length), (x + 0.03, length / 2), (x, 0.04)], length * 0.32, cloth, (1, 1, 0.5))
        canvas.stroke([(x - 0.05, 0.035), (x + 0.15, 0.03)], 0.075, INK, (1, 1, 0.5))


def pedlar() -> SpriteSheet:
    sheet = SpriteSheet("pedlar")
    _legs(sheet.sprite("legs"), 0.6, 0.13, SOOT)
    canvas = sheet.sprite("body")
    canvas.wash("-.26,-.16 -.26,-.16 -.22,.3 -.04,.56 .18,.46 .3,.12 .26,-.16 .26,-.16", INDIGO, line=0.04, wet=0.6)
    canvas.stroke("-.25,.06 0,.02 .29,.06", 0.09, STRAW, EVEN)
    canvas.stroke("-.16,.48 .1,.46 .1,.26 -.22,.14", 0.04, WOOD, EVEN)
    canvas = sheet.sprite("pack")
    canvas.stroke("-.3,.6 -.24,1.2 .1,1.56 .95,1.6", 0.045, WOOD, (1, 0.9, 0.6))
    for bottom, top, colour in ((-0.35, 0.05, TEA), (0.05, 0.42, STRAW), (0.42, 0.74, TEA)):
        box(canvas, -0.66, bottom, 0, top, colour, 0.04)
        canvas.dot(-0.33, (bottom + top) / 2, 0.045, INK)
    canvas.wash(arc(-0.34, 0.87, 0.38, 0.14), IVORY, line=0.035)
    for x in (-0.5, -0.16):
        canvas.stroke([(x, 0.74), (x + 0.02, 0.87), (x, 1)], 0.04, INDIGO, EVEN)
    canvas.stroke("-.6,.72 -.92,.78", 0.04, WOOD, EVEN)
    for name, colour in (("jade", JADE), ("coin", GOLD)):
        canvas = sheet.sprite(name)
        canvas.stroke("0,0 0,-.2", 0.02, INK, EVEN)
        canvas.stroke("0,-.3 0,-.55", 0.08, GOLD if colour == JADE else SKY, (0.3, 1), dry=0.4)
        canvas.wash(arc(0, -0.25, 0.1, 0.1), colour, line=0.025)
        canvas.dot(0, -0.25, 0.03, INK)
    canvas = sheet.sprite("slip")
    canvas.stroke("0,0 0,-.14", 0.02, INK, EVEN)
    box(canvas, -0.06, -0.5, 0.06, -0.12, IVORY, 0.02)
    canvas.stroke("-.02,-.18 .025,-.26 -.025,-.33 .02,-.44", 0.028, INK, EVEN)
    canvas = sheet.sprite("head")
    _face(canvas, 0.16)
    canvas.stroke(".12,.02 .16,-.08 .13,-.2", 0.07, INK, (1, 0.7, 0))
    canvas.stroke(".2,.08 .1,.06 .04,-.02", 0.03, INK, LEAF)
    canvas.wash("-.38,.2 -.38,.2 -.2,.36 .02,.44 .24,.38 .44,.24 .44,.24 0,.23", STRAW, line=0.04, wet=0.8)
    canvas.dot(0.02, 0.46, 0.04)
    canvas = sheet.sprite("arm")
    canvas.dot(0.36, -0.16, 0.055, SKIN)
    canvas.wash("-.08,.04 .07,.04 .1,-.14 .32,-.1 .32,-.1 .28,-.34 .28,-.34 -.04,-.3", INDIGO, line=0.035)
    return sheet


def gravekeeper() -> SpriteSheet:
    sheet = SpriteSheet("gravekeeper")
    canvas = sheet.sprite("skirt")
    canvas.stroke(".1,.03 .36,.03", 0.07, INK, (1, 1, 0.5))
    canvas.wash("-.34,.04 -.34,.04 -.3,.45 -.16,.72 .16,.66 .22,.3 .26,.05 .26,.05", PLUM, line=0.04, wet=0.8)
    canvas.wash("0,.62 .17,.62 .25,.18 .25,.18 .02,.16 .02,.16", HEMP, line=0.025)
    canvas.stroke("-.16,.55 -.2,.1", 0.03, INK, LEAF, dry=0.5)
    canvas = sheet.sprite("body")
    canvas.wash("-.22,-.04 -.24,.26 -.04,.5 .24,.46 .3,.24 .18,-.04", HEMP, line=0.04, wet=0.6)
    canvas.wash("-.26,.22 -.06,.52 .26,.48 .3,.3 .08,.12 .08,.12", SLATE, line=0.03)
    canvas = sheet.sprite("head")
    canvas.stroke("-.32,.26 .04,.46", 0.025, WOOD, EVEN)
    canvas.wash(arc(-0.14, 0.34, 0.1, 0.09), WHITE, line=0.028)
    _face(canvas, 0.15)
    canvas.wash(".17,.22 .17,.22 .06,.32 -.1,.27 -.15,.12 -.08,.04 -.08,.04 0,.18", WHITE, line=0.025, wet=0.2)
    canvas.stroke(".16,.05 .1,.04", 0.018, INK, EVEN)
    canvas = sheet.sprite("arm")
    canvas.wash("-.08,.04 .07,.04 .1,-.12 .3,-.14 .3,-.14 .24,-.33 .24,-.33 -.04,-.26", HEMP, line=0.035)
    canvas = sheet.sprite("broom")
    canvas.stroke("0,.7 0,-.4", 0.05, WOOD, EVEN)
    for x in (-0.22, -0.11, 0, 0.11, 0.22):
        canvas.stroke([(0, -0.3), (x * 0.6, -0.55), (x, -0.84)], 0.13, STRAW, (0.6, 1, 0.7), dry=0.5)
        canvas.stroke([(0, -0.3), (x * 0.7, -0.55), (x * 1.1, -0.84)], 0.022, WOOD, EVEN)
    canvas.stroke("-.07,-.38 .07,-.38", 0.05, INK, EVEN)
    canvas.dot(0, 0, 0.055, SKIN)
    return sheet


def kite_child() -> SpriteSheet:
    sheet = SpriteSheet("kite_child")
    _legs(sheet.sprite("legs"), 0.4, 0.09, INDIGO)
    canvas = sheet.sprite("body")
    canvas.wash("-.2,-.08 -.2,-.08 -.14,.24 0,.34 .14,.24 .2,-.08 .2,-.08", GOLD, line=0.035, wet=0.5)
    canvas.stroke("-.04,.32 .08,.2 .1,-.06", 0.03, WOOD, EVEN)
    canvas = sheet.sprite("head")
    for x, y in ((-0.16, 0.33), (0.06, 0.4)):
        canvas.dot(x, y, 0.08)
        canvas.stroke([(x, y - 0.05), (x - 0.16, y - 0.04)], 0.04, PEACH, LEAF)
    _face(canvas, 0.175)
    canvas.wash(".2,.24 .2,.24 .08,.35 -.1,.3 -.16,.14 -.1,.04 -.1,.04 -.02,.22", INK)
    canvas = sheet.sprite("arm")
    canvas.dot(0.33, 0, 0.05, SKIN)
    canvas.wash("-.05,.05 .28,.05 .28,.05 .27,-.09 .27,-.09 -.04,-.06", GOLD, line=0.03)
    sheet.sprite("string").stroke("0,0 1.1,-.16 2.2,0", 0.02, SOOT, EVEN)
    canvas = sheet.sprite("kite")
    for side in (-1, 1):  # A swallow.
        wing = (0, 0.14), (side * 0.36, 0.26), *[(side * 0.66, 0.12)] * 2, (side * 0.36, -0.06), (0, -0.1)
        canvas.wash(wing, IVORY, line=0.03)
        canvas.stroke([(side * 0.1, 0.14), (side * 0.36, 0.2), (side * 0.6, 0.12)], 0.1, INDIGO, LEAF)
        canvas.dot(side * 0.3, 0.05, 0.06, PEACH)
        canvas.stroke([(0, -0.1), (side * 0.1, -0.34), (side * 0.24, -0.56)], 0.16, INDIGO, (1, 0.8, 0))
    canvas.wash(arc(0, 0.1, 0.11, 0.27), SKY, line=0.03)
    canvas.dot(0, 0.27, 0.04, PALE)
    sheet.sprite("tail").stroke("0,0 -.1,-.25 .06,-.5 -.1,-.8 -.3,-.95", 0.07, PEACH, (0.6, 1, 1, 0.2))
    return sheet


def sheets() -> Iterator[SpriteSheet]:
    yield from (pedlar(), gravekeeper(), kite_child())
