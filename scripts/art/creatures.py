"""The parts of the boar, the toad, the porcupine and the shade. Each faces right."""

from collections.abc import Iterator

import numpy as np

from art.canvas import EVEN, GOLD, INK, IVORY, LEAF, PALE, SLATE, SOOT, VERMILION, WHITE, InkCanvas, arc, toward
from art.sprite_sheet import SpriteSheet

UMBER, BOG, OLIVE, CREAM = (58, 44, 40), (40, 54, 44), (112, 126, 78), (226, 216, 176)
SHROUD, SPECTRAL = (38, 44, 62), (168, 206, 214)
SPIKE = (1.0, 0.6, 0.0)


def boar() -> SpriteSheet:
    sheet = SpriteSheet("boar")
    canvas = sheet.sprite("body")
    canvas.wash("-.85,-.05 -.7,.26 -.25,.36 .2,.47 .52,.3 .55,-.15 .25,-.36 -.3,-.3 -.7,-.3", UMBER, line=0.06, wet=0.8)
    for x in np.linspace(-0.6, 0.3, 7):
        canvas.stroke([(x, -0.18), (x - 0.04, -0.32), (x - 0.14, -0.43)], 0.12, INK, SPIKE)
        canvas.stroke([(x + 0.1, 0.24 + x * 0.12), (x, 0.08), (x - 0.14, -0.04)], 0.035, PALE, LEAF, 0.7, 0.6)
    canvas.stroke("-.35,.16 -.3,-.05 -.45,-.26", 0.05, INK, LEAF)
    canvas = sheet.sprite("mane")
    for x in np.linspace(-0.85, 0.25, 12):
        y, tall = -0.2 * x * x - 0.04, 0.34 - 0.26 * abs(x) + canvas.uniform(0, 0.08)
        canvas.stroke([(x, y - 0.1), (x - 0.04, y + tall / 2), (x - 0.2, y + tall)], 0.17, INK, SPIKE, dry=0.4)
    canvas = sheet.sprite("head")
    canvas.wash("-.02,.22 -.2,.5 -.2,.5 .1,.42 .16,.2", INK)
    canvas.wash("-.14,.1 0,.32 .26,.2 .56,-.06 .56,-.06 .54,-.27 .54,-.27 .2,-.32 -.08,-.24", INK, wet=0.5)
    canvas.wash(arc(0.56, -0.16, 0.055, 0.115), (150, 120, 112), line=0.03)
    canvas.stroke(".04,.26 .26,.14 .46,-.02", 0.04, PALE, dry=0.6)
    canvas.stroke(".14,.07 .22,.02 .29,-.01", 0.085, VERMILION, LEAF)
    canvas.wash(".28,-.2 .5,-.2 .68,-.04 .7,.2 .7,.2 .79,-.06 .6,-.32 .33,-.32", IVORY, line=0.035, wet=0)
    canvas = sheet.sprite("leg")
    canvas.stroke("0,.1 -.03,-.15 0,-.38", 0.24, INK, (1, 0.65, 0.4))
    canvas.stroke("-.05,-.385 .09,-.385", 0.07, SLATE, EVEN)
    canvas = sheet.sprite("tail")
    canvas.stroke("0,0 -.12,.06 -.2,-.04 -.22,-.16", 0.045, INK, EVEN)
    canvas.stroke("-.22,-.12 -.26,-.34", 0.11, INK, LEAF)
    return sheet


