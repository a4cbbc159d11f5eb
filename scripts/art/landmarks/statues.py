"""The landmarks that are carved or moulded."""

import numpy as np

from art.canvas import LEAF, Rgb, arc, toward
from art.landmarks import parts
from art.landmarks.parts import CLAY, SHADOW, THATCH, beam, block
from art.painting import LINE, STONE, Painting, mirrored, sharp

CARVED, DARK_STONE, VERDIGRIS = (212, 208, 196), (150, 150, 150), (176, 196, 186)


def _head(canvas: Painting, colour: Rgb) -> None:
    """A calm face with closed eyes. Its chin is at -1, and the top of its hair at 1.5."""
    for flip in (False, True):
        with canvas.placed(0, 0, flip=flip):
            canvas.form(".74,.3 .95,.34 .98,-.1 .92,-.75 .78,-.8 .74,-.3", colour, 0.06)
            canvas.stroke(".86,.22 .88,-.1 .85,-.62", 0.035, LINE, LEAF)
    canvas.form(arc(0, 1.2, 0.4, 0.32), DARK_STONE, 0.06)
    canvas.form(mirrored(".4,1.08 .82,.7 .84,.1"), DARK_STONE, 0.06)
    for radius, count in ((0.93, 13), (0.76, 11)):
        for turn in np.linspace(12, 168, count):
            x, y = toward(0, 0.16, turn, radius)
            canvas.form(arc(x * 0.88, y, 0.1, 0.1), DARK_STONE, 0.04, rough=0.2)
    canvas.form(mirrored(".3,.7 .68,.52 .78,0 .68,-.55 .28,-.96"), colour, 0.07, 0.9, 0.7)
    canvas.wash(".06,.2 .12,-.1 .22,-.34 .04,-.42 .06,-.2", SHADOW, 0.25, bleed=0.015)
    for flip in (False, True):
        with canvas.placed(0, 0, flip=flip):
            canvas.wash(".12,.16 .36,.3 .64,.2 .4,.14", SHADOW, 0.22, bleed=0.025)
            canvas.stroke(".68,.24 .42,.36 .16,.26 .08,0 .09,-.2", 0.032, LINE, (0.1, 1, 0.7, 0.1))
            canvas.stroke(".17,.04 .3,0 .48,.02 .65,.11", 0.05, LINE, (0.3, 1, 0.8, 0))
            canvas.stroke(".19,.08 .38,.15 .6,.13", 0.018, LINE, LEAF)
            canvas.stroke(".14,-.24 .18,-.33 .09,-.36 0,-.4", 0.03, LINE, (0.3, 1, 0.6))
            canvas.stroke("0,-.6 .08,-.58 .2,-.59 .29,-.54", 0.038, LINE, (1, 0.9, 0.3))
            canvas.stroke("0,-.53 .07,-.5 .22,-.57", 0.018, LINE)
    canvas.stroke("-.16,-.66 0,-.72 .16,-.66", 0.045, SHADOW, (0, 1, 0), alpha=0.7)
    canvas.dot(0, 0.42, 0.045, parts.AMBER)


def _shoulders(canvas: Painting, colour: Rgb) -> None:
    """A robe under a head."""
    canvas.form(mirrored(".48,-.6 .56,-1.1 1.4,-1.45 1.75,-2.2 1.85,-3.8 1.85,-3.8"), colour, 0.07)
    with canvas.clipped():
        canvas.wash(arc(0.05, -0.95, 0.5, 0.25), SHADOW, 0.35, bleed=0.04)
        for drop in np.arange(0, 2, 0.32):
            fold = [
                (-0.7 - drop * 0.45, -1.15 - drop * 0.25),
                (0, -1.7 - drop),
                (0.7 + drop * 0.45, -1.15 - drop * 0.25),
            ]
            canvas.stroke(fold, 0.045, LINE, (0.2, 1, 0.2), alpha=0.7)


