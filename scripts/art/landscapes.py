"""Backdrops of mountains, woods and caves. Each is 48 by 18 tiles, and tiles sideways."""

import numpy as np

from art.canvas import EVEN, LEAF, InkCanvas, arc, toward
from art.motifs import HEIGHT, WIDTH, blossom, bough, grey, ground_at, massif, mist, peak, pine, smooth, stalk


def peaks(canvas: InkCanvas) -> None:
    for x, top in ((2, 10), (13, 11), (21, 9), (33, 11.5), (41, 9.5)):
        peak(canvas, x, top, 4.6, 5, 0.26)
    for x, top, half in ((7, 14.5, 2.6), (18, 11.5, 2.2), (27, 13, 2.8), (38, 11, 2.4), (45, 12.6, 2)):
        massif(canvas, x, top, half, 3.5, 0.62)
    for _ in range(7):
        bird = np.array([canvas.uniform(13, 19), canvas.uniform(13.5, 15.5)])
        span = canvas.uniform(0.14, 0.24)
        for side in (-1, 1):
            canvas.stroke(bird + np.array([(0, 0), (side / 2, 0.5), (side * 1.2, 0.5)]) * span, 0.05, grey(0.9))


def bamboo(canvas: InkCanvas) -> None:
    for grove in (2, 27):
        for dark, width in ((0.35, 0.14), (0.4, 0.16), (0.5, 0.18), (0.75, 0.22), (1, 0.3)):
            stalk(canvas, grove + canvas.uniform(-2.6, 2.6), canvas.uniform(-0.11, 0.11), width, dark)
    mist(canvas, 0, 9)


def pines(canvas: InkCanvas) -> None:
    for x, top, size, lean in ((4, 5.5, 7.5, 1), (31, 4.6, 6, -1)):
        massif(canvas, x, top, 2.6, -2, 1.25)
        pine(canvas, x, ground_at(canvas, x) - 0.1, size, lean, 1)
    mist(canvas, -1, 6)


def cavern(canvas: InkCanvas) -> None:
    for dark, reach in ((0.45, 9), (0.75, 6.5), (1.1, 4)):
        for x in np.arange(0, WIDTH, 4.0):
            peak(
                canvas,
                x + canvas.uniform(-1.5, 1.5),
                reach * canvas.uniform(0.5, 1.1),
                canvas.uniform(1.2, 2.2),
                -7,
                dark,
                hanging=True,
            )
    for x in (3.0, 11.0, 20.0, 29.0, 41.0):
        massif(canvas, x, canvas.uniform(4.5, 8), 1.3, 0, 0.75)


def webs(canvas: InkCanvas) -> None:
    for x, y, size in ((4, 14, 5.5), (20, 16, 4), (33, 13.5, 6)):
        turns = [turn + canvas.uniform(-9, 9) for turn in range(0, 360, 33)]
        for turn, following in zip(turns, [*turns[1:], turns[0] + 360], strict=True):
            canvas.stroke([(x, y), toward(x, y, turn, size * 1.5)], 0.05, grey(0.9), (1, 0.8, 0.1), dry=0.3)
            for out in np.arange(0.6, size * canvas.uniform(0.6, 1), 0.6):
                sag = toward(x, y, (turn + following) / 2, out * 0.88)
                canvas.stroke([toward(x, y, turn, out), sag, toward(x, y, following, out)], 0.03, grey(0.8), EVEN)
    for x, y in ((12, 11), (14, 13), (25, 10.5), (43, 12)):
        canvas.stroke([(x, HEIGHT), (x, y)], 0.04, grey(0.9), EVEN)
        canvas.wash(arc(x, y - 0.7, 0.36, 0.85), grey(0.3))
        for drop in np.arange(0.15, 1.4, 0.2):
            canvas.stroke(
                [(x - 0.33, y - drop), (x + 0.33, y - drop + canvas.uniform(-0.2, 0.2))], 0.05, grey(0.9), LEAF
            )
    mist(canvas, 3, 10)


def forest(canvas: InkCanvas) -> None:
    for dark, width, count in ((0.25, 0.1, 26), (0.5, 0.16, 14), (0.8, 0.22, 6)):
        for x in np.linspace(0, WIDTH, count, endpoint=False):
            stalk(canvas, x + canvas.uniform(-1, 1), canvas.uniform(-0.09, 0.09), width, dark)
    mist(canvas, 1, 10)


