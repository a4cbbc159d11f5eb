"""The landmarks that turn, ring or fly."""

import numpy as np

from art.canvas import LEAF, WHITE, Rgb, arc, curve, toward
from art.landmarks import parts
from art.landmarks.parts import AMBER, BRONZE, HONEY, INDIGO, LACQUER, SHADOW, SILK, THATCH, TIMBER, beam, block, roof
from art.painting import LINE, Painting, mirrored, sharp


def _wheel(canvas: Painting, radius: float, spokes: int, width: float) -> None:
    for turn in np.linspace(8, 368, spokes, endpoint=False):
        beam(canvas, (0, 0), toward(0, 0, turn, radius), width * 0.6)
    for share in (1, 0.62):
        rim = arc(0, 0, radius * share, radius * share, 0, 360)
        canvas.line(rim, width * share + 0.1)
        canvas.line(rim, width * share, TIMBER, 1)
    canvas.form(arc(0, 0, radius * 0.14, radius * 0.14), TIMBER)
    canvas.dot(0, 0, radius * 0.05, LINE)


def terraces(canvas: Painting) -> None:
    """A water wheel, whose bamboo tubes fill a flume."""
    for x in (3.6, 6.2):
        beam(canvas, (x - 0.5, 0), (x, 8.2), 0.2, THATCH)
        beam(canvas, (x + 0.6, 0), (x, 8.2), 0.2, THATCH)
    parts.falling_water(canvas, 6.9, 7.9, 0.22)
    beam(canvas, (0, 8.7), (6.9, 7.9), 0.45)
    with canvas.placed(-1, 5.2):
        for turn in range(8, 368, 20):
            with canvas.placed(0, 0, turn=turn):
                block(canvas, 4.2, -0.22, 5.2, 0.22, THATCH)
                beam(canvas, (4.3, -0.55), (5.1, 0.6), 0.26, parts.SAGE)
        _wheel(canvas, 4.5, 18, 0.26)
        for turn in (48, 68, 88):
            x, y = toward(0, 0, turn, 5.1)
            canvas.stroke([(x, y), (x + 0.3, y - 0.4), (x + 0.35, 3.3)], 0.18, WHITE, LEAF, 0.4, 0.8)
    for x in (-3.6, 1.6):
        beam(canvas, (x, 0), (-1, 5.5), 0.42)
        parts.boulder(canvas, x, 1.1, 1.3)
    canvas.form(arc(-1, 5.2, 0.4, 0.4), BRONZE)
    parts.falling_water(canvas, -1, 0.6, 1.2)
    parts.grass(canvas, -5, 3, 5.4)


def shaft(canvas: Painting) -> None:
    """A winding wheel on its frame, with a bucket on the rope."""
    for low, high in ((0.6, 3.2), (3.2, 5.6), (5.6, 7.8)):
        for side in (-1, 1):
            beam(canvas, (side * (3 - low * 0.24), low), (-side * (3 - high * 0.24), high), 0.2)
        beam(canvas, (high * 0.24 - 3.5, high), (3.5 - high * 0.24, high), 0.32)
    with canvas.placed(0, 9):
        _wheel(canvas, 2.8, 10, 0.4)
    for side in (-1, 1):
        canvas.limb([(side * 3.1, 0), (side * 1.1, 7.8), (0, 9.1)], 0.55, 0.4, TIMBER)
        block(canvas, side * 3 - 0.7, 0, side * 3 + 0.7, 0.8)
    canvas.form(arc(0, 9, 0.45, 0.45), BRONZE)
    parts.rope(canvas, np.vstack([(-4.9, 1.4), (-3.9, 5.6), arc(0, 9, 3.05, 3.05, 165, 0), (3.1, 7), (3.1, 5.6)]), 0.18)
    with canvas.placed(-4.4, 1.1):
        _wheel(canvas, 1.1, 6, 0.24)
    with canvas.placed(3.1, 4.2):
        canvas.line(sharp("-.7,.4 0,1.5 .7,.4"))
        parts.boulder(canvas, 0, 0.65, 0.65, 0.2)
        canvas.form(mirrored(sharp(".8,.4 .6,-.8")), TIMBER)
        for y in (0.15, -0.5):
            canvas.line([(-0.72, y), (0.72, y)], 0.09)
    parts.lantern(canvas, -2.1, 5.5, 0.6)
    parts.boulder(canvas, 4.4, 1, 1.1)