def cliff(canvas: Painting) -> None:
    """A face in a niche of the rock."""
    parts.pine(canvas, 2.4, 10.2, 0.7)
    parts.crag(canvas, "-6,-.3 -5.2,5 -4.4,9 -2.4,11.6 .6,12 3.4,10.4 4.8,7 5.2,3.6 6.2,-.3", DARK_STONE)
    canvas.form(mirrored("1.2,10.5 3.2,8.8 3.7,5 3.6,1"), (104, 106, 116), 0.1, -0.8)
    with canvas.placed(0, 5.9, 2.7):
        _shoulders(canvas, CARVED)
        _head(canvas, CARVED)
    canvas.stroke(sharp("1.2,7.6 .9,6.9 1.3,6.2 1.1,5.2 1.4,4.6"), 0.06, LINE)
    parts.crag(canvas, "-6.2,-.3 -5,3 -3.4,3.2 -1.6,1 0,-.3")
    parts.crag(canvas, "1,-.3 2.8,1.8 4.6,2.4 6.2,-.3")
    parts.vines(canvas, -2.4, 10.2, 0.9, 3)
    parts.vines(canvas, 3.2, 9, 0.5, 3)
    parts.moss(canvas, -4.2, 3.1, 0.8)
    parts.moss(canvas, -0.8, 11.8, 1.2)


def cistern(canvas: Painting) -> None:
    """A great head, sunk to its chin and leaning."""
    with canvas.placed(0.4, 3, 4, 20):
        _head(canvas, VERDIGRIS)
        canvas.stroke(sharp("-.3,.7 -.2,.5 -.34,.36 -.26,.2"), 0.022, LINE)
        canvas.stroke(".4,0 .34,-.3 .22,-.9", 0.1, parts.GREEN, (1, 0.7, 0.2), 0.8, 0.5)
    parts.vines(canvas, -3, 6, 0.9, 3.4)
    parts.vines(canvas, 1.2, 7, 0.7, 1.6)
    parts.moss(canvas, -1.6, 8.6, 0.9, 24)
    for x, y in ((-4.8, 1.5), (-3.6, 0.8), (4.4, 1.8), (5.4, 0.9), (3.2, 0.6)):
        canvas.line([(x - 0.2, 0), (x, y)], 0.06, parts.GREEN)
        canvas.form(arc(x, y, 0.8, 0.22), parts.SAGE, 0.05)
    for x, y in ((-4.1, 2.3), (5.2, 2.5)):
        canvas.line([(x + 0.2, 0), (x, y)], 0.06, parts.GREEN)
        for turn in (30, 150, 60, 120, 90):
            canvas.stroke([(x, y), toward(x, y, turn, 0.75)], 0.32, parts.BLUSH if turn % 60 else parts.PINK, LEAF)


def quarry(canvas: Painting) -> None:
    """A giant whose right half is still rock, in its scaffold."""
    parts.crag(canvas, "-3,-.3 -2,9 -.4,12.4 2.8,12 4.4,9 5.4,4 6,-.3", DARK_STONE)
    with canvas.placed(-0.6, 8.6, 2.2):
        _shoulders(canvas, CARVED)
        _head(canvas, CARVED)
        canvas.form("-1.75,-2.9 -1.3,-2.4 -.9,-2.5 -.9,-2.9 -1.4,-3.4", CARVED, 0.07)
        for index, x in enumerate(np.linspace(-1.28, -0.8, 4)):  # A raised hand.
            canvas.limb([(x, -2.3), (x - 0.02, -1.5 - 0.09 * abs(index - 1.8))], 0.18, 0.13, CARVED, 0.05)
        canvas.limb("-.8,-2.5 -.56,-2.3 -.5,-2", 0.22, 0.13, CARVED, 0.05)
        canvas.form("-1.36,-2.15 -1,-2.1 -.7,-2.18 -.74,-2.6 -1.05,-2.75 -1.34,-2.55", CARVED, 0.04)
    parts.crag(canvas, "-2.6,-.3 -.8,2.4 -.2,5 .7,6.6 .3,8.4 .6,10 0,11.8 2.4,11.4 3.8,8 4.6,3.6 5.6,-.3")
    for x, top in ((1.6, 10.6), (3.6, 11), (5.6, 8.4)):
        beam(canvas, (x, 0), (x + 0.1, top), 0.16, THATCH)
    for y in (2.6, 5.2, 7.8):
        beam(canvas, (1, y), (6.2, y + 0.1), 0.16, THATCH)
        beam(canvas, (1.6, y - 2.6), (5.6, y), 0.11, THATCH)
    beam(canvas, (0.6, 10), (5.6, 10.5), 0.16, THATCH)
    parts.rope(canvas, "5.2,10.4 5.2,9.6", 0.08)
    block(canvas, 4.8, 9, 5.6, 9.6)
    for left, bottom in ((-5.6, 0), (-4.1, 0), (-5, 0.95)):
        block(canvas, left, bottom, left + 1.45, bottom + 0.95)


