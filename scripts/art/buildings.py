"""Paints the backdrops of buildings. Each is 48 by 18 tiles, and tiles sideways."""

import numpy as np

from art.canvas import EVEN, LEAF, InkCanvas, arc
from art.motifs import HEIGHT, WIDTH, bell, bough, grey, ground_at, massif, mist, pagoda, peak, pine
from art.props import box, roof


def temples(canvas: InkCanvas) -> None:
    pagoda(canvas, 10, 7.2, 0.85, 5, 1)
    pagoda(canvas, 33, 6.1, 1.25, 2, 1)
    for x, top, half in ((10, 7.7, 3.4), (22.5, 5.6, 2.6), (33, 6.6, 4.2), (43.5, 9, 2.2)):
        massif(canvas, x, top, half, 1.6, 1)
    for x, size, lean in ((12.6, 1.7, 1), (22.3, 1.8, -1), (29.8, 1.9, -1), (43.6, 2, 1)):
        pine(canvas, x, ground_at(canvas, x) - 0.1, size, lean, 1)


def hall(canvas: InkCanvas) -> None:
    for x in range(4, WIDTH, 12):
        canvas.stroke([(x, 16), (x, 8), (x, 0)], 0.8, grey(0.8), EVEN, dry=0.5)
        for half, y in ((0.8, 14.3), (1.4, 14.75), (2.1, 15.2)):
            canvas.stroke([(x - half, y + 0.1), (x, y), (x + half, y + 0.1)], 0.36, grey(0.9), (0.6, 1, 1, 0.6))
        canvas.stroke([(x - 6.2, 15.8), (x + 6.2, 15.8)], 0.6, grey(0.95), EVEN, dry=0.2)
        box(canvas, x - 6.05, 16.9, x + 6.05, 18.2, grey(0.85))
        for post in np.arange(x - 6, x + 6, 0.75):
            canvas.stroke([(post, 16), (post, 17)], 0.12, grey(0.8), EVEN)
        for across, y in ((x + 4, 13.2), (x + 6, 12.2), (x + 8, 13.5)):
            canvas.stroke([(across, 15.6), (across, y)], 0.04, grey(0.9), EVEN)
            canvas.wash(arc(across, y - 0.45, 0.45, 0.5), grey(0.05))
            for bulge in (-0.45, -0.2, 0.2, 0.45):
                canvas.stroke(
                    [(across + bulge / 3, y), (across + bulge, y - 0.45), (across + bulge / 3, y - 0.93)],
                    0.04,
                    grey(0.8),
                    EVEN,
                )
            canvas.stroke([(across, y - 0.95), (across, y - 1.6)], 0.14, grey(0.8), dry=0.6)
    mist(canvas, -1, 10)


def _house(canvas: InkCanvas, x: float, y: float, half: float, dark: float, storeys: int = 1) -> None:
    for _ in range(storeys):
        tall = 0.5 + half * 0.22
        box(canvas, x - half * 0.72, y - 0.5, x + half * 0.72, y + tall, grey(dark * 0.14))
        for post in np.linspace(-0.7, 0.7, 3 + int(half * 1.3)) * half:
            canvas.stroke(
                [(x + post, y - 0.5), (x + post, y + tall)], 0.04 + half * 0.025, grey(dark * 0.8), EVEN, dry=0.3
            )
        canvas.stroke([(x - half * 0.8, y + 0.1), (x + half * 0.8, y + 0.1)], 0.05, grey(dark * 0.8), EVEN)
        roof(canvas, x, y + tall * 0.9, half, tall * 0.8, grey(dark * 0.85))
        for rib in np.linspace(-0.7, 0.7, int(half * 7)) * half:
            canvas.stroke([(x + rib * 0.55, y + tall * 1.6), (x + rib, y + tall)], 0.035, grey(dark * 0.3), LEAF)
        y = y + tall * 1.75
        half = half * 0.74


def _bridge(canvas: InkCanvas, x: float, y: float, half: float, dark: float) -> None:
    deck = [(x + share * half, y + 1.5 * np.cos(share * np.pi / 2) ** 1.4) for share in np.linspace(-0.99, 0.99, 15)]
    hole = arc(x, y - 0.5, half * 0.42, 1.6, 0, 180)
    canvas.wash(
        [*deck, (x + half, y - 0.5), *hole[:1], *hole, *hole[-1:], (x - half, y - 0.5)], grey(dark * 0.3), wet=1
    )
    for line in (deck, hole, [(a, b + 0.3) for a, b in deck]):
        canvas.stroke(line, 0.07, grey(dark), EVEN, dry=0.3)
    for a, b in deck:
        canvas.stroke([(a, b), (a, b + 0.42)], 0.06, grey(dark), EVEN)