def clouds(canvas: InkCanvas) -> None:
    """Summits in a sea of cloud."""
    for level, dark, summits in ((7, 0.45, (3, 16, 25, 40)), (4.8, 0.8, (9, 31, 45)), (2.6, 1, (20,))):
        for x in summits:
            massif(canvas, x, level + canvas.uniform(3.5, 5.5), canvas.uniform(1.7, 2.4), level - 2.5, dark)
        xs, ys = canvas.grid()
        for drop in (0, 0.9):
            billows = sum(np.abs(np.sin(xs * np.pi * n / WIDTH + canvas.uniform(0, 3))) * 4 / n for n in (7, 17, 31))
            depth = level - drop - 0.8 + billows + canvas.grain(ys.shape, 14, 10) * 0.05 - ys
            ink = 0.3 * dark * np.exp(-np.abs(depth) / 0.07) + 0.16 * smooth(depth / 1.6) * np.exp(-np.abs(depth) / 3)
            canvas.lay(smooth(depth * 12), (255 * (1 - ink))[..., None])
    mist(canvas, -1, 2)


def falls(canvas: InkCanvas) -> None:
    for x, top in ((9, 13.5), (26, 10.5), (40, 15)):
        peak(canvas, x, top - 0.6, 2.4, 1, 1.1)
        lip = ground_at(canvas, x)
        for side in (-1, 1):
            massif(canvas, x + side * 3, top + canvas.uniform(-0.5, 1.5), 1.9, 0.5, 1)
        for _ in range(16):
            across = canvas.uniform(-0.5, 0.5)
            stream = [(x + across * spread, y) for spread, y in ((0.7, lip - 0.2), (1.1, lip - 2), (2, 1))]
            canvas.stroke(stream, 0.3, grey(0), (0.7, 1, 1), dry=0.5)
        for _ in range(9):
            across = canvas.uniform(-0.6, 0.6)
            start = canvas.uniform(6, lip - 0.5)
            canvas.stroke([(x + across, start), (x + across * 1.3, start - 3.5)], 0.04, grey(0.5), LEAF, dry=0.5)
        pine(canvas, x + 2.2, ground_at(canvas, x + 2.2) - 0.1, 1.7, -1, 1)
    mist(canvas, 1, 6)


def fields(canvas: InkCanvas) -> None:
    """Flooded terraces that step down round hills."""
    for x, top, dark in ((4, 9.5, 0.55), (27, 10.2, 0.55), (39, 8, 0.8), (15, 7.8, 0.95)):
        for step in range(12):
            y = top - step * 0.5
            half = 1.2 + step * 0.8 + canvas.uniform(-0.3, 0.3)
            middle = x + canvas.uniform(-0.5, 0.5)
            rim = [
                (middle + share * half, y + 0.45 * share**2 + canvas.uniform(-0.09, 0.09) - 0.1)
                for share in np.linspace(-1, 1, 7 + step)
            ]
            under = [(middle + half + 0.5, y - 0.3), (middle, y - 1.2), (middle - half - 0.5, y - 0.3)]
            canvas.wash([*rim, *under], grey(dark * 0.07), wet=0.3)
            canvas.stroke([(a, b - 0.12) for a, b in rim], 0.26, grey(dark * 0.45), (0.2, 1, 0.7, 1, 0.2), dry=0.6)
            canvas.stroke(rim, 0.06, grey(dark), (0.3, 1, 0.6, 1, 0.3), dry=0.3)
        pine(canvas, x, top - 0.1, 1.6, 1 if x % 2 else -1, dark)
    mist(canvas, 1.5, 5.5)


def thicket(canvas: InkCanvas) -> None:
    """Dead trees."""
    for dark, length, count in ((0.35, 3.2, 9), (0.65, 3.9, 6), (1, 4.6, 3)):
        for x in np.linspace(2, WIDTH + 2, count, endpoint=False):
            bough(canvas, x + canvas.uniform(-2, 2), 2, canvas.uniform(78, 102), length, length * 0.16, grey(dark))
    mist(canvas, 1.5, 8)


def boughs(canvas: InkCanvas) -> None:
    """Flowering branches that reach in from above."""
    for x, turn in ((0, -32), (22, -150), (31, -48)):
        for across, up in bough(canvas, x, HEIGHT + 0.3, turn, 3.3, 0.5, grey(0.95)):
            for _ in range(2):
                point = across + canvas.uniform(-0.3, 0.3), up + canvas.uniform(-0.3, 0.3)
                blossom(canvas, *point, canvas.uniform(0.1, 0.19), grey(canvas.uniform(0, 0.3)), grey(0.9))


LAYERS = peaks, bamboo, pines, cavern, webs, forest, clouds, falls, fields, thicket, boughs