def belfry(canvas: Painting) -> None:
    """A great bell in its frame."""
    for side in (-1, 1):
        beam(canvas, (side * 4.2, 0.6), (side * 3.8, 9.6), 0.62, LACQUER)
        beam(canvas, (side * 3.9, 7.2), (side * 2.4, 8.9), 0.3, LACQUER)
    beam(canvas, (-4.9, 8.9), (4.9, 8.9), 0.6, LACQUER)
    roof(canvas, 0, 9.7, 6, 1.9, 0.5)
    canvas.line(arc(0, 8, 0.45, 0.8, -20, 200), 0.26)
    lip = "2.5,2.3 2.5,2.3 1.9,2.5 1.3,2.15 .6,2.45"
    canvas.form(mirrored(f".7,8 1.55,7.4 1.9,5.6 2.05,3.6 {lip}"), BRONZE, 0.11, 1.2)
    with canvas.clipped():
        for y in (7.2, 6.95, 4.9, 4.7, 3.3, 3.05):
            canvas.line([(-2.6, y + 0.15), (0, y - 0.1), (2.6, y + 0.15)])
        for x in (-1.4, -0.95, -0.5, 0.5, 0.95, 1.4):
            parts.writing(canvas, x * 1.15, 4, 0.42)
            for y in (5.35, 5.85, 6.35):
                canvas.form(arc(x, y, 0.13, 0.13), THATCH, 0.04)
        canvas.stroke("-1.1,7.4 -1.5,5.6 -1.7,3", 0.3, WHITE, LEAF, 0.7, 0.4)
    canvas.form(arc(0, 3.9, 0.3, 0.3), AMBER, 0.05)
    for x in (3.1, 4.8):
        parts.rope(canvas, [(x, 8.7), (x, 4.1)], 0.11)
    beam(canvas, (2.5, 4), (5.8, 4), 0.55)
    parts.rope(canvas, "5.3,3.8 5.4,2.6 5.25,1.6", 0.13)
    parts.steps(canvas, 5.5, 2)


def sluice(canvas: Painting) -> None:
    """A water gate between two towers, half raised."""
    block(canvas, -2.6, 0, 2.6, 6, SHADOW)
    parts.falling_water(canvas, 0, 3.4, 2.2)
    for y in np.arange(3.2, 6.4, 0.55):
        block(canvas, -2.6, y, 2.6, y + 0.55, TIMBER)
    for x in (-1.5, 1.5):
        block(canvas, x - 0.16, 3.1, x + 0.16, 6.6, BRONZE)
        parts.rope(canvas, [(x, 6.5), (x, 8.4)], 0.16)
    beam(canvas, (-3.6, 8.4), (3.6, 8.4), 0.5)
    with canvas.placed(0, 8.3):
        _wheel(canvas, 1.1, 8, 0.2)
    for flip in (False, True):
        with canvas.placed(0, 0, flip=flip):
            for x in (3, 4.4):
                beam(canvas, (x, 7), (x, 9.8), 0.3, LACQUER)
            parts.masonry(canvas, sharp("2.4,0 2.4,7 5,7 5.8,0"))
            block(canvas, 2.2, 6.9, 5.2, 7.35)
            parts.falling_water(canvas, 4, 4.1, 0.16)
            with canvas.placed(4, 4.6):  # A spout like a beast's head.
                canvas.form(mirrored(".3,.5 .7,.8 .7,.8 .65,.1 .4,-.55"), BRONZE)
                canvas.dot(0, -0.32, 0.2, LINE)
                for x in (-0.28, 0.28):
                    canvas.stroke([(x * 1.6, 0.3), (x * 0.4, 0.12)], 0.16, LINE, LEAF)
            parts.vines(canvas, 4.6, 6.9, 0.5, 1.6)
    roof(canvas, 0, 9.9, 6, 1.4, 0.66)


def _kite(canvas: Painting, kind: int, colour: Rgb) -> None:
    """A diamond, a butterfly or a carp."""
    for x in (-0.12, 0.12):
        canvas.stroke([(x, -0.5), (x + 0.4, -1.3), (x * 3 + 0.3, -2), (x * 3 + 1, -2.8)], 0.12, colour, (1, 1, 0.3))
    if kind == 0:
        canvas.form(sharp("0,1 .75,.25 0,-.9 -.75,.25"), SILK, 0.05, 0.4, 0.3)
        canvas.wash(sharp("0,1 .75,.25 -.75,.25 0,-.9"), colour)
    elif kind == 1:
        for side in (-1, 1):
            canvas.form(np.multiply([(0, 0), (0.7, -0.15), (0.65, -0.8), (0.15, -0.6)], (side, 1)), SILK, 0.05, 0.4)
            canvas.form(np.multiply([(0, 0), (0.4, 0.7), (1.15, 0.8), (0.9, 0.05)], (side, 1)), colour, 0.05, 0.4)
            canvas.dot(side * 0.7, 0.45, 0.17, SILK)
            canvas.stroke([(0, 0.3), (side * 0.1, 0.8), (side * 0.3, 1)], 0.04, LINE)
        canvas.stroke("0,.45 0,-.6", 0.2, LINE, LEAF)
    else:
        canvas.form(mirrored(".15,1 .48,.4 .16,-.55 .55,-1.1 .55,-1.1 .05,-.85"), colour, 0.05, 0.5)
        for x, y in ((-0.18, 0.2), (0.18, 0.2), (0, -0.02), (0, -0.3)):
            canvas.line(arc(x, y, 0.16, 0.14, 180, 360), 0.05, SILK)
        for x in (-0.22, 0.22):
            canvas.dot(x, 0.62, 0.14, SILK)
            canvas.dot(x, 0.62, 0.06, LINE)