def toad() -> SpriteSheet:
    sheet = SpriteSheet("toad")
    canvas = sheet.sprite("body")
    for turn in range(60, 200, 20):
        x, y = toward(0, 0, turn, 0.4)
        canvas.dot(x * 1.12 - 0.06, y * 0.92, 0.07)
    canvas.wash("-.54,-.2 -.44,.16 -.12,.37 .25,.36 .42,.05 .26,-.28 -.15,-.35", BOG, line=0.06, wet=0.8)
    canvas.wash(".38,.04 .24,-.24 -.08,-.31 -.08,-.31 .12,-.1", CREAM)
    for x, y, radius in ((-0.3, 0.12, 0.05), (-0.14, 0.24, 0.045), (-0.08, 0.08, 0.06), (-0.42, -0.04, 0.035)):
        canvas.dot(x, y, radius, OLIVE)
    canvas = sheet.sprite("throat")
    canvas.wash(arc(0.06, -0.05, 0.2, 0.15), CREAM, line=0.03)
    canvas.stroke(arc(0.06, -0.05, 0.12, 0.08, 200, 340), 0.03, VERMILION, LEAF)
    canvas = sheet.sprite("head")
    canvas.wash("-.16,0 -.1,.2 .16,.21 .4,.08 .43,-.04 .2,-.11 -.05,-.12", BOG, line=0.05, wet=0.6)
    canvas.stroke(".42,0 .2,-.02 .02,-.03 -.06,-.1", 0.035, CREAM, LEAF)
    canvas.wash(arc(0.1, 0.2, 0.115, 0.115), VERMILION, line=0.05)
    canvas.dot(0.11, 0.19, 0.06, GOLD)
    canvas.stroke(".04,.19 .18,.19", 0.045, INK, EVEN)
    canvas.stroke("-.06,.36 .1,.3 .25,.22", 0.08, INK, LEAF)
    canvas = sheet.sprite("thigh")
    canvas.wash("-.13,0 0,.16 .24,.12 .38,0 .24,-.11 0,-.15", BOG, line=0.045, wet=0.8)
    for x in (0.04, 0.18):
        canvas.stroke([(x, 0.1), (x + 0.03, 0), (x, -0.09)], 0.05, OLIVE, LEAF)
    sheet.sprite("shin").stroke("-.03,0 .18,.01 .38,0", 0.14, INK, (0.9, 1, 0.5))
    canvas = sheet.sprite("foot")
    for y in (0.07, 0, -0.03):
        canvas.stroke([(0, 0), (0.2, y / 2), (0.38 - abs(y), y)], 0.07, INK, (1, 0.7, 0.5))
    canvas = sheet.sprite("arm")
    canvas.stroke("0,.04 -.08,-.14 .03,-.33", 0.14, INK, (1, 0.8, 0.5))
    for x in (-0.06, 0.13, 0.2):
        canvas.stroke([(0.03, -0.3), (x, -0.36)], 0.05, INK, EVEN)
    return sheet


def quill(canvas: InkCanvas, x: float, y: float, turn: float, length: float, width: float) -> None:
    """Black, with an ivory band and a tip that hurts."""
    canvas.stroke([(x, y), toward(x, y, turn, length)], width, INK, (0.9, 1, 0.7, 0.1))
    canvas.stroke([toward(x, y, turn, length * share) for share in (0.52, 0.7)], width * 0.55, IVORY, EVEN)
    canvas.stroke([toward(x, y, turn, length * share) for share in (0.82, 1.04)], width * 0.6, VERMILION, (1, 0))


def porcupine() -> SpriteSheet:
    sheet = SpriteSheet("porcupine")
    canvas = sheet.sprite("body")
    canvas.wash("-.5,-.1 -.36,.2 0,.3 .34,.18 .42,-.1 .1,-.24 -.3,-.24", SOOT, line=0.05, wet=0.7)
    for x in np.linspace(-0.25, 0.3, 6):
        canvas.stroke([(x, 0.02), (x - 0.22, 0.17)], 0.03, PALE, LEAF)
    canvas = sheet.sprite("quills")
    for index, turn in enumerate(np.linspace(-24, 24, 7)):
        quill(canvas, 0, 0, turn, canvas.uniform(0.56, 0.64) + 0.14 * (index % 2), 0.075)
    canvas = sheet.sprite("head")
    for turn in (125, 145, 165):
        canvas.stroke([(0.06, 0.1), toward(0.06, 0.1, turn, 0.34)], 0.05, IVORY, SPIKE)
    canvas.wash("-.1,0 0,.17 .18,.12 .36,-.06 .36,-.06 .2,-.14 0,-.14", INK, wet=0.4)
    canvas.dot(0.35, -0.06, 0.04, SLATE)
    canvas.dot(0.15, 0.03, 0.04, VERMILION)
    for y in (-0.1, -0.18):
        canvas.stroke([(0.26, -0.07), (0.48, y)], 0.014, INK, EVEN)
    canvas = sheet.sprite("legs")
    for x in (-0.28, 0.18):
        canvas.stroke([(x, 0), (x - 0.02, -0.22), (x + 0.12, -0.28)], 0.14, INK, (1, 0.7, 0.3))
    return sheet


