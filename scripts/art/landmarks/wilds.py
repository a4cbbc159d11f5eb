"""The landmarks that have grown or been spun."""

from itertools import pairwise

import numpy as np

from art.canvas import LEAF, WHITE, arc, toward
from art.landmarks import parts
from art.landmarks.parts import GREEN, HONEY, SAGE, SHADOW, SILK, THATCH
from art.painting import LINE, Painting, sharp

VENOM = (214, 236, 150)


def _culm(canvas: Painting, width: float, joint: float, colour: tuple[int, int, int]) -> None:
    for y in np.arange(-0.4, 14, joint):
        half = width / 2 * (1 - y / 50)
        side = [(half * 1.1, y), (half * 1.1, y), (half, y + joint / 2), *[(half * 1.08, y + joint)] * 2]
        canvas.form([*side, *((-x, up) for x, up in reversed(side))], colour, 0.07)
        canvas.stroke([(-half * 1.2, y + 0.06), (0, y - 0.08), (half * 1.2, y + 0.06)], 0.16, LINE, (0.5, 1, 0.5))
        canvas.stroke([(-half * 0.5, y + 0.2), (-half * 0.45, y + joint)], half * 0.3, WHITE, LEAF, 0.6, 0.4)


def grove(canvas: Painting) -> None:
    """A giant bamboo, tied with a rope and paper charms."""
    for x, turn, width in ((-1.9, 7, 0.6), (2, -9, 0.8)):
        with canvas.placed(x, 0, turn=turn):
            _culm(canvas, width, 1.7, SAGE)
    _culm(canvas, 2.3, 2.3, (132, 172, 120))
    canvas.fade(13.4, 11)
    for side, y, reach in ((-1, 6.6, 3.6), (1, 8.8, 4), (-1, 11, 3), (1, 11.2, 2.2), (-1, 8.8, 2)):
        with canvas.placed(side, y, flip=side < 0):
            canvas.stroke([(0, 0), (reach / 2, 1), (reach, 1.1)], 0.13, GREEN)
            for x, up in ((reach * 0.45, 0.95), (reach * 0.75, 1.1), (reach, 1.1)):
                for turn in np.add((10, -25, -58, -95), canvas.rng.uniform(-12, 12, 4)):
                    tip = toward(x, up, turn, canvas.uniform(1.2, 1.9))
                    canvas.stroke([(x, up), tip], 0.3, GREEN if canvas.uniform(0, 1) < 0.7 else SAGE, LEAF)
    for x in (-0.85, 0, 0.85):
        canvas.form(
            np.add(sharp("-.1,0 .2,0 .1,-.5 .35,-.5 .2,-1.1 .4,-1.1 .1,-1.8 -.05,-.9 -.2,-.9"), (x, 3.9)), SILK, 0.04
        )
    for y in (4.2, 4.62):
        parts.rope(canvas, [(-1.25, y + 0.1), (0, y - 0.25), (1.25, y + 0.1)], 0.38)
    parts.rope(canvas, "1.2,4.4 1.7,3.8 1.6,2.6", 0.24)
    canvas.stroke("1.6,2.7 1.62,1.7", 0.5, THATCH, (0.5, 1), dry=0.6)
    for x, half, tall in ((-2.2, 1.3, 1.4), (1.6, 1.1, 1)):
        parts.boulder(canvas, x, half, tall)
    for x, tall in ((-3.8, 1.5), (3.2, 2), (3.9, 1.1)):
        canvas.form(sharp([(x - 0.3, 0), (x, tall), (x + 0.3, 0)]), THATCH, 0.06)
    parts.grass(canvas, -0.6, 2.6, -3.2)


def crossroads(canvas: Painting) -> None:
    """A dead tree, hung with signposts."""
    for root in ("-.4,1.6 -1.6,.5 -3.4,0", ".4,1.6 1.8,.5 3.6,0"):
        canvas.limb(root, 1.4, 0.2, parts.BARK, 0.08)
    limbs = ("0,4.6 -2,6.8 -3.8,7.2 -5.2,8.4", 1.1), (".2,5.4 2.2,7 3.8,7.4 5,8.8", 1), ("0,6.6 -1.6,8.8 -2,10.4", 0.7)
    parts.tree(canvas, *limbs, ("0,-.3 -.3,2.6 .4,5.2 .2,7.8 1.3,10.6", 2.9))
    canvas.form(arc(-0.2, 1.9, 0.36, 0.62), (70, 66, 72), 0.1, -1)
    boards = (-0.3, 3.5, 7, True, 0), (0.7, 4.5, 9, False, 0), (-0.2, 5.5, -9, True, 0)
    for x, y, turn, flip, drop in (*boards, (-3.6, 5.7, 5, True, 1.3), (3.4, 5.6, -24, False, 1.6)):
        for end in (-0.5, 0.5) if drop else ():
            canvas.line([(x + end, y), (x, y + drop + 0.1)], 0.04)
        with canvas.placed(x, y, turn=turn, flip=flip):
            canvas.form(sharp("-1.2,.34 .9,.36 1.45,0 .9,-.36 -1.2,-.32 -1.05,0"), (230, 212, 172), 0.07, 0.5)
            for across in (-0.65, -0.05, 0.55):
                parts.writing(canvas, across, 0, 0.44)
    parts.lantern(canvas, -5, 8.1, 0.6, 0.9)
    parts.lantern(canvas, 4.8, 8.4, 0.55, 1.1)
    parts.grass(canvas, -2.8, 1.9, 3.4)


