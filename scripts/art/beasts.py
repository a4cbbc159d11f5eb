"""The parts of spiders, crawlers, crows and wisps, and the training post."""

from collections.abc import Iterator

from art.canvas import EVEN, GOLD, INK, IVORY, LEAF, PALE, SLATE, SOOT, STRAW, VERMILION, WOOD, arc, toward
from art.sprite_sheet import SpriteSheet


def _spider(name: str, size: float) -> SpriteSheet:
    """Painted at the guard's size, on canvases that shrink it."""
    sheet = SpriteSheet(name)
    bold = size**-0.35
    abdomen, thorax, head, fang, arm, thigh, shin, claw = parts = [
        sheet.sprite(part) for part in ("abdomen", "thorax", "head", "fang", "arm", "thigh", "shin", "claw")
    ]
    for part in parts:
        part.scale *= size
    for turn in range(40, 260, 13):
        x, y = toward(-0.8, 0.25, turn, 0.68)
        abdomen.stroke([(x, y), toward(x, y, turn + 28, abdomen.uniform(0.25, 0.42))], 0.1, INK, (1, 0))
    abdomen.wash(".1,0 -.15,.7 -.8,1 -1.45,.7 -1.72,.05 -1.72,.05 -1.2,-.42 -.4,-.42", SOOT, line=0.09, wet=0.9)
    for x in (-0.3, -1.25):
        abdomen.stroke([(x - 0.1, 0.74), (x + 0.04, 0.3), (x - 0.06, -0.25)], 0.09, PALE, dry=0.9)
    abdomen.wash("-.8,.76 -.52,.56 -.56,.16 -.8,-.14 -.8,-.14 -1.04,.16 -1.08,.56", IVORY)
    for side in (-1, 1):
        abdomen.stroke([(-0.8 + side * 0.22, 0.52), (-0.8 + side * 0.05, 0.36)], 0.12, VERMILION, LEAF)
    abdomen.stroke("-.92,.16 -.8,.1 -.68,.16", 0.06, INK, LEAF)
    thorax.wash("-.45,0 -.25,.38 .25,.42 .55,.12 .4,-.28 -.2,-.32", INK, wet=0.5)
    for x in (-0.2, 0.05, 0.3):
        thorax.stroke([(x, 0.3), (x - 0.1, 0.5), (x - 0.26, 0.64)], 0.17, INK, (1, 0.6, 0))
    head.stroke(".1,.2 .1,.55 -.12,.85", 0.17, INK, (1, 0.6, 0))
    head.wash("-.12,0 0,.32 .35,.34 .64,.08 .56,-.2 .15,-.28", INK, wet=0.5)
    head.stroke("0,.26 .32,.28 .58,.08", 0.05, PALE, dry=0.6)
    for x, y, radius in ((0.47, 0.02, 0.085), (0.27, 0.08, 0.07), (0.35, -0.12, 0.045), (0.12, 0.06, 0.04)):
        head.dot(x, y, radius * bold, VERMILION)
        head.dot(x + 0.015, y + 0.015, radius * 0.35, GOLD)
    fang.wash("-.1,.05 .12,.02 .18,-.22 0,-.48 0,-.48 0,-.2", IVORY, line=0.04)
    for limb, length in ((arm, 1.0), (thigh, 1.6)):
        limb.stroke([(0, 0), (length / 2, 0.06), (length, 0)], 0.18 * bold, INK, (1, 0.8, 0.65))
        limb.stroke([(length - 0.05, 0), (length + 0.25, 0.07)], 0.13, INK, (1, 0))
        limb.stroke([(0.2, 0.04), (length / 2, 0.08), (length - 0.1, 0.03)], 0.035, PALE, LEAF, dry=0.6)
    shin.dot(0, 0, 0.09 * bold)
    shin.stroke("0,0 1,.03 2.2,0", 0.16 * bold, INK, (0.9, 1, 0.6, 0.08))
    for x in (0.25, 0.5):
        shin.stroke([(x, 0.01), (x + 0.1, 0.02)], 0.12, PALE, EVEN)
    claw.dot(0, 0, 0.1)
    claw.wash("0,.08 .5,.26 1.1,.16 1.55,-.2 1.55,-.2 1,-.04 .45,-.04 0,-.08", INK)
    claw.stroke(".35,-.02 1,-.02 1.5,-.18", 0.07, VERMILION, LEAF)
    return sheet


