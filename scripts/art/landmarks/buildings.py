"""The landmarks that are gates, houses and towers."""

import numpy as np

from art.canvas import LEAF, WHITE, arc, toward
from art.landmarks import parts
from art.landmarks.parts import (
    AMBER,
    BRONZE,
    HONEY,
    INDIGO,
    LACQUER,
    PLASTER,
    SHADOW,
    THATCH,
    TIMBER,
    beam,
    block,
    roof,
)
from art.motifs import blossom
from art.painting import LINE, STONE, Painting, mirrored, rectangle, sharp


def _lintel(canvas: Painting, left: float, right: float, y: float, colour: tuple[int, int, int] = STONE) -> None:
    """A beam that is carved with a key pattern."""
    block(canvas, left, y, right, y + 0.6, colour)
    for x in np.arange(left + 0.3, right - 0.5, 0.62):
        canvas.line(sharp("0,.14 0,.46 .38,.46 .38,.14 .17,.14 .17,.3") + np.array([x, y]), 0.04, alpha=0.6)


def start(canvas: Painting) -> None:
    """A memorial arch, whose right side has fallen."""
    _lintel(canvas, -5.4, -2, 4.4)
    _lintel(canvas, -5.4, -2, 5.6)
    for x, top in ((-5, 6.4), (-2.1, 9), (2.1, 9)):
        block(canvas, x - 0.36, 0, x + 0.36, top)
    canvas.form(sharp("4.64,0 4.64,3.9 4.9,3.5 5.1,3.7 5.36,3 5.36,0"))
    canvas.form(sharp("2.4,4.4 2.4,5 3.7,5 3.4,4.75 3.5,4.4"))
    for x in (-5, -2.1, 2.1, 5):
        block(canvas, x - 0.62, 0, x + 0.62, 0.9)
        canvas.form(arc(x, 1.3, 0.56, 0.56))
        canvas.stroke(arc(x, 1.3, 0.3, 0.3, 0, 300), 0.06, LINE)
    for side in (-1, 1):
        canvas.form(np.multiply(sharp("1.74,6.3 .7,6.3 1.1,5.95 1.4,5.9 1.74,5.3"), (side, 1)))
        for y in np.arange(2.5, 5.2, 0.6):
            parts.writing(canvas, side * 2.1, y, 0.4)
    _lintel(canvas, -2.8, 2.8, 6.3)
    _lintel(canvas, -2.8, 2.8, 8.2)
    parts.plaque(canvas, 0, 7.55, 1.2)
    roof(canvas, -3.95, 6.55, 2.2, 0.95)
    roof(canvas, 0, 9.2, 4, 1.5)
    with canvas.placed(4.6, 0.9, turn=-27):
        roof(canvas, 0, 0, 2.2, 0.95)
    parts.vines(canvas, -2, 8.8, 0.7, 3)
    parts.vines(canvas, 3, 5, 0.5, 2.2)
    parts.vines(canvas, -4.6, 5, 0.5, 1.8)
    parts.boulder(canvas, 3.2, 0.9, 1)
    parts.grass(canvas, -5.6, -2.9, 1.4, 5.6)


def duellist(canvas: Painting) -> None:
    """A gate, and the swords of those who came before."""
    for x in (-2.9, 2.9):
        beam(canvas, (x * 1.06, 0), (x, 8.6), 0.62, LACQUER)
        beam(canvas, (x * 1.55, 0), (x * 1.5, 4.4), 0.36, LACQUER)
        beam(canvas, (x * 0.85, 3.3), (x * 1.7, 3.3), 0.28, LACQUER)
        roof(canvas, x * 1.42, 4.6, 1.3, 0.6)
        block(canvas, x * 1.06 - 0.55, 0, x * 1.06 + 0.55, 0.8)
    _lintel(canvas, -4, 4, 6.6, LACQUER)
    _lintel(canvas, -3.6, 3.6, 8.1, LACQUER)
    parts.plaque(canvas, 0, 7.65, 0.85)
    roof(canvas, 0, 9, 5.2, 1.6, 0.62)
    for x in (-2, 2):
        parts.lantern(canvas, x, 6.6, 0.8)
    for x in (-6.3, -5.5, -4.1, -2.2, -1.3, 1.5, 2.4, 3.9, 5.3, 6.2):
        with canvas.placed(x, 0, canvas.uniform(0.7, 1.05), canvas.uniform(-16, 16)):
            canvas.form(sharp("-.1,-.2 -.13,2.3 .13,2.3 .1,-.2"), parts.SILK, 0.05, rough=0.3)
            canvas.line("0,0 0,2.3", 0.025)
            canvas.line("0,2.3 0,3", 0.13)
            canvas.stroke("-.38,2.4 0,2.3 .38,2.4", 0.16, AMBER, (0.5, 1, 0.5))
            canvas.stroke("0,3 .3,3 .6,2.7 1,2.66", 0.13, parts.PINK if x < 2 else INDIGO, dry=0.3)
    parts.grass(canvas, -6, -3.8, -1.7, 2, 5.6)