def village(canvas: InkCanvas) -> None:
    for hill, top in ((6, 8), (23, 7.4), (38, 8.6)):
        massif(canvas, hill, top, 3.6, 2.5, 0.6)
        for across, y, dark in ((-1.5, 6.3, 0.65), (1.6, 6, 0.7), (-3.4, 5.1, 0.85), (3.2, 4.7, 0.9), (0, 4.6, 1)):
            _house(
                canvas, hill + across + canvas.uniform(-0.3, 0.3), y, canvas.uniform(1, 1.5), dark, 1 + (across == 1.6)
            )
        pine(canvas, hill - 5, 4.2, 2.6, -1, 0.9)
    _bridge(canvas, 14.5, 4.2, 3.2, 0.9)
    _bridge(canvas, 31, 4, 2.6, 0.9)
    mist(canvas, 2.4, 5.2)


def palace(canvas: InkCanvas) -> None:
    for x in (12, 36):
        pagoda(canvas, x + 12, 5.5, 1.5, 6, 0.6)
        for side in (-1, 1):
            _house(canvas, x + side * 6, 5.6, 2.8, 0.7, 2)
        _house(canvas, x, 5.4, 4.8, 1, 3 if x < 24 else 2)
        for step in range(7):
            y = 4.9 - step * 0.25
            half = 1.2 + step * 0.16
            canvas.stroke([(x - half, y), (x + half, y)], 0.07, grey(0.8), EVEN, dry=0.3)
    mist(canvas, 2.6, 6)


def bells(canvas: InkCanvas) -> None:
    for x, size in ((4, 4.6), (16, 2.8), (28, 3.8), (40, 2.4)):
        canvas.stroke([(x + 6, HEIGHT + 1), (x + 6, 9), (x + 6, 0)], 0.55, grey(0.8), EVEN, dry=0.5)
        for side in (-1, 1):
            canvas.stroke([(x + 6, 12.6), (x + 6 + side * 2.6, 15.2)], 0.26, grey(0.75), EVEN, dry=0.3)
        canvas.stroke([(x - 6.2, 15.3), (x + 6.2, 15.3)], 0.5, grey(0.9), EVEN, dry=0.25)
        canvas.stroke([(x, 15.3), (x, 14)], 0.09, grey(0.9), EVEN)
        bell(canvas, x, 14.1, size, grey(0.5), grey(0.95))
        for across in (-3.6, 3.2):
            y = canvas.uniform(12.6, 14)
            canvas.stroke([(x + across, 15.3), (x + across, y)], 0.04, grey(0.9), EVEN)
            bell(canvas, x + across, y, 0.9, grey(0.6), grey(0.95))
    mist(canvas, 0, 10)


def vaults(canvas: InkCanvas) -> None:
    for span, spring, width, dark in ((6, 9, 0.5, 0.4), (12, 10.5, 1.1, 0.9)):
        for x in np.arange(span / 4, WIDTH, span):
            curve = arc(x + span / 2, spring, span / 2, span * 0.36, 0, 180)
            corners = [(x, HEIGHT + 1)] * 2 + [(x + span + 0.05, HEIGHT + 1)] * 2
            canvas.wash([curve[0], *curve, curve[-1], *corners], grey(dark * 0.4), wet=1)
            canvas.stroke(curve, width * 0.8, grey(dark * 0.75), EVEN, dry=0.3)
            for a, b in arc(0, 0, 1, 0.72, 10, 170):
                joint = [(x + span / 2 + a * out, spring + b * out) for out in (span * 0.47, span * 0.54)]
                canvas.stroke(joint, 0.06, grey(dark), EVEN)
        for x in np.arange(span / 4, WIDTH, span):
            box(canvas, x - width / 2, -1, x + width / 2, spring, grey(dark * 0.6))
            box(canvas, x - width * 0.8, spring - 0.2, x + width * 0.8, spring + 0.25, grey(dark * 0.9))
            for y in np.arange(1, spring, width):
                canvas.stroke([(x - width / 2, y), (x + width / 2, y)], 0.05, grey(dark), EVEN, dry=0.5)
            for _ in range(5):
                across = x + canvas.uniform(-0.3, 0.3) * span
                drop = canvas.uniform(2, 6)
                canvas.stroke(
                    [(across, 16), (across + 0.1, 15 - drop / 2), (across, 15 - drop)], 0.07, grey(dark), dry=0.6
                )
    mist(canvas, -2, 9)