def graveyard(canvas: Painting) -> None:
    """A turtle that bears a stele."""
    with canvas.placed(-4.6, 0, 0.9):
        parts.tree(canvas, ("0,-.2 -.4,2.6 .3,5 -.2,7.4", 0.8))
    block(canvas, -1.9, 3, 1.3, 9.4, DARK_STONE)
    block(canvas, -1.55, 3.9, 0.95, 9.05, (120, 122, 130))
    for x in (-1.05, -0.3, 0.45):
        for y in np.arange(4.5, 8.9, 0.68):
            parts.writing(canvas, x, y, 0.48, CARVED)
    parts.roof(canvas, -0.3, 9.6, 2.7, 1.1)
    canvas.limb("-3.4,1.4 -4.4,1 -5,1.4", 0.6, 0.08, STONE)
    for x, y in ((3.2, 3), (3.6, 3.5), (4.1, 4)):  # A dragon's mane.
        canvas.form([(x + 0.4, y - 0.5), (x - 0.2, y), *[(x - 0.7, y + 0.7)] * 2, (x + 0.5, y + 0.1)], DARK_STONE)
    canvas.form("2,1 3.8,1.3 4.6,2.3 5.8,2.5 6.1,2.9 6.1,2.9 6.2,3.5 5.5,3.7 4.6,4.2 3.9,3.9 3.3,3 2,2.7", STONE, 0.1)
    canvas.stroke("6.1,2.95 5.3,2.9 4.7,3 4.5,2.8", 0.12, LINE)
    for x in (5.1, 5.75):
        canvas.form(sharp([(x - 0.13, 2.95), (x + 0.13, 2.95), (x, 2.55)]), parts.SILK, 0.04, 0.2)
    canvas.stroke("4.55,3.62 4.85,3.5 5.2,3.5", 0.16, LINE, LEAF)
    canvas.stroke("4.2,4 4.8,3.8 5.35,3.62", 0.13, SHADOW, LEAF)
    canvas.stroke(arc(5.9, 3.35, 0.12, 0.1, -40, 220), 0.06, LINE)
    for x in (3.1, 3.45, 3.8):
        canvas.stroke([(x - 0.2, x - 0.5), (x + 0.15, x - 1.1), (x + 0.3, x - 1.7)], 0.06, LINE, LEAF)
    for x in (-2.6, 2):
        canvas.form(np.add(sharp("-.6,1.6 .6,1.6 .7,.6 1.2,0 -.7,0"), (x, 0)), STONE)
        for toe in (0.1, 0.45, 0.8):
            canvas.line([(x + toe - 0.1, 0.4), (x + toe, 0)])
    canvas.form("-3.8,1.3 -3.8,1.3 -2.8,3 -.3,3.7 2.2,3.1 3.2,1.5 3.2,1.5 -.3,1", VERDIGRIS, 0.11, 1.2)
    with canvas.clipped():
        for column in range(-4, 4):
            for row in range(3):
                centre = column * 1.05 + 0.2, 1.6 + row * 1.2 + column % 2 * 0.6
                for radius, width in ((0.69, 0.07), (0.4, 0.03)):
                    canvas.line(sharp([toward(*centre, turn, radius) for turn in range(0, 361, 60)]), width, alpha=0.6)
    canvas.limb("-3.9,1.35 -.3,1.05 3.3,1.5", 0.4, 0.4, STONE)
    parts.vines(canvas, -1.6, 9.4, 0.4, 2)
    parts.moss(canvas, -2.4, 3.2, 0.5)
    parts.moss(canvas, 1.8, 3.3, 0.5)
    parts.boulder(canvas, -0.4, 1.2, 0.9)
    parts.grass(canvas, -3.6, 0.8, 3.8)