def _hall(canvas: Painting, half: float, tall: float, bays: int) -> None:
    """A timber frame with a lit window in each bay."""
    block(canvas, -half, 0, half, tall, PLASTER)
    width = 2 * half / bays
    for left in np.arange(bays) * width - half:
        parts.lattice(canvas, left + width * 0.24, tall * 0.3, left + width * 0.76, tall * 0.76)
    for x in np.linspace(-half, half, bays + 1):
        beam(canvas, (x, 0), (x, tall), 0.22, LACQUER)


def _railing(canvas: Painting, half: float, y: float) -> None:
    for x in np.linspace(-half, half, round(half * 5)):
        canvas.line([(x, y), (x, y + 0.5)], 0.06)
    for up in (0, 0.5):
        beam(canvas, (-half - 0.1, y + up), (half + 0.1, y + up), 0.14, LACQUER)


def temple(canvas: Painting) -> None:
    """A pagoda of five storeys."""
    parts.pine(canvas, -3.4, 0, 1.05, flip=True)
    storeys = [(1.1 + index * 2.1, 2.2 - index * 0.3) for index in range(5)]
    for y, half in storeys:
        with canvas.placed(0, y):
            _hall(canvas, half, 1.5, 3)
    for y, half in storeys:
        roof(canvas, 0, y + 1.5, half + 1.5, 0.7 if half > 1.1 else 1.1, 0.5 if half > 1.1 else 0.08)
        for side in (-1, 1):
            parts.lantern(canvas, side * (half + 1.35), y + 1.7, 0.3)
    canvas.line("0,12 0,13.9", 0.09)
    for index in range(4):
        canvas.form(arc(0, 12.5 + index * 0.28, 0.36 - index * 0.07, 0.1), AMBER, 0.04)
    parts.steps(canvas, 3.8, 3, 0.37)


def lantern_witch(canvas: Painting) -> None:
    """The great lantern, on a lotus altar."""
    canvas.glow(0, 7.2, 6, HONEY, 0.9)
    for side in (-1, 1):
        with canvas.placed(0, 0, flip=side < 0):
            parts.rope(canvas, "2.2,10.3 3.2,8.4 4.7,7.8", 0.12)
            block(canvas, 4.4, 0.4, 5.1, 7.6)
            for y in np.arange(2.2, 7.2, 0.7):
                parts.writing(canvas, 4.75, y, 0.42)
            roof(canvas, 4.75, 7.9, 1.1, 0.6, 0.1)
            for index in range(3):
                parts.lantern(canvas, 5.8, 8.1 - index * 1.1, 0.6, 0.4)
            for x, y in ((2.7, 9), (3.3, 8.3), (3.9, 7.95)):
                canvas.form(rectangle(x - 0.13, y - 0.9, x + 0.13, y), parts.SILK, 0.04, 0.3)
            canvas.limb(".9,4.3 1.5,3.4 1.3,2.4", 0.3, 0.3, BRONZE)
    canvas.line("0,12 0,10.4", 0.14)
    canvas.form(mirrored("1.2,10 1.2,10 2.3,8.8 2.6,7.2 2.2,5.5 1.2,4.5 1.2,4.5"), HONEY, 0.09, 0.5, 0.4)
    with canvas.clipped():
        canvas.glow(0, 7.1, 2.6, WHITE, 1)
        for x in np.linspace(-2.2, 2.2, 7):
            canvas.line([(x * 0.45, 10), (x * 0.9, 8.8), (x, 7.2), (x * 0.86, 5.5), (x * 0.45, 4.5)], 0.06, AMBER)
    for turn in (90, 210, 330):  # The three souls.
        canvas.stroke(arc(0, 7.2, 0.9, 0.9, turn, turn + 105), 0.6, AMBER, (1, 0.8, 0.4, 0), alpha=0.8)
        canvas.dot(*toward(0, 7.2, turn, 0.9), 0.31, AMBER)
    roof(canvas, 0, 10.1, 2.5, 0.9, 0.15)
    block(canvas, -1.3, 4.1, 1.3, 4.55, BRONZE)
    block(canvas, -1.2, 1.5, 1.2, 2.8)
    for turn in (-70, 70, -46, 46, -22, 22, 0):
        with canvas.placed(-turn / 55, 2.5, turn=turn * 0.8):
            canvas.form("0,-.2 .55,.5 0,1.5 0,1.5 -.55,.5", parts.BLUSH, 0.06, 0.7, 0.3)
    parts.steps(canvas, 5, 4)
    canvas.form("0,12.7 0,12.7 .36,11.9 0,11.55 -.36,11.9", AMBER)