def _strand(canvas: Painting, points: list[tuple[float, float]], width: float = 0.06) -> None:
    """Silk with a shadow, so that it shows on pale and dark alike."""
    canvas.line(np.add(points, (0.025, -0.035)), width, SHADOW, 0.7)
    canvas.line(points, width, WHITE, 0.95)


def _snags(canvas: Painting, apart: float) -> None:
    for flip in (False, True):
        with canvas.placed(0, 0, flip=flip), canvas.placed(apart, 0):
            parts.tree(canvas, ("0,-.3 .4,3 0,6.4 -.3,9 -2,11", 1.3))


def hollow(canvas: Painting) -> None:
    """A huge web between two dead trees."""
    centre = 0.2, 6.2
    canvas.glow(*centre, 6, SHADOW, 0.45)
    ends = [(5.9, 6), (5.7, 8.6), (4.2, 10.8), (1.6, 10.7), (-1.4, 10.7), (-4.2, 10.8), (-5.7, 8.4), (-6, 5.6)]
    ends += [(-6, 2.6), (-4, 0), (-0.8, 0), (3, 0), (6, 2.8)]
    _strand(canvas, ends[2:6], 0.08)
    for first, second in pairwise(np.array([*ends, ends[0]])):
        _strand(canvas, [centre, tuple(first)], 0.08)
        for share in np.arange(0.08, 0.86, 0.075):
            start, end = (centre + (spoke - centre) * share for spoke in (first, second))
            if canvas.uniform(0, 1) > share * 0.25:
                sag = centre + ((start + end) / 2 - centre) * 0.9
                _strand(canvas, [tuple(start), tuple(sag), tuple(end)], 0.045)
                if canvas.uniform(0, 1) < 0.25:
                    canvas.dot(sag[0], sag[1], 0.09, WHITE)
    _snags(canvas, 6)
    for x, y, size in ((-2.6, 8.6, 1.7), (2.9, 5.4, 2.1), (-1.6, 3.8, 1.2)):
        parts.cocoon(canvas, x, y, size, 0.1, VENOM)


def spider_guard(canvas: Painting) -> None:
    """A giant cocoon, with something curled up in it."""
    for side in (-1, 1):
        for start, end in ((11, 10.8), (9.6, 9.4), (8, 8.4), (6.4, 5.4), (5, 6.6), (4, 2.4), (3, 0.2)):
            for spread in (-0.5, 0, 0.5):
                middle = side * 3.2, (start + end + spread) / 2 - 0.35
                _strand(canvas, [(0, start + spread), middle, (side * (5.6 if end < 10 else 3.9), end)], 0.045)
    _snags(canvas, 5.6)
    parts.cocoon(canvas, 0, 11.4, 10, 0.1, VENOM)
    with canvas.clipped():
        canvas.wash(arc(0, 4.6, 0.9, 1.3), SHADOW, 0.45, bleed=0.12)
        canvas.dot(0, 6.2, 0.6, SHADOW, 0.45, bleed=0.1)
        for side in (-1, 1):
            for knee, foot in ((7.9, 6.6), (6.9, 4.8), (5.8, 3.4), (4.6, 2.5)):
                leg = sharp([(side * 0.4, 5.8), (side * 1.7, knee), (side * 1.3, foot)])
                canvas.stroke(leg, 0.2, SHADOW, (1, 0.8, 0.1), alpha=0.35)
        for y in np.arange(1.8, 10.5, 0.45):
            slant = canvas.uniform(-1.2, 1.2)
            canvas.stroke([(-3, y - slant), (0, y - 0.4), (3, y + slant)], 0.22, WHITE, LEAF, 0.7, 0.6)