def _soldier(canvas: Painting, colour: Rgb, has_head: bool) -> None:
    """It is 7 tiles tall, with a halberd."""
    beam(canvas, (1.15, 0), (1.15, 8), 0.12)
    canvas.form("1.15,9 1.15,9 1.32,8.2 1.9,8.1 1.9,8.1 1.3,7.8 1,7.9", parts.BRONZE, 0.05)
    for side in (-1, 1):
        canvas.limb([(side * 0.42, 2.4), (side * 0.42, 0.2)], 0.7, 0.45, colour)
        block(canvas, side * 0.45 - 0.36, 0, side * 0.45 + 0.36, 0.32, colour)
    canvas.form(mirrored(sharp(".7,4 1.08,1.8")), colour)
    canvas.form(mirrored(".4,5.6 .9,5.3 .74,4 .86,3 .86,3 .3,2.7"), colour)
    with canvas.clipped():
        for y in np.arange(2.9, 5.2, 0.36):
            canvas.line([(-1, y + 0.06), (0, y - 0.05), (1, y + 0.06)], 0.04)
            for x in np.arange(-0.8, 0.9, 0.32):
                canvas.line([(x, y), (x, y + 0.3)], 0.03, alpha=0.5)
    canvas.limb("-.85,5.3 -1.1,4.3 -.95,3.2", 0.55, 0.36, colour)
    canvas.limb(".85,5.3 1.05,4.5 1.15,4.1", 0.55, 0.4, colour)
    canvas.form(arc(1.15, 4, 0.22, 0.22), colour, 0.05)
    canvas.form(arc(0, 5.55, 0.52, 0.2), colour, 0.06)
    if has_head:
        canvas.form(arc(0.22, 6.9, 0.22, 0.24), SHADOW, 0.05)
        canvas.form(arc(0, 6.2, 0.44, 0.56), colour, 0.06, 0.8)
        canvas.wash("-.46,6.3 -.3,6.72 .3,6.72 .46,6.3 .3,6.5 -.3,6.5", SHADOW)
        for side in (-1, 1):
            canvas.stroke([(side * 0.08, 6.24), (side * 0.33, 6.3)], 0.08, LINE, LEAF)
            canvas.stroke([(0, 5.98), (side * 0.15, 5.96), (side * 0.28, 5.86)], 0.06, LINE)


def crypt(canvas: Painting) -> None:
    """Two ranks of clay soldiers."""
    for x in (-4.4, -1.5, 1.4, 4.3):
        with canvas.placed(x, 1.3, 0.92):
            _soldier(canvas, (156, 140, 130), has_head=True)
    canvas.pixels *= 0.7
    for index, x in enumerate((-5.8, -2.9, 0, 2.9, 5.7)):
        with canvas.placed(x, 0, 0.98, -5 * (index == 3)):
            _soldier(canvas, CLAY, has_head=index != 3)
    parts.boulder(canvas, 4.3, 0.6, 0.9)


LANDMARKS = cliff, cistern, quarry, graveyard, crypt