def ending(canvas: Painting) -> None:
    """A small house under a plum tree."""
    with canvas.placed(-2.2, 0):
        canvas.stroke("-1.6,5.5 -1.2,6.4 -1.9,7.4 -1.1,8.6", 0.5, WHITE, (0.2, 1, 0.8, 0), 0.6, 0.7)
        block(canvas, -1.9, 4.5, -1.3, 5.8)
        _hall(canvas, 3, 3.6, 3)
        block(canvas, -0.7, 0.3, 0.7, 2.8, TIMBER)
        canvas.line("0,.3 0,2.8")
        roof(canvas, 0, 3.7, 4.3, 1.6, 0.66)
        parts.steps(canvas, 3.5, 1)
        parts.lantern(canvas, -3.7, 3.9, 0.65)
    places = parts.tree(
        canvas, ("3.6,3.6 2.6,5.6 1,6.8", 0.55), ("4.1,2.6 5.2,4 5.6,5.6", 0.5), ("3.6,-.2 4.2,2 3.5,4.2 4,7", 1.1)
    )
    for x, y in places[::2]:
        canvas.dot(x, y, 0.45, parts.BLUSH, 0.3, bleed=0.14)
    for x, y in places:
        for petal in (parts.PINK, parts.BLUSH):
            blossom(canvas, x + canvas.uniform(-0.25, 0.25), y + canvas.uniform(-0.25, 0.25), 0.13, petal, AMBER)
    parts.boulder(canvas, 5.2, 0.9, 1)
    parts.grass(canvas, 2.4, 4.3, -6)


def village(canvas: Painting) -> None:
    """A lantern-maker's shop."""
    beam(canvas, (6, 0), (6, 9), 0.18)
    beam(canvas, (4.9, 8.6), (6.9, 8.6), 0.12)
    for index in range(3):
        parts.lantern(canvas, 6.7, 8.6 - index * 1.15, 0.7, 0.25)
    canvas.form("5,8.5 5,8.5 5.8,8.5 5.8,8.5 5.75,5.4 5.75,5.4 5.4,5.8 5,5.4 5,5.4", INDIGO, 0.05)
    for y in (8, 7.3, 6.6):
        parts.writing(canvas, 5.4, y, 0.5, PLASTER)
    with canvas.placed(-0.5, 0):
        with canvas.placed(0, 5):
            _hall(canvas, 2.9, 3, 3)
        roof(canvas, 0, 8.1, 4.4, 1.6)
        block(canvas, -4, 0, 4, 4.3, PLASTER)
        block(canvas, -3.6, 1.2, 1.2, 3.9, SHADOW)
        parts.lattice(canvas, 2, 0.3, 3.4, 3.2)
        for index, x in enumerate(np.linspace(-3.1, 0.7, 5)):
            parts.lantern(canvas, x, 3.9, 0.7, 0.3 + index % 2 * 0.7, (HONEY, parts.BLUSH, parts.WATER)[index % 3])
        block(canvas, -3.8, 0, 1.4, 1.3, TIMBER)
        for x in (-4, 1.5, 4):
            beam(canvas, (x, 0), (x, 4.3), 0.3, LACQUER)
        roof(canvas, 0, 4.3, 5.4, 0.95, 0.6)
        _railing(canvas, 3.2, 5.4)
        parts.plaque(canvas, 2.7, 3.65, 0.85)
        for x, y in ((-5.1, 4.6), (5.1, 4.6), (-4.1, 8.6), (4.1, 8.6)):
            parts.lantern(canvas, x, y, 0.75)
    for x, radius in ((-5.3, 0.6), (4.4, 0.5)):  # Frames that wait for their paper.
        for share in (1, 0.65, 0.25):
            canvas.line(arc(x, radius, radius * share, radius, 0, 360), 0.05, TIMBER)