def nest(canvas: Painting) -> None:
    """A mound of eggs under a veil of silk."""
    for x in (-4.4, -3, -1.6, 0.4, 2, 3.8):
        _strand(canvas, [(x * 0.3 - 0.6, 4), (x * 0.55 - 0.6, 7.4), (x, 10.4)])
    for x, y, size in ((-3.2, 9.4, 1.5), (2.9, 9.2, 1.9)):
        parts.cocoon(canvas, x, y, size, 1)
    canvas.fade(10.4, 8.6)
    canvas.glow(0, 3, 6.4, HONEY, 0.6)
    parts.crag(canvas, "-6,-.3 -4.4,2.6 -2.6,3.6 -1.4,5.6 .8,5 2.4,3 4.6,2.4 6,-.3", (150, 140, 146))
    ranks = (
        ((-0.8, 6, 1.7), (1.2, 4.8, 1), (-2.5, 4.2, 0.9)),
        ((3.4, 3, 1.15), (-3.7, 2.6, 1.25), (0.2, 3.6, 0.8), (-1.4, 3, 1.1), (1.8, 2.6, 0.9)),
        ((4.9, 1, 0.9), (-5.1, 0.8, 0.75), (-2.5, 1, 1.2), (0.4, 1.3, 1.45), (2.9, 0.9, 1), (-3.9, 0.5, 0.6)),
        ((-1.1, 0.4, 0.55), (1.9, 0.35, 0.5), (4, 0.3, 0.45), (5.9, 0.3, 0.4)),
    )
    for rank in ranks:
        for x, y, size in rank:
            with canvas.placed(x, y, size, -x * 5 + canvas.uniform(-14, 14)):
                canvas.form("0,1.05 .62,.55 .8,-.3 0,-.95 -.8,-.3 -.62,.55", SILK, 0.06, rough=0.5)
                with canvas.clipped():
                    canvas.glow(0, -0.15, 0.85, parts.AMBER if size > 1 else VENOM, 0.8)
                    canvas.wash(arc(0, -0.2, 0.17, 0.24), SHADOW, 0.45, bleed=0.03)
                    for turn in (35, 0, -35, -65, 145, 180, 215, 245):  # The legs of what will hatch.
                        leg = [(0, -0.1), toward(0, -0.1, turn, 0.42), toward(0, -0.32, turn, 0.46)]
                        canvas.stroke(sharp(leg), 0.05, SHADOW, alpha=0.35)
                    canvas.stroke("-.2,.8 -.45,.5 -.55,.1", 0.13, WHITE, LEAF)
    for side in (-1, 1):
        for top in (6.8, 5, 3.4):
            _strand(canvas, [(-side, top), (side * 2.6, top * 0.55), (side * (3 + top * 0.45), 0)], 0.045)


def roost(canvas: Painting) -> None:
    """A mulberry tree, veiled in silk and hung with cocoons."""
    for x, y, half in ((-3.6, 9, 2.6), (3.4, 9.4, 2.6), (0, 11, 3)):
        canvas.wash(arc(x, y, half, 1.3), (200, 196, 232), 0.55, bleed=0.3)
    limbs = ("0,3.6 -2,6.4 -4,7.4 -5.4,7.6", 1), ("0,4.6 2,7 3.8,7.8 5.4,8.2", 1), ("0,6 -1.4,8.4 -2.8,9.8", 0.7)
    places = parts.tree(canvas, *limbs, (".3,6.6 1.8,8.8 3,10", 0.6), (".2,-.3 -.4,2.4 .3,5.2 0,8 .2,10.6", 2.3))
    for x, y in places:
        leaf = [(x, y), toward(x, y, canvas.uniform(0, 360), 0.5)]
        canvas.stroke(leaf, 0.24, SILK if canvas.uniform(0, 1) < 0.5 else (156, 156, 204), LEAF)
    for left, right in (((-5.4, 7.6), (-2.8, 9.8)), ((-4, 7.3), (0, 5)), ((0.3, 5.4), (4.6, 8)), ((3, 10), (5.4, 8.2))):
        for sag in (0.4, 0.8, 1.2):
            _strand(canvas, [left, ((left[0] + right[0]) / 2, (left[1] + right[1]) / 2 - sag), right], 0.04)
    hung = (-5.3, 7.5, 1.6, 1.2), (-3.8, 7.2, 2.2, 2.2), (-2.2, 6.4, 1.4, 0.8), (2, 6.8, 1.9, 2), (3.6, 7.6, 1.4, 0.8)
    for x, y, size, drop in (*hung, (5.1, 8, 2.1, 2.2), (-1.6, 9.8, 1.2, 0.6), (1.6, 10.4, 1.1, 0.5)):
        parts.cocoon(canvas, x, y, size, drop)
    parts.boulder(canvas, -1.8, 1, 0.9)
    parts.grass(canvas, 1.7, -2.9)


LANDMARKS = grove, crossroads, hollow, spider_guard, nest, roost