def kite_field(canvas: Painting) -> None:
    """Tall poles with kites tied to them, and pennants between."""
    colours = INDIGO, AMBER, parts.PINK, BRONZE, HONEY
    for string in ("-5,6 -3.2,5.6 -1.4,7.6", "-1.4,6.4 .6,4.6 2.8,4.8", "-5,3.6 -3,3 -1.4,3.8"):
        canvas.line(string, 0.035)
        for index, (x, y) in enumerate(curve(string)[2:-1:3]):
            canvas.wash(sharp([(x - 0.18, y), (x + 0.2, y), (x + 0.12, y - 0.6)]), colours[index % 5])
    poles = (-5, 7.4, -3.9, 10.4), (-1.4, 9, 0.9, 12), (2.8, 5.8, 5, 8.8), (-1.4, 6.4, 1.7, 8)
    for index, (x, top, kite_x, kite_y) in enumerate(poles):
        canvas.line([(x, top), ((x + kite_x) / 2 + 0.3, (top + kite_y) / 2 - 0.3), (kite_x, kite_y)], 0.035)
        with canvas.placed(kite_x, kite_y, (1.1, 1.5, 1.3, 0.7)[index], -18 + index * 7):
            _kite(canvas, index % 3, colours[(0, 2, 1, 3)[index]])
    for x, top, _, _ in poles[:3]:
        canvas.limb([(x - 0.2, 0), (x - 0.15, top / 2), (x, top + 0.2)], 0.3, 0.14, THATCH)
        for y in np.arange(1, top, 1.1):
            canvas.line([(x - 0.34 + y / top * 0.2, y), (x - 0.06 + y / top * 0.15, y)])
        parts.boulder(canvas, x - 0.2, 0.8, 1)
    parts.grass(canvas, -4, -2.6, 0, 1.6, 3.8)


def chasm(canvas: Painting) -> None:
    """A dragon kite of many discs, caught on a crag."""
    path = curve("5.6,2 3.6,1.8 4.2,4.4 1.6,5.2 -2.6,4.2 -4.8,6 -3.6,8.4 -.6,8.2 1.2,9.8 2.6,11", steps=4)
    parts.crag(canvas, ".4,-.3 1.4,3.4 2.6,3.8 3.6,-.3")
    parts.crag(canvas, "-4,-.3 -3,4 -2.7,8 -1.8,11 -.8,10.4 -.2,6 .8,3 1.6,-.3")
    parts.pine(canvas, -2, 10, 0.6, flip=True)
    canvas.line(path, 0.05)
    for index, ((x, y), (dx, dy)) in enumerate(zip(path, np.gradient(path, axis=0), strict=True)):
        with canvas.placed(x, y, 0.55 + 0.45 * index / len(path), float(np.degrees(np.arctan2(dy, dx)))):
            canvas.line("0,-1.1 0,1.1", 0.04)
            for side in (-1, 1):
                canvas.stroke([(0, side * 0.6), (-0.15, side), (-0.55, side * 1.4)], 0.26, SILK, LEAF, 0.4)
            canvas.form(arc(0, 0, 0.5, 0.62), INDIGO if index % 4 else HONEY, 0.05, 0.5, 0.3)
            canvas.line(arc(0, 0, 0.26, 0.36, 90, 270), 0.08, SILK)
    with canvas.placed(3, 11.2, 1.15, -8):
        for turn in range(110, 260, 24):
            canvas.stroke([(0, 0), toward(0, 0, turn - 12, 0.8), toward(0, 0, turn, 1.35)], 0.4, AMBER, LEAF)
        for antler in (".1,.5 -.2,1.3 -.9,1.9", "-.15,1.2 .15,1.8", ".4,.5 .4,1.2 .1,1.5"):
            canvas.stroke(antler, 0.17, TIMBER, (1, 0.8, 0.3))
        canvas.form("0,-.3 .8,-.5 1.6,-.85 1.6,-.85 1.3,-1 .2,-.8", BRONZE, 0.06)
        for x in (0.9, 1.25, 1.6):
            canvas.wash(sharp([(x - 0.13, -0.1), (x + 0.13, -0.1), (x, -0.48)]), WHITE)
        canvas.form("-.5,0 -.2,.6 .5,.7 1,.3 1.6,.5 2,.25 1.85,-.15 .8,-.2 0,-.6", BRONZE, 0.07)
        canvas.form(".15,.42 .15,.42 .55,.38 .8,.2 .8,.2 .4,.14", HONEY, 0.05, 0.2)
        canvas.dot(0.5, 0.27, 0.08, LINE)
        canvas.stroke(".1,.62 .5,.56 .85,.36", 0.16, AMBER, LEAF)
        for whisker in ("1.7,.3 2.3,.8 2.2,1.4 2.7,1.7", "1.7,0 2.4,-.3 2.3,-1.1 2.8,-1.5"):
            canvas.stroke(whisker, 0.08, AMBER)
    parts.cloud(canvas, -3.8, 1.8, 1.8)


LANDMARKS = terraces, shaft, belfry, sluice, kite_field, chasm