def graves(canvas: InkCanvas) -> None:
    """Burial mounds with their stones, and bare trees."""
    for level, size, dark in ((7.4, 0.55, 0.4), (5.6, 0.8, 0.7), (3.6, 1.1, 1)):
        for x in np.arange(canvas.uniform(0, 6), WIDTH, 12 * size):
            y = level + canvas.uniform(-0.7, 0.7)
            if canvas.uniform(0, 1) < 0.55:
                bough(canvas, x + 3 * size, y - 1.4, canvas.uniform(75, 105), 2.6 * size, 0.4 * size, grey(dark))
            peak(canvas, x, y, 6 * size, y - 3.4, dark * 0.7)
            for across in np.array((-2.8, -1, 0.7, 2.4)) * size + x:
                foot, tall = y - 0.3 - 0.09 * (across - x) ** 2 / size, canvas.uniform(0.9, 1.7) * size
                box(canvas, across - 0.24 * size, foot - 0.3, across + 0.24 * size, foot + tall, grey(dark * 0.55))
                canvas.stroke([(across, foot + tall * 0.8), (across, foot)], 0.1 * size, grey(0.1), EVEN, dry=0.8)
                roof(canvas, across, foot + tall * 0.95, 0.48 * size, 0.3 * size, grey(dark * 0.9))
    mist(canvas, 0, 4.5)


def workings(canvas: InkCanvas) -> None:
    """Cliffs that are hung with scaffolds, ladders and hoists."""
    for x, top in ((7, 13), (24, 10.5), (38, 14.5)):
        massif(canvas, x, top, 3.6, 0.5, 0.8)
        posts = np.arange(x - 3.2, x + 3.3, 1.6)
        for post in posts:
            canvas.stroke([(post, 1), (post + 0.1, top - 1.5 - abs(post - x) * 0.8)], 0.08, grey(0.9), EVEN)
        for index, y in enumerate(np.arange(3, top - 3.5, 1.7)):
            canvas.stroke([(x - 3.7, y), (x + 3.8, y + 0.08)], 0.11, grey(0.95), EVEN, dry=0.2)
            post = posts[index * 3 % 4]
            canvas.stroke([(post, y - 1.7), (post + 1.6, y)], 0.06, grey(0.8), EVEN)
        canvas.stroke([(x + 1.6, top - 5), (x + 5.6, top - 2)], 0.13, grey(0.95), EVEN)
        canvas.stroke([(x, top - 1.6), *[(x + 5.5, top - 2)] * 2, (x + 5.5, top - 4.6)], 0.04, grey(0.9), EVEN)
        box(canvas, x + 5, top - 5.3, x + 6, top - 4.6, grey(0.55))
    mist(canvas, 0.5, 6)


def kites(canvas: InkCanvas) -> None:
    for index, x in enumerate(np.arange(2, WIDTH, 4.3)):
        y, size = 9.5 + index * 0.618 % 1 * 5.5, canvas.uniform(0.3, 0.7)
        canvas.stroke([(x, y), (x - 1.6, y - 3.6), (x - 5, y - 8)], 0.025, grey(0.7), (1, 0.2))
        corners = np.repeat([(0.3, 1), (0.75, 0.05), (-0.3, -1), (-0.65, 0.5)], 2, axis=0)
        canvas.wash(corners * size + (x, y), grey(size * 1.3))
        canvas.dot(x + size * 0.05, y + size * 0.2, size * 0.24, grey(0))
        tail = np.array([(-0.3, -1), (0.3, -1.8), (1.3, -2), (2, -2.9), (3.2, -3)]) * size + (x, y)
        canvas.stroke(tail, size * 0.13, grey(size * 1.2))
    mist(canvas, 3, 9)


LAYERS = graves, workings, kites, temples, hall, village, palace, bells, vaults