def hermitage(canvas: Painting) -> None:
    """A thatched hut on stilts, under a pine."""
    parts.pine(canvas, 4, 0, 2.1, flip=True)
    with canvas.placed(-1.4, 0):
        for x in (-2.6, -0.9, 0.9, 2.6):
            beam(canvas, (x * 1.05, 0), (x, 1.5), 0.22)
        block(canvas, -2.6, 1.3, 2.6, 4.4, PLASTER)
        canvas.form(arc(-1.1, 2.8, 0.85, 0.85), HONEY, 0.12, 0.3, 0.3)
        with canvas.clipped():
            for offset in (-0.4, 0, 0.4):
                canvas.line([(-1.1 + offset, 1.8), (-1.1 + offset, 3.8)], 0.04)
                canvas.line([(-2, 2.8 + offset), (0, 2.8 + offset)], 0.04)
        block(canvas, 0.6, 1.3, 1.9, 3.7, SHADOW)
        block(canvas, 0.6, 2.7, 1.9, 3.7, INDIGO)
        for x in (-2.6, 0.2, 2.6):
            beam(canvas, (x, 1.3), (x, 4.4), 0.2)
        beam(canvas, (-3.2, 1.3), (3.2, 1.3), 0.26)
        for half, low, high in ((3.9, 3.9, 5.8), (2.9, 5, 6.6), (1.9, 5.9, 6.9)):
            eaves = mirrored([(half * 0.5, high), (half, low + 0.2), (half, low + 0.2), (half * 0.5, low)])
            canvas.form(eaves, THATCH, 0.04)
            for share in canvas.rng.uniform(-1, 1, round(half * 26)):
                straw = [(share * half * 0.75, low + 0.9), (share * half, low - canvas.uniform(-0.1, 0.25))]
                canvas.stroke(straw, 0.07, parts.BARK if canvas.uniform(0, 1) < 0.5 else THATCH, LEAF)
        beam(canvas, (-1.3, 6.95), (1.3, 6.95), 0.26)
        parts.lantern(canvas, -3.5, 4, 0.5)
    for x in np.arange(2, 5.8, 0.45):
        beam(canvas, (x, 0), (x + canvas.uniform(-0.1, 0.1), canvas.uniform(1.3, 1.7)), 0.13, THATCH)
    canvas.line("1.8,1 6,.9", 0.08)
    parts.boulder(canvas, -5, 1, 1.2)
    parts.grass(canvas, -3.6, 1.6, 5.6)


def gorge(canvas: Painting) -> None:
    """A high bridge, whose crown has fallen."""
    for flip, end in ((False, 74), (True, 83)):
        with canvas.placed(0, 0, flip=flip):
            deck = np.array([(x, 8 - 0.058 * x * x) for x in np.linspace(2.3 if end < 80 else 1.3, 7.4, 7)])
            for x, y in deck:
                block(canvas, x - 0.11, y - 0.2, x + 0.11, y + 0.95)
                canvas.form(arc(x, y + 1.08, 0.16, 0.18), STONE, 0.05)
            canvas.limb(deck + np.array([0, 0.65]), 0.18, 0.18, STONE)
            under = arc(0, 1.6, 4.9, 4.9, 0, end - 5)
            broken = sharp([(deck[0, 0] + 0.2, 7), (deck[0, 0] - 0.3, 7.4)])
            parts.masonry(canvas, np.vstack([deck[0], deck, deck[-1], sharp("7.4,0 4.9,0"), under, broken]))
            with canvas.placed(0, 1.6):
                parts.stone_ring(canvas, 4.2, 5.05, -20, end, 11)
            parts.vines(canvas, 2.8, 5.4, 0.7, 3)
            parts.vines(canvas, 6.4, 5.6, 0.7, 2.4)
    parts.lantern(canvas, -0.6, 5.9, 0.6, 1)
    for x, turn in ((-0.8, 20), (0.7, -32), (2, 8)):
        with canvas.placed(x, 0.3, turn=turn):
            block(canvas, -0.6, -0.5, 0.6, 0.45)
    parts.pine(canvas, -7.2, 4.6, 0.6)
    parts.crag(canvas, "-8.2,-.3 -8,3.4 -7.4,5.8 -6.5,5 -6,2.4 -4.6,-.3")
    parts.crag(canvas, "8.2,-.3 8.1,4 7.4,6.2 6.8,4.4 5.6,2.8 5,-.3")
    parts.grass(canvas, -6.8, -4, 3.6, 6.6)