def crawler() -> SpriteSheet:
    sheet = SpriteSheet("crawler")
    canvas = sheet.sprite("shell")
    for x, tall in ((-0.46, 0.26), (-0.24, 0.42), (0, 0.48), (0.2, 0.38)):
        canvas.stroke([(x, tall - 0.1), (x - 0.08, tall + 0.04), (x - 0.2, tall + 0.14)], 0.14, INK, (1, 0.6, 0))
        canvas.wash(
            [(x - 0.2, -0.1), (x - 0.17, tall * 0.7), (x, tall), (x + 0.2, tall * 0.6), (x + 0.2, -0.1)],
            SOOT,
            line=0.05,
        )
        canvas.stroke([(x - 0.04, tall - 0.07), (x - 0.11, tall * 0.5), (x - 0.12, 0)], 0.035, PALE, dry=0.6)
    canvas = sheet.sprite("head")
    canvas.stroke(".1,.12 .22,.36 .44,.44", 0.035, INK)
    canvas.wash("-.08,-.1 -.05,.18 .16,.18 .3,.02 .18,-.12", INK)
    canvas.stroke(".2,.04 .4,.06 .5,-.08", 0.09, INK)
    canvas.dot(0.15, 0.06, 0.05, VERMILION)
    sheet.sprite("jaw").stroke("0,0 .18,-.08 .33,.02", 0.09, VERMILION)
    canvas = sheet.sprite("legs")
    for x in (-0.42, -0.12, 0.18):
        canvas.stroke([(x, 0), (x + 0.09, -0.09), (x + 0.03, -0.24)], 0.065, INK, (1, 0.9, 0.3))
    return sheet


def flyer() -> SpriteSheet:
    sheet = SpriteSheet("flyer")
    canvas = sheet.sprite("body")
    canvas.wash("-.38,-.04 -.1,.17 .22,.16 .28,-.04 .02,-.2", INK, wet=0.6)
    canvas.stroke("0,-.15 -.08,-.3 .02,-.36", 0.035, INK, EVEN)
    canvas = sheet.sprite("head")
    canvas.dot(0.06, 0.03, 0.145)
    canvas.stroke(".14,.04 .3,.02 .46,-.05", 0.13, SLATE, (1, 0.7, 0))
    canvas.stroke(".02,.12 -.16,.2", 0.09, INK, (1, 0))
    canvas.dot(0.1, 0.06, 0.042, VERMILION)
    canvas = sheet.sprite("wing")
    for turn, length in ((84, 0.85), (100, 0.9), (116, 0.8), (134, 0.66), (154, 0.5)):
        canvas.stroke(
            [(0, 0), toward(0, 0, turn - 14, length / 2), toward(0, 0, turn, length)], 0.19, INK, (0.7, 1, 0.2), 0.55
        )
    canvas = sheet.sprite("tail")
    for y in (0.08, -0.04, -0.16):
        canvas.stroke([(0.05, 0), (-0.42, y)], 0.13, INK, (0.6, 1, 0.4), dry=0.5)
    return sheet


def wisp() -> SpriteSheet:
    sheet = SpriteSheet("wisp")
    canvas = sheet.sprite("body")
    canvas.dot(0, 0, 0.42, GOLD, 0.5, bleed=0.14)
    canvas.wash(
        "0,-.3 .28,-.12 .24,.2 .04,.4 -.06,.66 -.06,.66 -.16,.34 -.3,.42 -.3,.42 -.3,-.08", VERMILION, line=0.03
    )
    canvas.wash(".03,-.22 .22,-.06 .17,.17 0,.22 -.15,.02", IVORY)
    for x in (0.01, 0.15):
        canvas.stroke([(x - 0.02, 0.08), (x + 0.01, -0.04)], 0.07, INK, (0.6, 1, 0.5))
    sheet.sprite("tail").stroke("0,0 -.2,.02 -.36,.16 -.6,.14", 0.26, VERMILION, (1, 0.6, 0), dry=0.7)
    return sheet


def dummy() -> SpriteSheet:
    sheet = SpriteSheet("dummy")
    canvas = sheet.sprite("post")
    canvas.stroke("0,-.05 .01,.7 0,1.3", 0.14, WOOD, EVEN)
    canvas.stroke("-.5,1.02 0,1 .5,1.04", 0.09, WOOD, EVEN)
    canvas.wash(
        "-.24,.42 -.24,.42 -.2,.6 -.27,.9 -.16,1.14 .16,1.14 .27,.9 .2,.6 .26,.42 .26,.42", STRAW, line=0.04, wet=0.9
    )
    for x in (-0.13, 0, 0.13):
        canvas.stroke([(x, 1.1), (x * 1.1, 0.7), (x * 1.5, 0.3)], 0.03, WOOD, dry=0.6)
    canvas.stroke("-.22,.6 .22,.6", 0.06, INK, EVEN)
    canvas = sheet.sprite("head")
    canvas.wash(arc(0, 0.16, 0.18, 0.19), IVORY, line=0.04)
    canvas.stroke(arc(0, 0.16, 0.08, 0.08, 60, 400), 0.04, INK)
    return sheet


def sheets() -> Iterator[SpriteSheet]:
    yield from (_spider("spider_guard", 1.0), _spider("spiderling", 0.3), crawler(), flyer(), wisp(), dummy())