def shade() -> SpriteSheet:
    sheet = SpriteSheet("shade")
    canvas = sheet.sprite("robe")
    canvas.dot(0, 0.05, 0.5, SPECTRAL, 0.55, bleed=0.16)
    canvas.wash("-.2,-.25 -.24,.15 -.16,.38 .04,.42 .2,.3 .18,0 .22,-.25", SHROUD, line=0.03, wet=0.7)
    canvas.stroke("-.06,.4 .08,.2 .14,0", 0.05, SPECTRAL, dry=0.3)
    canvas.stroke("-.22,-.04 0,-.07 .19,-.04", 0.06, IVORY, EVEN, dry=0.4)
    canvas = sheet.sprite("hem")
    for x in (0.14, 0.02, -0.12):
        canvas.stroke(
            [(x, 0.1), (x + 0.02, -0.25), (x - 0.14, -0.55), (x * 1.6 - 0.4, -0.72)], 0.24, SHROUD, SPIKE, 0.7
        )
    canvas.stroke(".05,0 0,-.35 -.3,-.6", 0.04, SPECTRAL, LEAF, dry=0.6)
    canvas = sheet.sprite("hair")
    for x, y in ((-0.3, -0.75), (-0.55, -0.55), (-0.7, -0.3)):
        canvas.stroke([(0, 0), (-0.16, -0.06), (x * 0.6, y * 0.6), (x, y)], 0.16, INK, (0.7, 1, 0.7, 0), dry=0.7)
    canvas = sheet.sprite("head")
    canvas.wash(arc(0, 0.16, 0.18, 0.2), INK)
    canvas.wash("0,.12 .1,-.05 .1,-.05 .2,.1 .18,.28 .03,.29", IVORY, line=0.02, wet=0)
    canvas.stroke(".05,.19 .16,.15", 0.06, INK, LEAF)
    canvas.stroke(".11,.15 .1,.02", 0.03, VERMILION, (1, 0.3))
    canvas = sheet.sprite("arm")
    canvas.stroke("0,-.3 0,-.54", 0.06, IVORY, EVEN)
    canvas.wash("-.08,.05 .07,.05 .08,-.42 .08,-.42 -.1,-.4 -.34,-.52 -.34,-.52 -.18,-.2", SHROUD, line=0.03, wet=0.7)
    canvas.stroke(".08,-.41 -.1,-.4 -.32,-.5", 0.035, SPECTRAL, EVEN)
    canvas = sheet.sprite("blade")
    canvas.stroke("-.14,0 .1,0", 0.06, INK, EVEN)
    canvas.wash(".08,.04 .08,.04 .6,.06 1.1,.22 1.1,.22 .7,-.04 .08,-.04 .08,-.04", WHITE, line=0.03)
    canvas.stroke(".2,-.03 .7,-.02 1.05,.18", 0.035, VERMILION, LEAF)
    canvas = sheet.sprite("smoke")
    for turn in range(0, 360, 72):
        canvas.stroke([toward(0, 0, turn + 45 * step, 0.1 + 0.14 * step) for step in range(4)], 0.18, SHROUD, LEAF, 0.8)
    return sheet


def sheets() -> Iterator[SpriteSheet]:
    yield from (boar(), toad(), porcupine(), shade())