def summit(canvas: Painting) -> None:
    """A stair that winds up a crag to a moon gate."""
    parts.pine(canvas, 3.2, 6, 1.05)
    with canvas.placed(0.4, 8.7):
        canvas.dot(0, 0, 1.6, (255, 248, 220), 0.85)
        for side in (-1, 1):
            wall = np.vstack([sharp("0,2.3 3,2.3 3,-2.2 0,-2.2 0,-1.6"), arc(0, 0, 1.6, 1.6, -90, 90), (0, 1.6)])
            canvas.form(wall * (side, 1), PLASTER, 0, relief=0.3)
            canvas.line([(side * 3, 2.3), (side * 3, -2.2)], 0.08)
        parts.stone_ring(canvas, 1.55, 1.9, 0, 360, 18)
        roof(canvas, 0, 2.5, 3.8, 0.8, 0.8)
    parts.crag(canvas, "-6,-.3 -5,3 -3.8,4.4 -3.2,6.7 0,6.9 4,6.7 4.7,4 5.6,2.6 6.4,-.3")
    for y in np.arange(6.6, -0.3, -0.34):
        x, half = 0.4 - 2 * np.sin((6.6 - y) * 0.8), 0.9 + (6.6 - y) * 0.1
        canvas.form(rectangle(x - half, y, x + half, y + 0.34), PLASTER, 0.05, 0.8)
    parts.moss(canvas, -2.2, 6.8, 0.9)
    parts.moss(canvas, 3, 6.7, 0.9)
    parts.cloud(canvas, -4.8, 3.4, 1.9)
    parts.cloud(canvas, 4.4, 4.6, 1.5)


def moon_moth(canvas: Painting) -> None:
    """A huge moon in a ruined ring."""
    with canvas.placed(0, 7):
        canvas.glow(0, 0, 6.8, WHITE, 1.6)
        canvas.form(arc(0, 0, 4.2, 4.2), (255, 252, 236), 0, 0.25, 0.25)
        with canvas.clipped():
            for x, y, radius in ((-1.2, 1.4, 1.2), (0.6, 2, 0.8), (1.6, 0.6, 1), (-2, -0.4, 0.8), (0.4, -1.8, 0.6)):
                canvas.wash(
                    arc(x, y, radius, radius * 0.8) + canvas.rng.uniform(-0.2, 0.2, (12, 2)), INDIGO, 0.13, 0, 0.1
                )
        parts.stone_ring(canvas, 5, 6, 78, 378, 25)
        for turn in range(84, 378, 12):
            with canvas.placed(*toward(0, 0, turn, 5.5), turn=turn - 90):
                parts.writing(canvas, 0, 0, 0.5, INDIGO)
        for turn, out, size in ((30, 5.8, 1), (47, 6.4, 0.7), (64, 5.9, 0.85), (40, 5.2, 0.35), (56, 5.3, 0.3)):
            with canvas.placed(*toward(0, 0, turn, out), size, turn * 3):
                block(canvas, -0.5, -0.45, 0.5, 0.45)
    for side in (-1, 1):
        parts.masonry(canvas, np.multiply(sharp("1.2,.8 1.4,1.3 3.4,2.2 3.9,2.2 4.3,.8"), (side, 1)), course=0.45)
    parts.steps(canvas, 5.6, 3)
    parts.vines(canvas, -3, 11.2, 0.6, 2.4)
    parts.cloud(canvas, 2.6, 4.2, 1.9)


LANDMARKS = start, duellist, temple, lantern_witch, ending, village, hermitage, gorge, summit, moon_moth
